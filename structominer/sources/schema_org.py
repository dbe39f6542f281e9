"""The source for schema.org data, in JSON-LD, microdata or RDFa."""

from __future__ import annotations

import re
from collections.abc import Sequence

from structominer.embedded.catalog import (
    CATALOG_NEEDS,
    Catalog,
    check_blocks,
    of_type,
    outermost,
    reachable,
)
from structominer.embedded.items import Item
from structominer.embedded.offers import OFFER_TERMS
from structominer.embedded.scripts import json_ld_scripts
from structominer.embedded.vocabulary import ANY_TYPE, key_of, short_name, with_subtypes
from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.hints import quoted_names
from structominer.sources.matches import Match
from structominer.sources.schema_item import PlainValue, SchemaItem, main_item
from structominer.sources.selectors import searchable
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

_TYPE = re.compile(r"(?:\S*[/#:])?\w+")
_PATH = re.compile(r"(?:@?[\w:-]+(?:\.@?[\w:-]+)*)?")
_NEEDS = tuple(map(parse_xpath, CATALOG_NEEDS))
_MAX_TYPES_NAMED = 30


class SchemaOrg(Source):
    """A property of a schema.org item, from JSON-LD, microdata or RDFa Lite.

    Args:
        type: The item's type, in any letter case. Its subtypes match too. In a record made from
            an item, leave it out to read that item.
        path: Names of properties, joined by dots. With none, the source finds the item itself.
    """

    def __init__(self, type: str | None = None, path: str = "") -> None:
        if not isinstance(path, str) or not _PATH.fullmatch(path):
            raise SchemaError(f"a path is names joined by dots, like 'offers.price', not {path!r}")
        is_type = isinstance(type, str) and _TYPE.fullmatch(type)
        if not is_type and (type is not None or not path):
            raise SchemaError(
                f"{type!r} is no type: write SchemaOrg('Product', 'offers.price') or, "
                "in a record, SchemaOrg(path='offers.price')"
            )
        self.type = type
        self.path = path
        self._type = type or ANY_TYPE
        self._keys = tuple(map(key_of, path.split("."))) if path else ()

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        start = self._start(scope, page)
        if start is None:
            return ()
        if key_of(self._type) == "offer" and _is_page(scope, page):
            # The offer of a page is the one that is chosen for its product.
            owner = main_item(page, "Product")
            if owner and owner.at(("offers",)):
                return owner.at(("offers", *self._keys))
        return start.at(self._keys)

    def find_all(self, scope: Match, page: Page) -> Sequence[Match]:
        if itself := self._itself(scope):
            return itself.at(self._keys, every=True)
        # A page that has two syntaxes says the same things twice.
        by_syntax: dict[str, list[Match]] = {}
        items = self._listed(scope, page)
        if self._keys and self._keys[0] in OFFER_TERMS:  # An aggregate gives those of its offers.
            items = outermost(items)
        for item in items:
            by_syntax.setdefault(item.syntax, []).extend(
                SchemaItem((item,)).at(self._keys, every=True)
            )
        return max(by_syntax.values(), key=len, default=[])

    def _itself(self, scope: Match) -> SchemaItem | PlainValue | None:
        """The record's own item, if that is the one meant."""
        if isinstance(scope, SchemaItem) and (
            not self.type or of_type(scope.descriptions, self.type)
        ):
            return scope
        return scope if isinstance(scope, PlainValue) else None

    def _start(self, scope: Match, page: Page) -> SchemaItem | PlainValue | None:
        """The one item that a single value or record is read from."""
        if itself := self._itself(scope):
            return itself
        if _is_page(scope, page):
            descriptions = page.shared(Catalog).main(self._type)
        else:
            descriptions = self._inside(scope, page)[:1]
        return SchemaItem(descriptions) if descriptions else None

    def _listed(self, scope: Match, page: Page) -> list[Item]:
        if not _is_page(scope, page):
            return self._inside(scope, page)
        catalog = page.shared(Catalog)
        return catalog.peers(self._type) if self._keys else catalog.every(self._type)

    def _inside(self, scope: Match, page: Page) -> list[Item]:
        if isinstance(scope, SchemaItem):
            return reachable(scope.descriptions, self._type)
        element = searchable(scope)
        page = page.holding(element)
        if page.shared(Catalog).broken:
            scripts = page.shared(json_ld_scripts)
            for script in element.iter("script"):
                check_blocks(scripts.get(script, ()), self._type)
        return outermost(of_type(_items_in(element, page), self._type))

    def needs(self) -> Sequence[Expr]:
        if self._keys:
            return _NEEDS
        # The record's children may search all of an item's element.
        names = sorted(map(short_name, with_subtypes(self._type)))
        is_narrow = key_of(self._type) != ANY_TYPE and len(names) <= _MAX_TYPES_NAMED
        test = f"[re:test(@itemtype, '{'|'.join(names)}', 'i')]" if is_narrow else ""
        scopes = f"/descendant::*[@itemscope]{test}"
        return (*_NEEDS, parse_xpath(scopes), parse_xpath("/descendant::*[@typeof]"))

    def hint(self, scope: Match, page: Page) -> str | None:
        start = self._start(scope, page)
        hint = self._about_types(scope, page) if start is None else self._about_path(start)
        broken = page.shared(Catalog).broken
        return f"{hint}; in one JSON-LD block, {broken[0].problem}" if hint and broken else hint

    def _about_types(self, scope: Match, page: Page) -> str:
        if isinstance(scope, SchemaItem):
            return f"the record holds no {self.type}; for a property of its own, write path="
        items = _items_in(searchable(scope), page)
        if of_type(items, self._type):
            return f"each {self.type} here is a related item or one of a list; use a list field"
        types = quoted_names((short_name(name) for i in items for name in i.type_names), self._type)
        if types:
            return f"the types here are {types}"
        return "no schema.org item is here; add another source, or pass optional=True"

    def _about_path(self, start: SchemaItem | PlainValue) -> str | None:
        steps = self.path.split(".")
        for taken in reversed(range(len(self._keys))):
            if reached := start.at(self._keys[:taken]):
                where = repr(".".join(steps[:taken])) if taken else f"the {self.type or 'item'}"
                items = [i for m in reached if isinstance(m, SchemaItem) for i in m.descriptions]
                names = quoted_names(
                    (name for item in items for name in item.names()), steps[taken]
                )
                return f"{where} has {names or 'no properties'}"
        return None

    def __repr__(self) -> str:
        if self.type is None:
            return f"SchemaOrg(path={self.path!r})"
        return f"SchemaOrg({', '.join(map(repr, filter(None, (self.type, self.path))))})"


def _items_in(element: Element, page: Page) -> list[Item]:
    return page.holding(element).shared(Catalog).within(element)


def _is_page(scope: Match, page: Page) -> bool:
    return scope is page.root and page.anchor == "page"
