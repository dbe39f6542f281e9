"""A schema.org item as a match."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence

from lxml import etree

from structominer.analysis.number_text import number_text
from structominer.analysis.visibility import visible_text
from structominer.embedded.catalog import Descriptions
from structominer.embedded.graph import is_markup
from structominer.embedded.items import Item, Value, follow, stands_for
from structominer.embedded.types import key_of
from structominer.errors import ConversionError
from structominer.page.decoding import encode_text
from structominer.page.html import parse_html
from structominer.sources.hints import listing
from structominer.sources.matches import Data, Found, MachineText, Match, is_blank
from structominer.values.text import Element, collapse

_OPENS_NO_TAG = r"<(?!!|/?[A-Za-z][\w:-]*+(?:[\s/][^<>]*+)?>)"
_NODES = (etree._Element, etree._ElementUnicodeResult)
_NAMED = ("Person", "Organization", "Brand", "Place", "Product", "CreativeWork", "DefinedTerm")


class Thing(Found):
    """An item, with every description that the page gives of it."""

    __slots__ = ("descriptions",)

    def __init__(self, descriptions: Descriptions) -> None:
        self.descriptions = descriptions

    def at(self, keys: Sequence[str], *, every: bool = False) -> list[Match]:
        """The matches at the end of a path, from the first description that has any."""
        if not keys:
            return [self]
        for item in self.descriptions:
            matches = list(map(_as_match, follow(item, keys, every=every)))
            if len(self.descriptions) == 1 or any(map(_has_content, matches)):
                return matches
        return []

    @property
    def text(self) -> str:
        """An image's address, a step's text, or the name of a person, a brand or their like."""
        item = self.descriptions[0]
        if item.is_a("MediaObject") and (url := item.text("contenturl") or item.text("url")):
            return MachineText(url)
        if item.is_a("HowToStep", "HowToDirection", "Comment") and (text := item.text("text")):
            return _as_seen(text)
        is_named = item.types <= {"thing"} or item.is_a(*_NAMED)
        if is_named and not item.is_a("HowToSection", "Review"):
            name = item.text("name") or f"{item.text('givenname')} {item.text('familyname')}"
            if name.strip() or item.get("name") == [""]:
                return _as_seen(name)
        if names := listing(item.names()):
            raise ConversionError("found an item, not one value", f"add to the path one of {names}")
        address = item.text("@id")
        return MachineText(address) if address.startswith("http") and "#" not in address else ""

    @property
    def element(self) -> Element | None:
        return next((i.element for i in self.descriptions if i.element is not None), None)

    def parts(self, name: str) -> Sequence[Match]:
        return self.at((key_of(name),))

    def is_blank(self) -> bool:
        return not any(item.names() for item in self.descriptions)


class Bare(Data):
    """A plain value of a property. It may stand in for an item: as its name, or its address."""

    __slots__ = ()

    @property
    def text(self) -> str:
        return self._seen(visible_text)

    @property
    def number_text(self) -> str:
        return self._seen(number_text)

    @property
    def markup(self) -> str:
        return super().text

    def _seen(self, read: Callable[[Element], str]) -> str:
        text = self.markup
        return MachineText(_as_seen(text, read)) if "<" in text else text

    def at(self, keys: Sequence[str], *, every: bool = False) -> list[Match]:
        return [self] if not keys or (len(keys) == 1 and stands_for(self.value, keys[0])) else []

    def parts(self, name: str) -> Sequence[Match]:
        return self.at((key_of(name),))


def _as_seen(text: str, read: Callable[[Element], str] = visible_text) -> str:
    if not is_markup(text):
        return collapse(text)
    markup = re.sub(_OPENS_NO_TAG, "&lt;", text)  # A parser would drop `<ann@example.org>`.
    return read(parse_html(encode_text(f"<body>{markup}")))


def _as_match(value: Value) -> Match:
    if isinstance(value, Item):
        return Thing((value,))
    return value if isinstance(value, _NODES) else Bare(value)


def _has_content(match: Match) -> bool:
    return not is_blank(match)
