"""Finds any pattern's matches one segment at a time, in time that grows with the markup's size."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TypeAlias

from structominer.templates.markup import element_ends
from structominer.templates.pattern_segments import Layout, group_name

Span = tuple[int, int]


class Scanned:
    """One match. As in a `re.Match`, group 0 is all of it and each capture is a named group."""

    __slots__ = ("spans", "string")

    def __init__(self, string: str, spans: dict[int | str, Span]) -> None:
        self.string = string
        self.spans = spans

    def span(self, group: int | str = 0) -> Span:
        return self.spans[group]

    def __getitem__(self, group: int | str) -> str:
        return self.string[slice(*self.spans[group])]


Hit: TypeAlias = "re.Match[str] | Scanned"


class Scanner:
    """Passes of a pattern over one markup. Each segment's search only ever moves right."""

    def __init__(self, layout: Layout, markup: str) -> None:
        self._layout = layout
        self._markup = markup
        self._ahead: list[re.Match[str] | None] = [None] * len(layout.rest)
        """Where each later segment was last found, so that no stretch is searched twice."""
        self._steps = [
            (
                index,
                wildcard.captures and group_name(wildcard),
                segment.regex.search,
                segment.groups,
            )
            for index, (wildcard, segment) in enumerate(layout.rest)
        ]
        self._ends: dict[int, int] = {}
        self._ends_known_until = 0

    def matches(self, at: int = 0, until: int | None = None) -> Iterator[Scanned]:
        """The matches that start in a stretch of the markup."""
        leading, first, _, trailing, element = self._layout
        markup, search = self._markup, first.regex.search
        until = len(markup) + 1 if until is None else until
        while at < len(markup) and (opening := search(markup, at)):
            if (start := opening.start()) >= until:
                return
            if self._ends and self._closes_too_soon(opening):
                at = start + 1
                continue
            if (spans := self.follow(opening)) is None:
                return  # The missing segment would not be found after a later start either.
            end = spans[0][1]
            if element and self.overruns(start, end):
                at = start + 1
                continue
            if leading:
                spans[group_name(leading)] = at, start
            at = end if end > start else start + 1
            if trailing:
                following = None if leading else search(markup, at)
                at = following.start() if following else len(markup)
                spans[group_name(trailing)] = end, at
            yield Scanned(markup, spans)

    def follow(self, opening: re.Match[str]) -> dict[int | str, Span] | None:
        """Find the segments after the first. Returns the spans of the match and its captures."""
        markup, ahead, end = self._markup, self._ahead, opening.end()
        spans: dict[int | str, Span] = {g: opening.span(g) for g in self._layout.first.groups}
        for index, wildcard, search, groups in self._steps:
            found = ahead[index]
            if found is None or not found.pos <= end <= found.start():
                found = ahead[index] = search(markup, end)
                if found is None:
                    return None
            if wildcard:
                spans[wildcard] = end, found.start()
            for group in groups:
                spans[group] = found.span(group)
            end = found.end()
        spans[0] = opening.start(), end
        return spans

    def overruns(self, start: int, end: int) -> bool:
        """Whether a pattern for one element has borrowed a part from the element's neighbour."""
        if (element := self._layout.element) and end > self._ends_known_until:
            first = element.end_tag.search(self._markup, start, end)
            if not (first and element.end_tag.search(self._markup, first.end(), end)):
                return False
            self._ends = element_ends(self._markup, element.name, start, end)
            self._ends_known_until = end
        return end > self._ends.get(start, end)

    def _closes_too_soon(self, opening: re.Match[str]) -> bool:
        """Whether the element is known to end before the second segment."""
        second, end = next(iter(self._ahead), None), self._ends.get(opening.start())
        return bool(end and second and second.pos <= opening.end() <= end <= second.start())
