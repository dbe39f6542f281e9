"""Finds the elements that may hold a date, and splits the text around them into lines.

`plan` tells the pruner what these functions read, so the two change together.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from structominer.analysis.visibility import hides_itself
from structominer.pruning.sets import ELEMENTS, ROOT, ElementSet, Sets
from structominer.pruning.text_search import required_texts
from structominer.values.tags import BLOCK_TAGS, UNRENDERED_TAGS
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.pruning.planner import Planner

LONGEST_PART = 20
"""A text this short may be a part of a date, whose rest is in the elements around it."""

_STAMP_ATTRIBUTES = frozenset(
    """datetime data-datetime data-date data-time data-timestamp data-utime data-seconds data-iso
    data-published data-published-at data-publish-date data-publish-time data-pubdate
    data-created""".split()  # noqa: SIM905
)
_TELLING_ATTRIBUTES = _STAMP_ATTRIBUTES | {"content", "title", "value"}
_YEAR = (
    "19[0-9][0-9]|20[0-9][0-9]|25[4-9][0-9]|[0-9]年|٢٠|۲۰|२०|২০|２０|/[23][0-9]/[0-9][0-9]"
    "|[0-9][./-] [01][0-9][./-] [0-9][0-9]|[0-9][./-] [0-9][./-] [0-9][0-9]"
    "|[0-9] [A-Z][a-z][a-z] [0-9][0-9]|[0-9]-[A-Z][a-z][a-z]-[0-9][0-9]"
)
"""A year, or a date with a two-digit year, in a form that the pruner can search for in one pass.

Each space in it is optional, as it is for the pruner.
"""
_NOT_TEXT = (UNRENDERED_TAGS - {"noscript"}) | {"title", "textarea", "code", "option", "head"}
_INLINE_DEPTH = 4
_LONGEST_TOOLTIP = 50

find_year = re.compile(f"(?=[/0-9٢۲२২２])(?:{_YEAR.replace(' ', ' ?')})").search
_find_digit = re.compile("[0-9٢۲२২２]").search
_find_day_number = re.compile(r"\d(?<!\d\d)\d?(?!\d)").search


class LinePiece(NamedTuple):
    """A text or a stamp, and the element that holds it."""

    holder: Element
    text: str
    is_stamp: bool = False


class TextLine(NamedTuple):
    after: Element
    """The element that ended the line before, or else the block that this line starts."""
    pieces: list[LinePiece]

    @property
    def text(self) -> str:
        return " ".join([piece.text for piece in self.pieces if not piece.is_stamp])


def plan(planner: Planner) -> ElementSet:
    """Keep what `find_holders`, `block_of` and `lines_before` read. Gives the holders."""
    sets = planner.sets
    readable = sets.difference(ELEMENTS, named(sets, _NOT_TEXT))
    inline = sets.difference(readable, named(sets, BLOCK_TAGS))
    holders = sets.union(
        sets.with_text(readable, required_texts(_YEAR), own=True),
        *(sets.with_attribute(ELEMENTS, name) for name in sorted(_STAMP_ATTRIBUTES)),
        *(sets.with_attribute(ELEMENTS, name, ("date",)) for name in ("itemprop", "property")),
        sets.with_attribute(ELEMENTS, "title", ("19", "20")),
        sets.with_attribute(sets.named("input"), "name", ("publi",)),
    )
    holders = blocks = sets.along("descendant-or-self", sets.named("body"), holders)
    for _ in range(_INLINE_DEPTH):
        blocks = sets.union(blocks, sets.along("parent", sets.intersection(blocks, inline)))
    before = sets.along("preceding-sibling", blocks, limit=2)
    read = sets.intersection(sets.union(blocks, before, sets.along("child", blocks)), readable)
    for _ in range(_INLINE_DEPTH):
        read = sets.union(read, sets.along("child", read, inline))
    planner.keep.texts.add(sets.difference(read, ROOT))
    planner.keep.shells.add(before)
    return holders


def named(sets: Sets, tags: Iterable[str]) -> ElementSet:
    return sets.union(*map(sets.named, sorted(tags)))


def find_holders(nodes: Iterable[Element]) -> Iterator[tuple[Element, Element, str]]:
    """Each stamp or text that may be a date: its element, the node that has it, and the text."""
    for node in nodes:
        if not _TELLING_ATTRIBUTES.isdisjoint(node.keys()) and (stamp := _stamp_of(node)):
            yield node, node, stamp
        text = node.text
        if text and _find_digit(text) and _may_be_date(node, text):
            yield node, node, text
        text = node.tail
        if text and _find_digit(text):
            parent = node.getparent()
            if parent is not None and _may_be_date(parent, text):
                yield parent, node, text


def _may_be_date(holder: Element, text: str) -> bool:
    """Whether a text has a year with a day's number near it, or is little more than a year."""
    year = find_year(text)
    if year is None or not isinstance(holder.tag, str) or holder.tag in _NOT_TEXT:
        return False
    if len(text.strip()) < LONGEST_PART:
        return True
    while year and not _find_day_number(text, max(year.start() - 30, 0), year.end() + 20):
        year = find_year(text, year.end())
    return year is not None


