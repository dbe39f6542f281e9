"""Two edits, at the scanner's marks, that save most irregular pages from being parsed twice."""

from __future__ import annotations

import re
import struct
from bisect import bisect_left
from collections import defaultdict
from typing import NamedTuple

from structominer.errors import PageError
from structominer.pruning._scanner import lib

# `$RC("B:0", "S:0")` and `$RR("B:0", "S:0", styles)` put a segment in place of a boundary's
# fallback, and `$RS("S:1", "P:1")` fills in a part of another segment.
_CALL = re.compile(rb"""\$R([CRS])\(["']([^"']++)["'],\s*+["']([^"']++)["']""")
_BOUNDARY_COMMENT = re.compile(rb"<!--(/?)\$[?!~]?-->")
_TAG_NAME = re.compile(rb"<([A-Za-z]++)")


class EditMark(NamedTuple):
    """See `struct mark` in the scanner's `api.h`."""

    kind: int
    outer: slice
    inner: slice
    detail: slice


def read_marks(packed: bytes) -> list[EditMark]:
    return [
        EditMark(kind, slice(*bounds[:2]), slice(*bounds[2:4]), slice(*bounds[4:]))
        for kind, *bounds in struct.iter_unpack("7I", packed)
    ]


def split_formatting(markup: bytes, marks: list[EditMark]) -> bytes:
    """Makes `<a>1</a><div><a>2</a>3</div>` of `<a>1<div>2</a>3</div>`, as a browser does."""
    around: defaultdict[tuple[int, int], list[bytes]] = defaultdict(list)
    for mark in marks:  # Innermost first, where several end in one block.
        around[mark.outer.start, mark.outer.stop].append(markup[mark.detail])
    page, at = memoryview(markup), 0
    pieces: list[bytes | memoryview] = []
    for (start, stop), tags in sorted(around.items()):
        end_tags = (b"</%b>" % _TAG_NAME.findall(tag)[0] for tag in tags)
        pieces += page[at:start], *end_tags, page[start:stop], *reversed(tags)
        at = stop
    return b"".join([*pieces, page[at:]])


class _Replacement(NamedTuple):
    start: int
    stop: int
    content: slice
    """What takes the place of the markup between the two."""
    has_fallback: bool = False


def place_segments(markup: bytes, marks: list[EditMark]) -> bytes:
    """Moves the segments that React streams into hidden elements to where its scripts put them."""
    edits = sorted(_replacements(markup, marks), key=lambda edit: edit.start)
    starts = [edit.start for edit in edits]
    page, pieces = memoryview(markup), []
    waiting = [(0, len(markup))]
    while waiting:
        at, stop = waiting.pop()
        index = bisect_left(starts, at)
        if index == len(edits) or starts[index] >= stop:
            pieces.append(page[at:stop])
            continue
        edit = edits[index]
        pieces.append(page[at : edit.start])
        resume = _fallback_end(markup, edit.stop, stop) if edit.has_fallback else edit.stop
        waiting += (resume, stop), (edit.content.start, edit.content.stop)
    return b"".join(pieces)


def _replacements(markup: bytes, marks: list[EditMark]) -> list[_Replacement]:
    by_id = {(mark.kind, markup[mark.detail]): mark for mark in reversed(marks)}
    edits = []
    for script in (mark for mark in marks if mark.kind == lib.MARK_SCRIPT):
        for call, *ids in _CALL.findall(markup[script.inner]):
            placeholder_id, segment_id = reversed(ids) if call == b"S" else ids
            placeholder = by_id.pop((lib.MARK_PLACEHOLDER, placeholder_id), None)
            segment = by_id.pop((lib.MARK_SEGMENT, segment_id), None)
            if placeholder and segment and placeholder.outer.stop <= segment.outer.start:
                place, hidden = placeholder.outer, segment.outer
                has_fallback = markup.endswith(b"<!--$?-->", 0, place.start) and call != b"S"
                edits.append(_Replacement(place.start, place.stop, segment.inner, has_fallback))
                edits.append(_Replacement(hidden.start, hidden.stop, slice(0, 0)))
    return edits


def _fallback_end(markup: bytes, start: int, stop: int) -> int:
    """Where the comment stands that ends the boundary. Boundaries nest."""
    depth = 0
    for comment in _BOUNDARY_COMMENT.finditer(markup, start, stop):
        depth += -1 if comment[1] else 1
        if depth < 0:
            return comment.start()
    raise PageError("the page is damaged: the fallback of a streamed React segment has no end")
