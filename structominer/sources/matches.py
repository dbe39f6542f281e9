"""What a source finds: an element, a string, or something `Found` outside the tree."""

from __future__ import annotations

import copy
from collections.abc import Sequence
from typing import Any, TypeAlias

from lxml import etree

from structominer.analysis.visibility import (
    Prominence,
    prominence,
    visible_lines,
    visible_text,
)
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.page.decoding import encode_text
from structominer.page.parsing import parse_html, with_table_around_rows
from structominer.values.text import Element, collapse

_PROSE_ATTRIBUTES = frozenset({"title", "alt", "aria-label", "placeholder", "label"})
_VALUE_ATTRIBUTES: dict[object, str] = {
    "meta": "content",
    "input": "value",
    "data": "value",
    "meter": "value",
    "progress": "value",
}
_ATOM = ("http://www.w3.org/2005/Atom", "http://purl.org/atom/ns#")
_ATOM_MARKUP = ("html", "xhtml", "text/html")


class MachineText(str):
    """Text written for programs, in JSON or an attribute, to which no locale applies."""

    __slots__ = ()


class Found:
    """The base of matches that are not nodes: JSON values, table rows, the holes of a template."""

    __slots__ = ()

    @property
    def text(self) -> str:
        """What single-valued fields convert: empty if blank, a `MachineText` if for programs."""
        raise NotImplementedError

    @property
    def timed_text(self) -> str:
        """What a `DateTimeField` converts. A stamp in UTC may fall on another day than `text`."""
        return self.text

    @property
    def lines(self) -> str:
        """What `TextField(lines=True)` gives."""
        return self.text

    @property
    def markup(self) -> str:
        """What an `HTMLField` gives, if there is no `element`."""
        return self.text

    @property
    def number_text(self) -> str:
        """What a number field converts. It keeps what markup says about the digits."""
        return self.text

    @property
    def element(self) -> Element | None:
        """The element that this stands in, if selectors can go on from there."""
        return None

    @property
    def search_root(self) -> Element | None:
        """Where the selectors of a record made from this match start."""
        return self.element

    def part(self, name: str) -> Match | None:
        """What a record made from this match hands to its child `name`, which has no source."""
        return self

    def parts(self, name: str) -> Sequence[Match]:
        """As `part`, for matches in which one name may have several values."""
        part = self.part(name)
        return () if part is None else (part,)

    def entries(self) -> Sequence[tuple[str, Match]] | None:
        """The keys and values that a dict field reads, if this is an object."""
        return None

    def is_blank(self) -> bool:
        return not self.text


Match: TypeAlias = "Element | str | Found"


class Data(Found):
    """A JSON value, or the number or boolean that an XPath computes."""

    __slots__ = ("_body", "value")

    def __init__(self, value: Any) -> None:
        self.value = value
        self._body: Element | None = None

    @property
    def search_root(self) -> Element | None:
        """A string is read as HTML."""
        if self._body is None and isinstance(self.value, str):
            self._body = _parse_body(self.value)
        return self._body

    @property
    def text(self) -> str:
        value = self.value
        if type(value) is str:
            return MachineText(collapse(value))
        if type(value) is int:
            return MachineText(value)
        if isinstance(value, dict | list):
            kind = "an object" if isinstance(value, dict) else "a list"
            raise ConversionError(f"found {kind}, not one value", "lengthen the path")
        if isinstance(value, bool):
            return MachineText("true" if value else "false")
        return "" if value is None else MachineText(collapse(str(value)))

    @property
    def lines(self) -> str:
        return split_lines(self.value) if isinstance(self.value, str) else self.text

    def part(self, name: str) -> Match:
        return Data(self.value.get(name)) if isinstance(self.value, dict) else self

    def members(self) -> list[Match]:
        """What a list field makes its items from: the entries of an array, or the one value."""
        return list(map(Data, self.value)) if isinstance(self.value, list) else [self]

    def entries(self) -> Sequence[tuple[str, Match]] | None:
        if not isinstance(self.value, dict):
            return None
        return [(key, Data(value)) for key, value in self.value.items()]

    def is_blank(self) -> bool:
        return not (self.value if isinstance(self.value, dict | list) else self.text)


