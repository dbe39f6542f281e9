"""The items of a page's microdata."""

from __future__ import annotations

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from lxml import etree

from structominer.analysis.visibility import visible_text
from structominer.embedded.items import Item, Value
from structominer.embedded.types import key_of, short_name
from structominer.page import Page
from structominer.values.text import Element

# libxml2 finds attributes three times as fast as it finds the elements that have them.
_SCOPES = etree.XPath("descendant-or-self::*/@itemscope", regexp=False)
_PROPERTIES = etree.XPath("descendant-or-self::*/@itemprop", regexp=False)
_VALUE_ATTRIBUTES = {
    **dict.fromkeys(("audio", "embed", "iframe", "img", "source", "track", "video"), "src"),
    **dict.fromkeys(("a", "area", "link"), "href"),
    **dict.fromkeys(("data", "meter", "input"), "value"),
    "object": "data",
    "time": "datetime",
}
_ATTRIBUTES = {
    name: etree.XPath(f"@{name}", regexp=False) for name in {"content", *_VALUE_ATTRIBUTES.values()}
}
# On a link, these mean its text. A URL field still reads the address from the element.
_NAMING_KEYS = frozenset(
    """actor addresslocality articlesection author brand category creator director genre headline
    keywords manufacturer name publisher recipecategory recipecuisine recipeingredient
    telephone""".split()  # noqa: SIM905
)
_DEEPEST_DATA = 50


class Scope(Item):
    """An element with `itemscope`."""

    __slots__ = ("properties",)

    def __init__(self, element: Element) -> None:
        super().__init__(tuple(element.get("itemtype", "").split()), element, None, "")
        self.properties: dict[str, list[Scope | Element]] = {}

    @property
    def element(self) -> Element:
        return self.holder

    def names(self) -> Iterable[str]:
        return self._names().values()

    def get(self, key: str) -> list[Value]:
        if key in ("@type", "@id"):
            return list(self.holder.get(key.replace("@", "item"), "").split())
        return [_value(marked, key) for marked in self.properties.get(key, ())]

    def text(self, key: str) -> str:
        marked = self.properties.get(key)
        return "" if not marked or isinstance(marked[0], Scope) else _text(_value(marked[0], key))

    def has_content(self, value: Value) -> bool:
        return isinstance(value, Item) or bool(_text(value))

    def as_data(self) -> Any:
        return self._as_data(set(), _DEEPEST_DATA)

    def _as_data(self, seen: set[Scope], levels: int) -> dict[str, Any]:
        data: dict[str, Any] = {"@type": next(map(short_name, self.type_names), None)}
        if self not in seen and levels:
            seen.add(self)
            for key, name in self._names().items():
                values = [
                    value._as_data(seen, levels - 1) if isinstance(value, Scope) else _text(value)
                    for value in self.get(key)
                ]
                data[name] = values if len(values) > 1 else values[0]
        return data

    def _names(self) -> dict[str, str]:
        names = {}
        for key, (first, *_) in self.properties.items():
            written = (first.holder if isinstance(first, Scope) else first).get("itemprop", "")
            names[key] = next((short_name(n) for n in written.split() if key_of(n) == key), key)
        return names


def read_microdata(page: Page) -> list[Scope]:
    """Every item, in page order. Call it as `page.shared(read_microdata)`."""
    scopes = {element: Scope(element) for element in _holders(_SCOPES, page)}
    if not scopes:
        return []
    referrers: dict[str | None, list[Scope]] = {}
    for element, scope in scopes.items():
        for identifier in set(element.get("itemref", "").split()):
            referrers.setdefault(identifier, []).append(scope)
    unnamed = [element for element in scopes if element.get("itemprop") is None]
    for element in [*_holders(_PROPERTIES, page), *unnamed]:
        inner = scopes.get(element)
        keys = _keys_in(element.get("itemprop", ""))
        for owner in _owners(element, scopes, referrers):
            # Pages often leave `itemprop` off the offer inside their product.
            is_offer = not keys and inner and inner.is_a("Offer") and owner.is_a("Product")
            for key in ("offers",) if is_offer else keys:
                owner.properties.setdefault(key, []).append(element if inner is None else inner)
                if inner is not None and inner.parent is None:
                    inner.parent, inner.role = owner, key
    return list(scopes.values())


def _holders(attributes: etree.XPath, page: Page) -> list[Element]:
    return [attribute.getparent() for attribute in attributes(page.root)]


@lru_cache(maxsize=1024)
def _keys_in(itemprop: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(key_of, itemprop.split())))


def _owners(
    element: Element, scopes: dict[Element, Scope], referrers: dict[str | None, list[Scope]]
) -> Iterable[Scope]:
    """The items that reach the element by `itemref`, and the nearest one around it."""
    owners: list[Scope] = []
    node: Element | None = element
    while node is not None:
        if referrers:
            owners += [s for s in referrers.get(node.get("id"), ()) if s.holder is not element]
        node = node.getparent()
        if node in scopes:
            owners.append(scopes[node])
            break
    return dict.fromkeys(owners) if referrers else owners


def _value(marked: Scope | Element, key: str) -> Value:
    if isinstance(marked, Scope):
        return marked
    name = (
        "content" if marked.get("content", "").strip() else _VALUE_ATTRIBUTES.get(str(marked.tag))
    )
    if name is None or not marked.get(name):
        return marked
    if marked.tag == "a" and name == "href" and key in _NAMING_KEYS:
        return marked
    return _ATTRIBUTES[name](marked)[0]


def _text(value: str | Element) -> str:
    return value.strip() if isinstance(value, str) else visible_text(value)
