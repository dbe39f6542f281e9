"""Formats scraped text, values and elements as one short line, with control codes escaped."""

from __future__ import annotations

from datetime import date, time
from typing import Any

from lxml import etree

from structominer.values.text import Element

_WIDTH = 120
_LAST_COUNTED_LINE = 65534  # libxml2 keeps an element's line in 16 bits.
_IDENTIFYING_ATTRIBUTES = ("id", "class", "name", "property", "itemprop", "rel", "type")


def one_line(text: str, width: int = _WIDTH) -> str:
    """The text with control characters spelt out, cut to a width."""
    line = "".join(c if c.isprintable() else repr(c)[1:-1] for c in text[:width])
    return line + "..." if len(text) > width else line


def shown(value: Any, width: int = _WIDTH) -> str:
    """A value's `repr`, but for dates and elements, whose own is hard to read."""
    if isinstance(value, date | time):
        return f"{type(value).__name__}({value.isoformat()})"
    return start_tag(value) if isinstance(value, etree._Element) else one_line(repr(value), width)


def start_tag(element: Element) -> str:
    """The element's name with the attributes that identify it."""
    if not isinstance(element.tag, str):
        return "<!-- -->"
    names = [n for n in element.attrib if n in _IDENTIFYING_ATTRIBUTES or n.startswith("data-test")]
    attributes = "".join(f' {name}="{one_line(element.attrib[name], 40)}"' for name in names)
    return one_line(f"<{local_name(element)}{attributes}>")


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]


def line_of(element: Element) -> int | None:
    line = element.sourceline
    return line if line is not None and line <= _LAST_COUNTED_LINE else None


def located(element: Element) -> str:
    line = line_of(element)
    return start_tag(element) + (f", line {line}" if line else "")


def counted(count: int, singular: str, plural: str | None = None) -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"