def _stamp_of(element: Element) -> str | None:
    get = element.get
    for name, value in element.items():
        if value and name in _STAMP_ATTRIBUTES:
            return get("datetime") or value
    key = get("itemprop") or ("" if element.tag == "meta" else get("property", ""))
    if "date" in key.lower():
        return get("content") or get("title")
    if element.tag == "input":
        return get("value") if "publi" in get("name", "").lower() else None
    title = get("title", "")
    is_dated = len(title) <= _LONGEST_TOOLTIP and ("19" in title or "20" in title)
    return title if is_dated and element.tag != "img" and find_year(title) else None


def block_of(holder: Element) -> Element:
    """The element whose lines hold the holder's text."""
    for _ in range(_INLINE_DEPTH):
        parent = holder.getparent()
        if parent is None or _is_block(holder) or parent.tag in _NOT_TEXT:
            break
        holder = parent
    return holder


def _is_block(element: Element) -> bool:
    """A hidden element is read too, on its own line: themes hide dates meant for programs."""
    return element.tag in BLOCK_TAGS or hides_itself(element)


def lines_of(block: Element) -> list[TextLine]:
    """The lines of a block, without those of the blocks inside it."""
    lines = [TextLine(block, [])]

    def read(element: Element, depth: int) -> None:
        if not _TELLING_ATTRIBUTES.isdisjoint(element.keys()) and (stamp := _stamp_of(element)):
            lines[-1].pieces.append(LinePiece(element, stamp, True))
        if element.tag in _NOT_TEXT:
            return
        if (text := element.text) and not text.isspace():
            lines[-1].pieces.append(LinePiece(element, text))
        for child in element:
            if isinstance(child.tag, str):
                if _is_block(child):
                    lines.append(TextLine(child, []))
                elif depth < _INLINE_DEPTH and child.tag not in _NOT_TEXT:
                    read(child, depth + 1)
            if (text := child.tail) and not text.isspace():
                lines[-1].pieces.append(LinePiece(element, text))

    read(block, 0)
    return [line for line in lines if line.pieces]


def lines_before(block: Element, lines: list[TextLine], index: int) -> Iterator[TextLine]:
    """Up to two lines that come right before one of a block's lines, nearest first."""
    after = lines[index].after
    if after.tag == "br":
        yield from reversed(lines[max(index - 2, 0) : index])
        return
    if after is block:
        others = list(islice(block.itersiblings("*", preceding=True), 2))
    else:
        others = [after] if after.getparent() is block else []
    for other in others:
        if other.tag not in _NOT_TEXT:
            yield from lines_of(other)[-1:]
