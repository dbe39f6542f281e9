"""Finds a pattern's records with one call of one regex, and leaves hard cases to the scanner.

Each wildcard is atomic together with the segment after it, so it never gives text back. A match
that cannot be completed takes the rest of the page, so no stretch is searched twice.
"""

from __future__ import annotations

import re
from typing import Any

from structominer.templates.markup import TAG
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

    def __init__(self, layout: Layout, slots: list[Slot]) -> None:
        steps = "".join(
            f"(?>{_wildcard(slot, segment.tokens[0])}{regex_of(segment.tokens)})"
            for slot, segment in layout.rest
        )
        first = regex_of(layout.first.tokens)
        self._regex = re.compile(f"({first}(?:{steps}|(?P<_unfinished>)(?s:.*+)))")
        self._slots = slots
        self._groups = [self._regex.groupindex[group_name(slot)] for slot in slots]
        self._end_tag = layout.element and f"</{layout.element.lower()}"
        literals = (
            t if isinstance(t, str) else "{}" for one in layout.segments for t in one.tokens
        )
        self._end_tags = "".join(literals).replace("\\", "").lower().count(self._end_tag or "</")

    @classmethod
    def of(cls, layout: Layout, slots: list[Slot]) -> Sweep | None:
        """`None` unless each match starts with a literal, and owes nothing to the text around."""
        if layout.leading or layout.trailing or isinstance(layout.first.tokens[0], Slot):
            return None
        if any(_LOOKS_BEHIND.search(segment.regex.pattern) for segment in layout.segments):
            return None
        try:
            return cls(layout, slots)
        except re.error:  # The regexes of two holes give their groups the same name.
            return None

    def run(self, html: str) -> tuple[list[dict[str, Any]], str]:
        """The first records, and the markup after them in which there may be more."""
        pieces = self._regex.split(html)
        stride, rest = self._regex.groups + 1, ""
        if len(pieces) > 1 and pieces[-2] is not None:
            rest = pieces[-stride]
            del pieces[-stride:]
        matches = pieces[1::stride]
        # Only with more end tags than the pattern's own can a match have left its element.
        if self._end_tag and (
            "".join(matches).lower().count(self._end_tag) != self._end_tags * len(matches)
        ):
            return [], html
        columns = [_tidy(pieces[group::stride]) for group in self._groups]
        return self._records(columns, len(matches)), rest

    def _records(self, columns: list[list[str]], count: int) -> list[dict[str, Any]]:
        records: list[dict[str, Any]] = [{} for _ in range(count)]
        if any(slot.pipes for slot in self._slots):
            for record, row in zip(records, zip(*columns, strict=True), strict=True):
                for slot, value in zip(self._slots, row, strict=True):
                    slot.add_to(record, value)
            return records
        for slot, column in zip(self._slots, columns, strict=True):
            name = str(slot.name)
            for record, value in zip(records, column, strict=True):
                record[name] = value
        return records


def _wildcard(slot: Slot, following: Token) -> str:
    """The shortest text, in leaps from one first character of what follows to the next."""
    following = "<" if isinstance(following, Slot) and following.regex == TAG else following
    if isinstance(following, Slot) or following == OPTIONAL_SPACE:
        text = "(?s:.*?)"
    else:
        sign = following[:2] if following[0] == "\\" else following[0]
        text = f"[^{sign}]*+(?:{sign}[^{sign}]*+){{0,{_MOST_FALSE_STARTS}}}?"
    return f"(?P<{group_name(slot)}>{text})" if slot.captures else text


def _tidy(column: list[str]) -> list[str]:
    """The captures, trimmed and with their whitespace collapsed. Mostly they are already."""
    joined = " ".join(["", *column, ""])
    if "  " not in joined and joined.isprintable():
        return column
    return [" ".join(text.split()) for text in column]
