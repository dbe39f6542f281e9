"""What the holes of a template or pattern hand to the children of its record."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from html import escape, unescape
from typing import Any

from structominer.errors import ConversionError, SchemaError
from structominer.fields.base import Field
from structominer.fields.definition import unknown_name
from structominer.fields.description import describe
from structominer.fields.records import Structure, fields_of
from structominer.fields.scalars import HTMLField
from structominer.fields.urls import URLField
from structominer.page import Page
from structominer.sources.matches import Found, MachineText, Match, is_machine_attribute
from structominer.templates.markup import IN_SCRIPT, decode_attribute, parse_fragment
from structominer.values.text import Element, collapse

_SHOWN = 60


class Excerpt(Found):
    """A text that was cut from an element, whose language it keeps."""

    __slots__ = ("_element", "_text")

    def __init__(self, text: str, element: Element | None) -> None:
        self._text = text
        self._element = element

    @property
    def text(self) -> str:
        return self._text

    @property
    def element(self) -> Element | None:
        return self._element


class HoleScope(Excerpt):
    """The scope of a record's children: each gets its hole, unless it has a source of its own."""

    __slots__ = ("_hole",)

    def __init__(
        self, text: str, element: Element | None, hole: Callable[[str], Match | None]
    ) -> None:
        super().__init__(text, element)
        self._hole = hole

    def part(self, name: str) -> Match | None:
        return self._hole(name)


def children_for(
    holes: Mapping[str, Field[Any]], structure: Structure | None, may_have_more: bool = False
) -> dict[str, Field[Any]]:
    """A child for each hole, declared or else default, followed by the other declared children."""
    declared = {} if structure is None else fields_of(structure)
    for name, child in declared.items():
        needs_hole = isinstance(child, Field) and not describe(child).sources
        if needs_hole and not may_have_more and name not in holes:
            raise SchemaError(unknown_name(name, holes, "structure= must name holes: the template"))
    return {**holes, **declared}


def reads_markup(field: Field[Any]) -> bool:
    return isinstance(field, HTMLField) or getattr(field, "_reads_markup", False)


def text_hole(text: str, child: Field[Any], element: Element | None) -> Match:
    """A hole of plain text, as the child reads it."""
    if reads_markup(child):
        return escape(text, quote=False)
    return Excerpt(text if isinstance(text, MachineText) else collapse(text), element)


def markup_hole(
    markup: str, within: str | None, child: Field[Any], element: Element | None, page: Page
) -> Match:
    """A hole of markup, which the child reads as it would the same markup in the tree.

    `within` is what `MarkupIndex` says of its place.
    """
    if reads_markup(child):
        return markup
    if within == IN_SCRIPT:
        return Excerpt(MachineText(collapse(markup)), element)
    if within is not None:
        if within[-1] in markup:
            raise ConversionError(
                f"{markup[:_SHOWN]!r} runs on past the end of the attribute {within[:-1]}",
                "end the hole at the quote, and skip the attributes that may follow it",
            )
        markup = decode_attribute(markup)
    elif "<" in markup:
        return Excerpt(child._read(parse_fragment(markup), page), element)
    else:
        markup = (decode_attribute if isinstance(child, URLField) else unescape)(markup)
    text = markup.strip() if within is None and isinstance(child, URLField) else collapse(markup)
    return Excerpt(MachineText(text) if is_machine_text(within, child) else text, element)


def is_machine_text(within: str | None, child: Field[Any]) -> bool:
    """Whether a hole's text, outside scripts and without tags, is a `MachineText`."""
    return isinstance(child, URLField) if within is None else is_machine_attribute(within[:-1])
