"""Templates that are written by hand: Handlebars in reverse."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from structominer.errors import SchemaError
from structominer.templates.markup import element_ends
from structominer.templates.pattern_segments import Layout, lay_out
from structominer.templates.pattern_spacing import for_raw_markup
from structominer.templates.pattern_sweep import Sweep
from structominer.templates.pattern_syntax import Slot, read_pattern


@dataclass(slots=True)
class Capture:
    """What one hole took from the markup."""

    slot: Slot
    markup: str
    start: int
    end: int


class Occurrence(NamedTuple):
    """One match of a pattern, without the wildcards before and after it."""

    opening: re.Match[str]
    end: int
    captures: list[Capture]

    def record(self) -> dict[str, Any]:
        return record_of(self.captures)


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
        layout, markup = self._quickest, self._prepared(html)
        records, rest = self._sweep.run(markup) if self._sweep else ([], markup)
        if rest:
            records += (one.record() for one in _Scanner(layout, rest).matches())
        return records

    def search(self, html: str) -> dict[str, Any] | None:
        """The first record, or `None`."""
        found = next(_Scanner(self._quickest, self._prepared(html)).matches(), None)
        return found and found.record()

    def scan(self, html: str) -> Iterator[Occurrence]:
        """Each match in the markup with its whitespace collapsed, before any pipe runs."""
        return _Scanner(self._layout, _collapsed(_checked(html))).matches()

    def straddling(self, found: Sequence[Occurrence]) -> list[bool]:
        """For each match, whether it starts in one record and ends in the next.

        Such a match has another inside it, with the same end and other captures. If all have one,
        the pattern just starts with something that each record has several of.
        """
        if not found or self._layout.leading or self._layout.element:
            return [False] * len(found)
        scanner = _Scanner(self._layout, found[0].opening.string)
        answers = list(map(scanner.holds_another, found))
        return [False] * len(found) if all(answers) else answers

    def _prepared(self, html: str) -> str:
        return (_collapsed if self._quickest is self._layout else str.strip)(_checked(html))

    @cached_property
    def _quickest(self) -> Layout:
        return for_raw_markup(self._layout) or self._layout

    @cached_property
    def _sweep(self) -> Sweep | None:
        return Sweep.of(self._quickest, self.slots)

    def __repr__(self) -> str:
        return f"Pattern({self.text!r})"


def _collapsed(markup: str) -> str:
    return " ".join(markup.split())


def _checked(html: object) -> str:
    if not isinstance(html, str):
        raise TypeError(f"a pattern reads str, not {type(html).__name__}; decode it first")
    return html


class _Scanner:
    """One pass of a pattern over markup. Each segment's search only ever moves right."""

    def __init__(self, layout: Layout, markup: str) -> None:
        self._layout = layout
        self._markup = markup
        self._ahead: list[re.Match[str] | None] = [None] * len(layout.rest)
        """Where each later segment was last found, so that no stretch is searched twice."""
        self._steps = [
            (index, wildcard if wildcard.captures else None, segment.regex.search, segment.groups)
            for index, (wildcard, segment) in enumerate(layout.rest)
        ]
        self._ends: dict[int, int] | None = None

    def matches(self) -> Iterator[Occurrence]:
        leading, first, _, trailing, element = self._layout
        markup, at = self._markup, 0
        while at < len(markup) and (opening := first.regex.search(markup, at)):
            start = opening.start()
            captures = [Capture(leading, markup, at, start)] if leading else []
            end = self._follow(opening, captures)
            if end is None:
                return  # The missing segment would not be found after a later start either.
            if element and self._overruns(element, start, end):
                at = start + 1
                continue
            at = end if end > start else start + 1
            if trailing:
                following = None if leading else first.regex.search(markup, at)
                at = following.start() if following else len(markup)
                captures.append(Capture(trailing, markup, end, at))
            yield Occurrence(opening, end, captures)

    def holds_another(self, found: Occurrence) -> bool:
        for opening in self._layout.first.regex.finditer(self._markup, found.opening.end()):
            captures: list[Capture] = []
            if opening.start() >= found.end or self._follow(opening, captures) != found.end:
                break
            if captures != found.captures[: len(captures)]:
                return True
        return False

    def _follow(self, opening: re.Match[str], captures: list[Capture]) -> int | None:
        """Find the other segments and add what they capture. Returns where the match ends."""
        markup, ahead, end = self._markup, self._ahead, opening.end()
        for group, slot in self._layout.first.groups:
            captures.append(Capture(slot, markup, *opening.span(group)))
        for index, wildcard, search, groups in self._steps:
            found = ahead[index]
            if found is None or not found.pos <= end <= found.start():
                found = ahead[index] = search(markup, end)
                if found is None:
                    return None
            if wildcard is not None:
                captures.append(Capture(wildcard, markup, end, found.start()))
            for group, slot in groups:
                captures.append(Capture(slot, markup, *found.span(group)))
            end = found.end()
        return end

    def _overruns(self, name: str, start: int, end: int) -> bool:
        """Whether a pattern for one element has borrowed a part from the element's neighbour."""
        if self._ends is None:
            if self._markup[start:end].lower().count(f"</{name.lower()}") < 2:
                return False
            self._ends = element_ends(self._markup, name)
        return end > self._ends.get(start, end)


def record_of(captures: list[Capture]) -> dict[str, Any]:
    """The values of the captures by name, after their pipes."""
    record: dict[str, Any] = {}
    for capture in captures:
        capture.slot.add_to(record, _collapsed(capture.markup[capture.start : capture.end]))
    return record
