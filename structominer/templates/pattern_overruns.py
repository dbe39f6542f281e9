"""Finds overruns: matches of a pattern that start in one record and end in the next.

An overrun contains a second match, with the same end and other captures. So does every match of a
pattern whose start is repeated within a record, such as `<td>`. Such a match is accepted only if
one element wraps both starts.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from structominer.templates.markup import element_ends
from structominer.templates.pattern_compiler import CompiledPattern
from structominer.templates.pattern_search import PatternMatch, SegmentScanner

_PART_OF_A_RECORD = re.compile(
    r"(?i)<t[dh]\b|<(?:a|b|dd|div|em|font|i|p|span|strong)\b(?!.*class=)"
)
_CONTAINER = re.compile(
    r"""(?i)<(?:(article|li|tr)(?=[\s>])
             | (div|section|dl|table|p)(?=[\s>])(?:[^<>]*?\sclass=["']?([\w-]*+))?)""",
    re.VERBOSE,
)
_START_TAG = re.compile(
    r"(?i)<(?!(?:area|br|col|embed|hr|img|input|link|meta|source|wbr)\b)(\w[\w-]*+)"
)
_OPTIONAL_END_TAG = frozenset({"dd", "dt", "li", "option", "p", "td", "th", "tr"})
_ENOUGH_MATCHES = 3
"""With fewer matches, a repeated start is only accepted if it is a common inline tag or a cell."""


def overruns(compiled: CompiledPattern, hits: Sequence[PatternMatch]) -> list[PatternMatch]:
    """The overruns among the matches, which are all in one markup."""
    if not hits or compiled.leading or compiled.element:
        return []
    markup, opens = hits[0].string, compiled.first.regex
    if not (holding := [h for h in hits for a, b in [h.span()] if opens.search(markup, a + 1, b)]):
        return []
    scanner = SegmentScanner(compiled, markup)
    inner = {hit: at for hit in holding if (at := _inner_start(hit, opens, scanner)) is not None}
    if len(inner) < len(hits):
        return list(inner)
    opening = opens.match(markup, hits[0].span()[0])
    if len(hits) < _ENOUGH_MATCHES and not (opening and _PART_OF_A_RECORD.match(opening[0])):
        return list(inner)
    previous_ends = [0, *(hit.span()[1] for hit in hits[:-1])]
    neighbours = list(zip(hits, previous_ends, strict=True))
    if not all(_has_wrapper(hit, inner[hit], before) for hit, before in neighbours):
        return list(hits)
    return [hit for hit, before in neighbours if _enters_next_container(hit, inner[hit], before)]


def _has_wrapper(hit: PatternMatch, inner: int, before: int) -> bool:
    """Whether an element that opens after the previous match holds both of the hit's starts."""
    markup, (start, end) = hit.string, hit.span()
    tags = [tag for tag in _START_TAG.finditer(markup, before, end) if tag.start() <= inner]
    last_opened = {tag[1].lower(): tag.start() for tag in tags}
    ends_of = cache(lambda name: element_ends(markup, name, before, end))
    for name, at in ((tag[1].lower(), tag.start()) for tag in tags if tag.start() <= start):
        # A later <li> or <p> closes an earlier one that has no end tag.
        is_closed = name in _OPTIONAL_END_TAG and last_opened[name] > at
        if ends_of(name).get(at, at if is_closed else end) > inner:
            return True
    return False


def _inner_start(hit: PatternMatch, opens: re.Pattern[str], scanner: SegmentScanner) -> int | None:
    """Where the last match starts that has the hit's end, but not its captures."""
    (start, end), found = hit.span(), None
    openings = opens.finditer(hit.string, start, end)
    next(openings, None)
    for opening in openings:
        spans = scanner.follow(opening)
        if spans is None or spans.pop(0)[1] != end:
            break
        if any(span != hit.span(group) for group, span in spans.items()):
            found = opening.start()
    return found


def _enters_next_container(hit: PatternMatch, inner: int, before: int) -> bool:
    """Whether the hit leaves a container for another of its kind, which holds the inner match."""
    markup, (start, end) = hit.string, hit.span()
    stop = markup.find(">", inner, end) + 1 or inner
    tags = [tag for tag in _CONTAINER.finditer(markup, before, stop) if tag.start() <= inner]
    left = {tag.groups(): tag.start() for tag in tags if tag.start() <= start}
    entered = {tag.groups(): tag.start() for tag in tags if tag.start() > start}
    ends_of = cache(lambda name: element_ends(markup, name, before, end))
    for kind in left.keys() & entered.keys():
        ends = ends_of(kind[0] or kind[1])
        is_left = ends.get(left[kind], end) > start and (kind[0] or left[kind] in ends)
        if is_left and ends.get(entered[kind], end) >= end:
            return True
    return False
