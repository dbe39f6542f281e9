"""Finds the matches of a compiled pattern, in time that is linear in the size of the markup.

`SegmentScanner` handles every pattern. `RegexScanner` is the fast path, and falls back to it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from operator import itemgetter
from typing import TypeAlias

from structominer.templates.markup import TAG, element_ends
from structominer.templates.pattern_compiler import (
    OPTIONAL_SPACE,
    CompiledPattern,
    Token,
    group_name,
    regex_of,
)
from structominer.templates.pattern_syntax import Slot

Span = tuple[int, int]


class ScannedMatch:
    """One match. As in a `re.Match`, group 0 is all of it and each capture is a named group."""

    __slots__ = ("spans", "string")

    def __init__(self, string: str, spans: dict[int | str, Span]) -> None:
        self.string = string
        self.spans = spans

    def span(self, group: int | str = 0) -> Span:
        return self.spans[group]

    def __getitem__(self, group: int | str) -> str:
        return self.string[slice(*self.spans[group])]


PatternMatch: TypeAlias = "re.Match[str] | ScannedMatch"


class SegmentScanner:
    """Searches one markup a segment at a time. Each segment's search only moves right."""

    def __init__(self, compiled: CompiledPattern, markup: str) -> None:
        self._compiled = compiled
        self._markup = markup
        self._ahead: list[re.Match[str] | None] = [None] * len(compiled.rest)
        """Where each later segment was last found, so that no stretch is searched twice."""
        self._steps = [
            (
                index,
                wildcard.captures and group_name(wildcard),
                segment.regex.search,
                segment.groups,
            )
            for index, (wildcard, segment) in enumerate(compiled.rest)
        ]
        self._ends: dict[int, int] = {}
        self._ends_known_until = 0

    def matches(self, at: int = 0, until: int | None = None) -> Iterator[ScannedMatch]:
        """The matches that start in a stretch of the markup."""
        leading, first, _, trailing, element = self._compiled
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
            yield ScannedMatch(markup, spans)

    def follow(self, opening: re.Match[str]) -> dict[int | str, Span] | None:
        """Find the segments after the first. Returns the spans of the match and its captures."""
        markup, ahead, end = self._markup, self._ahead, opening.end()
        spans: dict[int | str, Span] = {g: opening.span(g) for g in self._compiled.first.groups}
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
        """Whether the match of a pattern for one element runs past that element's end."""
        if (element := self._compiled.element) and end > self._ends_known_until:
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


# The regex engine keeps a frame for each place where a wildcard could have ended. Past this many,
# the match is left unfinished, and `SegmentScanner` takes over from its start.
_MAX_FALSE_STARTS = 2000
_LOOKS_BEHIND = re.compile(r"\(\?<[=!]")


class RegexScanner:
    """A whole pattern as one regex.

    Each wildcard is atomic together with the segment after it, so it never gives text back. A
    match that cannot be finished takes the rest of the markup, so nothing is searched twice.
    """

    def __init__(self, compiled: CompiledPattern) -> None:
        steps = "".join(
            f"(?>{_wildcard(slot, segment.tokens[0])}{regex_of(segment.tokens)})"
            for slot, segment in compiled.rest
        )
        first = regex_of(compiled.first.tokens)
        self._regex = re.compile(f"{first}(?:{steps}|(?P<_unfinished>)(?s:.*+))")
        self._compiled = compiled

    @classmethod
    def of(cls, compiled: CompiledPattern) -> RegexScanner | None:
        """`None` unless each match starts with a literal and does not depend on text outside it."""
        if compiled.leading or compiled.trailing or isinstance(compiled.first.tokens[0], Slot):
            return None
        if any(_LOOKS_BEHIND.search(segment.regex.pattern) for segment in compiled.segments):
            return None
        try:
            return cls(compiled)
        except re.error:  # The regexes of two holes give their groups the same name.
            return None

    def matches(self, markup: str) -> Sequence[PatternMatch]:
        found, rest = list(self._regex.finditer(markup)), len(markup)
        if found and found[-1]["_unfinished"] is not None:
            rest = found.pop().start()
        are_inside = self._stay_inside(found)
        if are_inside and rest == len(markup):
            return found
        scanner = SegmentScanner(self._compiled, markup)
        if are_inside:
            return [*found, *scanner.matches(rest)]
        hits: list[PatternMatch] = []
        for match in found:
            start, end = match.span()
            if not scanner.overruns(start, end):
                hits.append(match)
                continue
            hits += scanner.matches(start + 1, end)
            if hits and (reach := hits[-1].span()[1]) > end:
                return [*hits, *scanner.matches(reach)]
        return [*hits, *scanner.matches(rest)]

    def _stay_inside(self, found: list[re.Match[str]]) -> bool:
        """A quick test that no match has left its element. If it fails, each is checked."""
        if not (element := self._compiled.element):
            return True
        end_tags = element.end_tag.findall("".join(map(itemgetter(0), found)))
        return len(end_tags) == element.end_tags * len(found)


def _wildcard(slot: Slot, following: Token) -> str:
    """A lazy wildcard that only stops at the first character of what follows it."""
    following = "<" if isinstance(following, Slot) and following.regex == TAG else following
    if isinstance(following, Slot) or following == OPTIONAL_SPACE:
        text = "(?s:.*?)"
    else:
        sign = following[:2] if following[0] == "\\" else following[0]
        text = f"[^{sign}]*+(?:{sign}[^{sign}]*+){{0,{_MAX_FALSE_STARTS}}}?"
    return f"(?P<{group_name(slot)}>{text})" if slot.captures else text
