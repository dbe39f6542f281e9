"""The matches that `SchemaOrg` finds: items, and the values of their properties."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from lxml import etree

from structominer.analysis.number_text import number_text
from structominer.analysis.visibility import visible_text
from structominer.embedded.catalog import Catalog, Descriptions
from structominer.embedded.items import Item, PropertyValue
from structominer.embedded.json_ld import is_markup
from structominer.embedded.offers import OFFER_TERMS, with_one_offer
from structominer.embedded.paths import CurrencyAmount, follow, stands_for
from structominer.embedded.vocabulary import key_of
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.page.decoding import encode_text
from structominer.page.parsing import parse_html
from structominer.sources.hints import quoted_names
from structominer.sources.matches import (
    Data,
    Found,
    MachineText,
    Match,
    element_of,
    is_blank,
    text_of,
)
from structominer.values.text import Element, collapse

_OPENS_NO_TAG = r"<(?!!|/?[A-Za-z][\w:-]*+(?:[\s/][^<>]*+)?>)"
_NODES = (etree._Element, etree._ElementUnicodeResult)
_NAMED = ("Person", "Organization", "Brand", "Place", "Product", "CreativeWork", "DefinedTerm")


def main_item(page: Page, type_name: str) -> SchemaItem | None:
    """The item of a type that the page is about. A source that calls it has `SchemaOrg`'s needs.

    Raises `ConversionError` if the item may be in a broken block.
    """
    descriptions = page.shared(Catalog).main(type_name)
    return SchemaItem(descriptions) if descriptions else None


class SchemaItem(Found):
    """An item, with every description that the page gives of it."""

    __slots__ = ("descriptions",)

    def __init__(self, descriptions: Descriptions) -> None:
        self.descriptions = descriptions

    def get(self, path: str, *, every: bool = False) -> list[Match]:
        """The matches at a path such as `offers.price`, for the chosen offer or for `every` one."""
        return self.at(tuple(map(key_of, path.split("."))), every=every)

    def at(self, keys: Sequence[str], *, every: bool = False) -> list[Match]:
        """The matches at the end of a path, from the first description that has any."""
        if not keys:
            return [self]
        descriptions = self.descriptions
        if len(descriptions) > 1 and not every and (keys[0] == "offers" or keys[0] in OFFER_TERMS):
            descriptions = with_one_offer(descriptions)
        for item in descriptions:
            matches = [_as_match(value, item.page) for value in follow(item, keys, every=every)]
            if len(descriptions) == 1 or not all(map(is_blank, matches)):
                return matches
        return []

    @property
    def text(self) -> str:
        """An image's address, a step's text, or the name of a person, a brand or their like."""
        item = self.descriptions[0]
        address = item.text("@id")
        address = address if address.startswith("http") and "#" not in address else ""
        if item.is_a("MediaObject") and (
            url := item.text("contenturl") or item.text("url") or address
        ):
            return MachineText(url)
        if item.is_a("HowToStep", "HowToDirection", "Comment") and (text := item.text("text")):
            return _visible(text)
        is_named = item.types <= {"thing"} or item.is_a(*_NAMED)
        if is_named and not item.is_a("HowToSection", "Review"):
            name = item.text("name") or f"{item.text('givenname')} {item.text('familyname')}"
            if name.strip() or item.get("name") == [""]:
                return _visible(name)
        if names := quoted_names(item.names()):
            raise ConversionError("found an item, not one value", f"add to the path one of {names}")
        return MachineText(address)

    @property
    def element(self) -> Element | None:
        return next((i.element for i in self.descriptions if i.element is not None), None)

    def parts(self, name: str) -> Sequence[Match]:
        return self.at((key_of(name),))

    def entries(self) -> Sequence[tuple[str, Match]]:
        """Each property with its first value, for a dict."""
        names = {key_of(name): name for item in self.descriptions for name in item.names()}
        return [(name, match) for key, name in names.items() for match in self.at((key,))[:1]]

    def is_blank(self) -> bool:
        return not any(item.names() for item in self.descriptions)


class PlainValue(Data):
    """A plain value of a property. Pages write one in place of an item: its name or its URL."""

    __slots__ = ("currency",)

    def __init__(self, value: PropertyValue, currency: str | None = None) -> None:
        super().__init__(value)
        self.currency = currency

    @property
    def text(self) -> str:
        return self._read(visible_text)

    @property
    def number_text(self) -> str:
        return _with_currency(self._read(number_text), self.currency)

    @property
    def markup(self) -> str:
        return super().text

    def _read(self, read: Callable[[Element], str]) -> str:
        text = self.markup
        return MachineText(_visible(text, read)) if "<" in text else text

    def at(self, keys: Sequence[str], *, every: bool = False) -> list[Match]:
        return [self] if not keys or (len(keys) == 1 and stands_for(self.value, keys[0])) else []

    def parts(self, name: str) -> Sequence[Match]:
        return self.at((key_of(name),))


class MarkedAmount(Found):
    """A price in an element or an attribute, with the currency that its offer states."""

    __slots__ = ("_node", "_page", "currency")

    def __init__(self, node: Element | str, currency: str, page: Page) -> None:
        self._node = node
        self._page = page
        self.currency = currency

    @property
    def text(self) -> str:
        return text_of(self._node, self._page)

    @property
    def number_text(self) -> str:
        text = (not isinstance(self._node, str) and number_text(self._node)) or self.text
        return _with_currency(text, self.currency)

    @property
    def element(self) -> Element | None:
        return element_of(self._node)


def _with_currency(price: str, code: str | None) -> str:
    """`129.900 CLP` for `129.900`: in a currency with no decimals, the dot groups digits."""
    if not code or price[-4:-3] != "." or not price.replace(".", "").isdecimal():
        return price
    from structominer.values.currencies import currency_named

    currency = currency_named(code)
    return MachineText(f"{price} {code}") if currency and not currency.decimals else price


def _visible(text: str, read: Callable[[Element], str] = visible_text) -> str:
    if not is_markup(text):
        return collapse(text)
    markup = re.sub(_OPENS_NO_TAG, "&lt;", text)  # A parser would drop `<ann@example.org>`.
    return read(parse_html(encode_text(f"<body>{markup}")))


def _as_match(value: PropertyValue, page: Page) -> Match:
    if isinstance(value, Item):
        return SchemaItem((value,))
    if not isinstance(value, CurrencyAmount):
        return value if isinstance(value, _NODES) else PlainValue(value)
    is_marked = isinstance(value.value, _NODES)
    return MarkedAmount(*value, page) if is_marked else PlainValue(*value)
