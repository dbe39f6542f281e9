"""Templates that are written by hand: Handlebars in reverse."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from structominer.errors import ConversionError, SchemaError
from structominer.templates.markup import element_ends
from structominer.templates.pattern_segments import Segment, lay_out
from structominer.templates.pattern_syntax import Slot, read_pattern


class Capture(NamedTuple):
    """What one hole took from the markup, whose whitespace is collapsed."""

    slot: Slot
    markup: str
    start: int
    end: int

    def entries(self) -> Mapping[str, Any]:
        """What the hole adds to its record."""
        value: Any = self.markup[self.start : self.end].strip()
        for function, arguments in self.slot.pipes:
            value = function(value, *arguments)
        if self.slot.name is not None:
            return {self.slot.name: value}
        if not isinstance(value, Mapping):
            raise ConversionError(
                f"the pipe of a hole without a name returned {type(value).__name__}",
                "return a dict, or name the hole",
            )
        return value


class Pattern:
    """Markup with `{{holes}}`, which finds a record wherever a page looks like it.

    Args:
        text: The pattern. Lines that start with `#` are comments, and whitespace is flexible.
        context: Functions to pipe captures through, and compiled regexes, by name.

    Raises:
        SchemaError: The pattern is wrong. The message gives the line and column.
    """

    def __init__(self, text: str, context: Mapping[str, Any] | None = None) -> None:
        if not isinstance(text, str):
            raise SchemaError(f"a pattern is a string, not {type(text).__name__}")
        parts = read_pattern(text, context or {})
        self.text = text
        self.slots = [part for part in parts if isinstance(part, Slot) and part.captures]
        """The holes that capture."""
        self._layout = lay_out(text, parts)

    def findall(self, html: str) -> list[dict[str, Any]]:
        """A record for each match, from left to right. Matches do not overlap."""
        return list(map(_record, self.scan(html)))

    def search(self, html: str) -> dict[str, Any] | None:
        """The first record, or `None`."""
        return next(map(_record, self.scan(html)), None)

    def scan(self, html: str) -> Iterator[list[Capture]]:
        """The captures of each match, before any pipe runs."""
        if not isinstance(html, str):
            raise TypeError(f"a pattern reads str, not {type(html).__name__}; decode it first")
        layout, markup = self._layout, " ".join(html.split())
        ends = element_ends(markup, layout.element) if layout.element and layout.rest else {}
        finder = _Finder(markup)
        at = 0
        while at < len(markup) and (found := finder.find(layout.first, at)):
            start = found.start()
            spans = [(layout.leading, at, start), *_groups(layout.first, found)]
            for wildcard, segment in layout.rest:
                previous_end = found.end()
                if not (found := finder.find(segment, previous_end)):
                    return  # It would not be found after a later start either.
                spans += [(wildcard, previous_end, found.start()), *_groups(segment, found)]
            if found.end() > ends.get(start, len(markup)):
                at = start + 1  # The element lacks a part, and must not borrow its neighbour's.
                continue
            at = max(found.end(), start + 1)
            if layout.trailing:
                following = None if layout.leading else finder.find(layout.first, at)
                at = following.start() if following else len(markup)
                spans.append((layout.trailing, found.end(), at))
            yield [Capture(slot, markup, *span) for slot, *span in spans if slot and slot.captures]

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"


class _Finder:
    """Remembers where each segment stands next, so that no stretch is searched twice."""

    def __init__(self, markup: str) -> None:
        self._markup = markup
        self._last: dict[int, tuple[int, re.Match[str]]] = {}

    def find(self, segment: Segment, at: int) -> re.Match[str] | None:
        last = self._last.get(id(segment))
        if last and last[0] <= at <= last[1].start():
            return last[1]
        if found := segment.regex.search(self._markup, at):
            self._last[id(segment)] = at, found
        return found


def _groups(segment: Segment, found: re.Match[str]) -> list[tuple[Slot, int, int]]:
    return [(slot, *found.span(group)) for group, slot in segment.groups.items()]


def _record(captures: list[Capture]) -> dict[str, Any]:
    return {name: value for capture in captures for name, value in capture.entries().items()}
