"""The items that a page marks up with attributes: microdata and RDFa Lite."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lxml import etree

from structominer.analysis.ancestors import inherited
from structominer.embedded.items import Item, PropertyValue, value_text
from structominer.embedded.vocabulary import (
    SCHEMA_ORG,
    TermContext,
    is_schema_org,
    key_of,
    short_name,
)
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.values.text import Element

# libxml2 finds attributes three times as fast as it finds the elements that have them.
_SCOPES = etree.XPath("descendant-or-self::*/@itemscope", regexp=False)
_PROPERTIES = etree.XPath("descendant-or-self::*/@itemprop", regexp=False)
_ITEM_TYPES = etree.XPath("descendant-or-self::*/@itemtype", regexp=False, smart_strings=False)
_RDFA_TYPES = etree.XPath("descendant-or-self::*/@typeof", regexp=False)
_RDFA_PROPERTIES = etree.XPath("descendant-or-self::*/@property", regexp=False)
_VALUE_ATTRIBUTES = {
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("data", "meter", "input"), "value"),
    "object": "data",
    "time": "datetime",
}
_ATTRIBUTES = {
    name: etree.XPath(f"@{name}", regexp=False)
    for name in {"content", "resource", *_VALUE_ATTRIBUTES.values()}
}
# On a link, these mean its text. A URL field still reads the address from the element.
_NAMING_KEYS = frozenset(
    """actor addresslocality articlesection author brand category creator director genre headline
    keywords manufacturer name publisher recipecategory recipecuisine recipeingredient
    telephone""".split()  # noqa: SIM905
)
_DEEPEST_DATA = 50


class ElementItem(Item):
    """An element with `itemscope` or `typeof`."""

    __slots__ = ("properties", "syntax", "written_names")

    def __init__(self, element: Element, page: Page, syntax: str, types: Iterable[str]) -> None:
        Item.__init__(self, tuple(types), element, page)
        self.syntax = syntax
        self.properties: dict[str, list[ElementItem | Element]] = {}
        self.written_names: dict[str, str] = {}

    @property
    def element(self) -> Element:
        return self.holder

    @property
    def identifier(self) -> str:
        return self.holder.get("itemid" if self.syntax == "microdata" else "resource", "").strip()

    def add(self, name: str, marked: ElementItem | Element) -> None:
        key = key_of(name)
        if key in self.properties:
            self.properties[key].append(marked)
        else:
            self.properties[key], self.written_names[key] = [marked], name
        if isinstance(marked, ElementItem) and marked.parent is None:
            marked.parent, marked.role = self, key

    def names(self) -> Iterable[str]:
        return [short_name(n) if is_schema_org(n) else n for n in self.written_names.values()]

    def get(self, key: str) -> list[PropertyValue]:
        if key in ("@type", "@id"):
            return list(self.type_names) if key == "@type" else list(self.identifier.split())
        marked = self.properties.get(key)
        return [_value(one, key) for one in marked] if marked else []

    def as_data(self) -> Any:
        return self._as_data(set(), _DEEPEST_DATA)

    def _as_data(self, seen: set[ElementItem], levels: int) -> dict[str, Any]:
        data: dict[str, Any] = {"@type": next(map(short_name, self.type_names), None)}
        if not levels:
            raise ConversionError(f"the items are nested more than {_DEEPEST_DATA} deep")
        if self not in seen:
            seen.add(self)
            for key, name in zip(self.properties, self.names(), strict=True):
                values = [
                    v._as_data(seen, levels - 1) if isinstance(v, ElementItem) else value_text(v)
                    for v in self.get(key)
                ]
                data[name] = values if len(values) > 1 else values[0]
        return data


def microdata_types(page: Page) -> frozenset[str]:
    """The keys of the types on a page, which are much quicker to find than the items."""
    return frozenset(map(key_of, " ".join(_ITEM_TYPES(page.root)).split()))


def read_microdata(page: Page) -> list[ElementItem]:
    """Every item, in page order."""
    scopes = {
        element: ElementItem(element, page, "microdata", element.get("itemtype", "").split())
        for element in _holders(_SCOPES, page)
    }
    if not scopes:
        return []
    referrers: dict[str | None, list[ElementItem]] = {}
    for element, scope in scopes.items():
        for identifier in set(element.get("itemref", "").split()):
            referrers.setdefault(identifier, []).append(scope)
    unnamed = [element for element in scopes if element.get("itemprop") is None]
    for element in [*_holders(_PROPERTIES, page), *unnamed]:
        inner = scopes.get(element)
        names = _names_in(element.get("itemprop", ""))
        for owner in _owners(element, scopes, referrers):
            # Pages often leave `itemprop` off the offer inside their product.
            is_offer = not names and inner and inner.is_a("Offer") and owner.is_a("Product")
            for name in ("offers",) if is_offer else names:
                owner.add(name, element if inner is None else inner)
    return list(scopes.values())


def read_rdfa(page: Page) -> list[ElementItem]:
    """Every item, in page order. Elements with the same `resource` describe one item."""
    subjects: dict[Element, ElementItem] = {}
    by_resource: dict[str, ElementItem] = {}
    contexts: dict[Element, TermContext] = {}
    for element in _holders(_RDFA_TYPES, page):
        types = map(_context_at(element, contexts).expand, element.get("typeof", "").split())
        item = ElementItem(element, page, "RDFa", types)
        subjects[element] = (
            by_resource.setdefault(item.identifier, item) if item.identifier else item
        )
    if not subjects:
        return []
    for element in _holders(_RDFA_PROPERTIES, page):
        owner = _rdfa_owner(element, subjects, by_resource)
        if owner is not None:
            inner = subjects.get(element) or by_resource.get(element.get("resource", ""))
            for name in _names_in(element.get("property", "")):
                owner.add(_context_at(element, contexts).expand(name), inner or element)
    return list(dict.fromkeys(subjects.values()))


def is_inert(element: Element) -> bool:
    """Whether the element is in a `<template>`, which a browser keeps out of the page."""
    return any(t.get("shadowrootmode") is None for t in element.iterancestors("template"))


def _holders(attributes: etree.XPath, page: Page) -> list[Element]:
    elements = [attribute.getparent() for attribute in attributes(page.root)]
    if elements and next(page.root.iter("template"), None) is not None:
        return [element for element in elements if not is_inert(element)]
    return elements


@lru_cache(maxsize=1024)
def _names_in(attribute: str) -> tuple[str, ...]:
    return tuple({key_of(name): name for name in attribute.split()}.values())


def _context_at(element: Element, known: dict[Element, TermContext]) -> TermContext:
    """The `vocab` and `prefix` definitions in force at an element."""
    return inherited(element, known, SCHEMA_ORG, _with_own_definitions)


def _with_own_definitions(context: TermContext, element: Element) -> TermContext:
    words = element.get("prefix", "").split()
    terms = {prefix.rstrip(":"): iri for prefix, iri in zip(words[::2], words[1::2], strict=False)}
    if (vocabulary := element.get("vocab")) is not None:
        terms["@vocab"] = vocabulary
    return context.extended(terms) if terms else context


def _rdfa_owner(
    element: Element, subjects: dict[Element, ElementItem], by_resource: dict[str, ElementItem]
) -> ElementItem | None:
    for node in element.iterancestors():
        if node in subjects:
            return subjects[node]
        resource = node.get("about") or (node.get("property") is None and node.get("resource"))
        if resource:
            return by_resource.get(resource)
    return None


def _owners(
    element: Element,
    scopes: dict[Element, ElementItem],
    referrers: dict[str | None, list[ElementItem]],
) -> Iterable[ElementItem]:
    """The items that reach the element by `itemref`, and the nearest one around it."""
    owners: list[ElementItem] = []
    node: Element | None = element
    while node is not None:
        if referrers:
            owners += [s for s in referrers.get(node.get("id"), ()) if s.holder is not element]
        node = node.getparent()
        if node in scopes:
            owners.append(scopes[node])
            break
    return dict.fromkeys(owners) if referrers else owners


def _value(marked: ElementItem | Element, key: str) -> PropertyValue:
    if isinstance(marked, ElementItem):
        return marked
    if marked.get("content", "").strip():
        return _ATTRIBUTES["content"](marked)[0]
    name = "resource" if marked.get("resource") else _VALUE_ATTRIBUTES.get(str(marked.tag))
    if name is None or not marked.get(name) or (marked.tag == "a" and key in _NAMING_KEYS):
        return marked
    return _ATTRIBUTES[name](marked)[0]