def element_of(match: Match) -> Element | None:
    """The element that is, or holds, the match."""
    if isinstance(match, etree._Element):
        return match
    if isinstance(match, Found):
        return match.element
    if not isinstance(match, etree._ElementUnicodeResult):
        return None
    holder: Element | None = match.getparent()
    return holder.getparent() if match.is_tail and holder is not None else holder


def attribute_name(match: Match) -> str | None:
    """The name of the attribute whose value the match is."""
    return getattr(match, "attrname", None)


def prominence_of(match: Match, page: Page) -> Prominence:
    element = element_of(match)
    if element is None or page.is_xml:
        return Prominence.SHOWN
    return prominence(element, page.cache("inherited styles"))


def is_visible(match: Match, page: Page) -> bool:
    return prominence_of(match, page) is not Prominence.HIDDEN


def text_of(match: Match, page: Page) -> str:
    """The match as collapsed text. For `<meta>` and its like, that is the attribute's value."""
    if isinstance(match, etree._Element):
        if page.is_xml:
            return _xml_text(match)
        return visible_text(match) or value_attribute(match)
    if isinstance(match, Found):
        return match.text
    text = collapse(match)
    for_programs = isinstance(match, MachineText) or is_machine_attribute(attribute_name(match))
    return MachineText(text) if for_programs else text


def lines_of(match: Match, page: Page) -> str:
    """As `text_of`, with a newline between the lines that are not blank."""
    if isinstance(match, etree._Element) and not page.is_xml:
        return "\n".join(visible_lines(match)) or value_attribute(match)
    if isinstance(match, Found):
        return match.lines
    text = match if isinstance(match, str) else "".join(match.itertext())
    return split_lines(text)


def split_lines(text: str) -> str:
    return "\n".join(filter(None, map(collapse, text.splitlines())))


def is_machine_attribute(name: str | None) -> bool:
    return name is not None and name not in _PROSE_ATTRIBUTES


def value_attribute(element: Element) -> str:
    """The value of an element that shows no text and holds one in an attribute."""
    value = element.get(_VALUE_ATTRIBUTES.get(element.tag, "content"))
    return MachineText(collapse(value)) if value else ""


def is_blank(match: Match) -> bool:
    """Whether the match holds no text at all. Quicker than reading it."""
    if isinstance(match, Found):
        return match.is_blank()
    if isinstance(match, str):
        return not match.strip()
    for node in match.iter():
        if (text := node.text) and not text.isspace() and isinstance(node.tag, str):
            return False
    return not any((node.tail or "").strip() for node in match.iterdescendants())


def _xml_text(element: Element) -> str:
    """HTML's tags mean nothing here: children run together only amid their parent's own text."""
    if element.get("type") in _ATOM_MARKUP and etree.QName(element).namespace in _ATOM:
        return visible_text(html_inside(element))
    if not len(element):
        return collapse(element.text or "")
    has_own_text = any((text or "").strip() for text in (element.text, *(c.tail for c in element)))
    pieces = element.xpath("descendant::text()", smart_strings=False)
    return collapse(("" if has_own_text else " ").join(pieces))


def html_inside(element: Element) -> Element:
    """The HTML that an element of a feed holds, as escaped text or as XHTML (RFC 4287)."""
    if not len(element):
        text = element.text or ""
        is_atom = etree.QName(element).namespace in _ATOM
        is_text = is_atom and element.get("type") not in _ATOM_MARKUP
        return _parse_body(text.replace("&", "&amp;").replace("<", "&lt;") if is_text else text)
    xhtml = copy.deepcopy(element)
    for node in xhtml.iter(etree.Element):
        node.tag = etree.QName(node).localname
    xhtml.tag = "div"
    return xhtml


def _parse_body(markup: str) -> Element:
    return next(parse_html(b"<body>" + with_table_around_rows(encode_text(markup))).iter("body"))
