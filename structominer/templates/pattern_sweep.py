"""Finds a pattern's matches with one call of one regex, and leaves hard cases to the scanner.

Each wildcard is atomic together with the segment after it, so it never gives text back. A match
that cannot be completed takes the rest of the page, so no stretch is searched twice.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from operator import itemgetter

from structominer.templates.markup import TAG
from structominer.templates.pattern_scanner import Hit, Scanner
from structominer.templates.pattern_segments import (
    OPTIONAL_SPACE,
    Layout,
    Token,
    group_name,
    regex_of,
)
from structominer.templates.pattern_syntax import Slot

# The regex engine keeps a frame for each place where a wildcard could have ended.
_MOST_FALSE_STARTS = 2000
_LOOKS_BEHIND = re.compile(r"\(\?<[=!]")


class Sweep:
    """A whole pattern as one regex."""

    def __init__(self, layout: Layout) -> None:
        steps = "".join(
            f"(?>{_wildcard(slot, segment.tokens[0])}{regex_of(segment.tokens)})"
            for slot, segment in layout.rest
        )
        first = regex_of(layout.first.tokens)
        self._regex = re.compile(f"{first}(?:{steps}|(?P<_unfinished>)(?s:.*+))")
        self._layout = layout

    @classmethod
    def of(cls, layout: Layout) -> Sweep | None:
        """`None` unless each match starts with a literal, and owes nothing to the text around."""
        if layout.leading or layout.trailing or isinstance(layout.first.tokens[0], Slot):
            return None
        if any(_LOOKS_BEHIND.search(segment.regex.pattern) for segment in layout.segments):
            return None
        try:
            return cls(layout)
        except re.error:  # The regexes of two holes give their groups the same name.
            return None

    def matches(self, markup: str) -> Sequence[Hit]:
        found, rest = list(self._regex.finditer(markup)), len(markup)
        if found and found[-1]["_unfinished"] is not None:
            rest = found.pop().start()
        is_sound = self._stay_inside(found)
        if is_sound and rest == len(markup):
            return found
        scanner = Scanner(self._layout, markup)
        if is_sound:
            return [*found, *scanner.matches(rest)]
        hits: list[Hit] = []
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
        """Whether it is plain at once that no match has left its element."""
        if not (element := self._layout.element):
            return True
        end_tags = element.end_tag.findall("".join(map(itemgetter(0), found)))
        return len(end_tags) == element.end_tags * len(found)


def _wildcard(slot: Slot, following: Token) -> str:
    """The shortest text, in leaps from one first character of what follows to the next."""
    following = "<" if isinstance(following, Slot) and following.regex == TAG else following
    if isinstance(following, Slot) or following == OPTIONAL_SPACE:
        text = "(?s:.*?)"
    else:
        sign = following[:2] if following[0] == "\\" else following[0]
        text = f"[^{sign}]*+(?:{sign}[^{sign}]*+){{0,{_MOST_FALSE_STARTS}}}?"
    return f"(?P<{group_name(slot)}>{text})" if slot.captures else text
