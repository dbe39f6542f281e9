"""Decides what, of all that follows a label, is its value."""

from __future__ import annotations

import enum
import re
from itertools import islice, takewhile
from typing import NamedTuple

from structominer.analysis.visibility import is_rendered
from structominer.errors import ConversionError
from structominer.sources.labels.cells import beside_or_below, heads_numbers
from structominer.sources.labels.excerpts import excerpt
from structominer.sources.labels.forms import asks_for_input
from structominer.sources.labels.lines import Lines, shows
from structominer.sources.labels.marks import CELLS, Mark, line_before
from structominer.sources.labels.pieces import (
    COLONS,
    OPENS_WITH_LABEL,
    has_digit,
    has_text,
    is_all_emphasised,
    is_block,
    is_emphasised,
    opening,
    opens_with_marked_label,
    pieces_after,
    pieces_before,
    pieces_of,
    short_text,
    style_of,
)
from structominer.values.text import Element

_NEARBY = 100
_HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})
_LANDMARKS = frozenset({"header", "footer", "nav", "aside", "main"})
_BRACKETED = re.compile(r"\([^()\d]*\):?|\[[^\]]*\]:?")
_FIGURE = re.compile(r"[^\w\s]?\s?\d")
_NAMING_CLASS = re.compile(r"name|title", re.IGNORECASE)


class Strength(enum.IntEnum):
    """How surely the text is a label, and not a menu entry or a word in a sentence."""

    PLAIN = 1
    MARKED = 2
    CERTAIN = 3


class Reading(NamedTuple):
    strength: Strength
    values: list[Element]
    """Empty if the page leaves the value out."""
    doubt: ConversionError | None = None
    """Why the value cannot be told, though there is one."""


def read_mark(mark: Mark) -> Reading | None:
    """The label's values, or `None` if the text is no label here."""
    try:
        return _read(mark)
    except ConversionError as doubt:
        return Reading(Strength.CERTAIN, [], doubt) if mark.has_colon else None


def _read(mark: Mark) -> Reading | None:
    label = mark.element
    reading: Reading | None
    if label is not None and label.tag in CELLS:
        reading = _read_cell(mark, label)
    elif label is not None and label.tag == "dt":
        reading = Reading(Strength.CERTAIN, _definitions(mark, label))
    elif mark.has_colon:
        reading = Reading(Strength.CERTAIN, _following(mark))
    elif (reading := _read_without_colon(mark)) is None:
        return None
    return None if reading.values and asks_for_input(label, reading.values[0]) else reading


def _read_cell(mark: Mark, cell: Element) -> Reading:
    values, are_below = beside_or_below(mark, cell)
    if not are_below and (values or cell.tag == "th" or mark.has_colon):
        return Reading(Strength.CERTAIN, values)
    return Reading(Strength.MARKED if values else Strength.PLAIN, values)


def _read_without_colon(mark: Mark) -> Reading | None:
    label, parent = mark.element, mark.parent
    if parent.tag in ("th", "dt") or next(parent.iterancestors("dt"), None) is not None:
        return None  # It is a part of a longer label.
    if label is None:
        values = _following(mark)
    elif figure := _figure_above(label):
        return Reading(Strength.PLAIN, figure)
    elif _can_be_label(label):
        values = _among_alike(mark, label) or _following(mark)
    else:
        return None
    if any(map(_is_remark, values)):
        return None
    is_marked = label is not None and is_emphasised(label)
    return Reading(Strength.MARKED if is_marked else Strength.PLAIN, values)


def _is_remark(value: Element) -> bool:
    """Whether it is a unit in brackets, a footnote mark or a button."""
    is_bracketed = _BRACKETED.fullmatch(short_text(value) or "") is not None
    return is_bracketed or any(inner.tag in ("sup", "button") for inner in opening(value))


def _figure_above(caption: Element) -> list[Element]:
    """The figure in a box that holds it and its caption alone."""
    before = list(islice(filter(has_text, pieces_before(caption)), 2))
    if len(before) != 1 or any(
        not isinstance(p, str) or has_text(p) for p in pieces_after(caption)
    ):
        return []
    figure = before[0]
    is_figure = _FIGURE.match(short_text(figure, 30) or "")
    return [figure] if is_figure and not isinstance(figure, str) else []


def _definitions(mark: Mark, term: Element) -> list[Element]:
    # libxml2 nests each `dt` or `dd` in the one before it, unless that was closed.
    while (parent := mark.around.above(term)) is not None and parent.tag == "dt":
        term = parent
    definitions = []
    for outer in filter(is_rendered, term.itersiblings()):
        if outer.tag != "dd":
            break
        while len(outer) and (inner := outer.find("dd")) is not None:
            own = takewhile(
                lambda piece: isinstance(piece, str) or piece.tag != "dd", pieces_of(outer)
            )
            definitions.append(excerpt(list(own), outer, mark.around.origins))
            outer = inner
        definitions.append(outer)
    return definitions


def _can_be_label(element: Element) -> bool:
    """For an element with no colon: whether it is neither a link nor part of a sentence."""
    if any(inner.tag == "a" for inner in opening(element)) and not is_emphasised(element):
        return False
    line = [] if is_block(element) else line_before(pieces_before(element))
    return not line or (not isinstance(line[-1], str) and style_of(line[-1]) == style_of(element))


def _following(mark: Mark) -> list[Element]:
    lines = Lines(mark)
    if value := lines.read():
        if len(value) == 1 and not isinstance(value[0], str):
            return [value[0]]
        return [excerpt(value, mark.parent, mark.around.origins)]
    block = lines.block
    if block is not None and short_text(block, 1) in COLONS:
        block = next(iter(_siblings_after(block)), None)
    if block is None or not shows([block]) or _is_next_entry(mark, block):
        return []
    return [block]


def _is_next_entry(mark: Mark, block: Element) -> bool:
    """Whether the block after a label starts the next entry, and so holds no value of this one."""
    label = mark.element
    if block.tag in _LANDMARKS:
        return True
    if opens_with_marked_label(block) or any(e.tag in ("dt", "th") for e in opening(block)):
        return True
    if label is None:
        return _is_pair(block) or block.tag in _HEADINGS
    if block.tag in _HEADINGS and not has_digit(block):
        return label.tag not in _HEADINGS or str(block.tag) <= str(label.tag)
    style, other = style_of(label), style_of(block)
    if other == style and (not mark.has_colon or (is_emphasised(block) and not has_digit(block))):
        return True
    is_distinct = is_emphasised(label) or any(name for _, name in style)
    if len(style) > 1 and other[1:] == style[1:] and is_distinct and _has_two_parts(block):
        return True
    if block.tag == label.tag and (block.tag == "li" or other[0] == style[0]):
        return _is_one_of_entries(label, block)
    return not mark.has_colon and _values_come_first(label, block)


def _is_one_of_entries(label: Element, block: Element) -> bool:
    """Whether elements like these each hold a whole entry, and not half of one."""
    peers = [e for e in (*_siblings_before(label), *_siblings_after(label)) if e.tag == label.tag]
    is_list = label.tag == "li" and len(peers) > 1 and label.get("class") == block.get("class")
    return is_list or any(map(_is_pair, peers))


def _is_pair(element: Element) -> bool:
    """Whether the element holds both a label and a value."""
    text = short_text(element)
    if text is not None and OPENS_WITH_LABEL.match(text) and not text.endswith(COLONS):
        return True
    return is_emphasised(element) and has_text(element) and not is_all_emphasised(element)


def _has_two_parts(element: Element) -> bool:
    text = short_text(element)
    return text is None or text != short_text(opening(element)[-1])


def _values_come_first(label: Element, block: Element) -> bool:
    """Whether each caption follows its figure, so that the next block is the next caption's."""
    before, after = _siblings_before(label), _siblings_after(label)
    return (
        bool(before)
        and style_of(before[-1]) == style_of(block)
        and style_of(after[-1]) == style_of(label)
    )


def _among_alike(mark: Mark, label: Element) -> list[Element]:
    """The value of a label whose neighbours look just like it, as in a grid."""

    def is_alike(other: Element) -> bool:
        return (other.tag, other.get("class")) == (label.tag, label.get("class"))

    before, after = _siblings_before(label), _siblings_after(label)
    earlier, later = list(takewhile(is_alike, before)), list(takewhile(is_alike, after))
    row = [*reversed(earlier), label, *later]
    if len(row) < 2 or has_text(label.tail or ""):
        return []
    is_whole_row = len(row) == len(before) + 1 + len(after)
    if is_whole_row and (below := _row_below(mark, row)):
        return [below[len(earlier)]]
    is_distinct = is_emphasised(label) or _NAMING_CLASS.search(label.get("class", ""))
    if is_distinct or (label.get("class") and not is_whole_row) or len(earlier) % 2 or len(row) % 2:
        return []
    is_pairs = len(row) == 2 or label.tag != "li"
    is_entry = _is_pair(later[0]) or opens_with_marked_label(later[0])
    has_parts = len(opening(label)) > 1 and _has_two_parts(later[0])
    return later[:1] if is_pairs and not is_entry and not has_parts else []


def _row_below(mark: Mark, row: list[Element]) -> list[Element]:
    """The next row of a grid, if this one is its header."""
    if any(map(has_digit, row)) or mark.around.above(mark.parent) is None:
        return []
    next_row = next((p for p in pieces_after(mark.parent) if not isinstance(p, str)), None)
    if next_row is None or next_row.tag != mark.parent.tag:
        return []
    below = [piece for piece in islice(pieces_of(next_row), _NEARBY) if not isinstance(piece, str)]
    is_marked = all(map(is_all_emphasised, row)) and not any(map(is_emphasised, below))
    return below if heads_numbers(row, below) or (is_marked and len(below) == len(row)) else []


def _siblings_before(element: Element) -> list[Element]:
    return [p for p in islice(pieces_before(element), _NEARBY) if not isinstance(p, str)]


def _siblings_after(element: Element) -> list[Element]:
    return [p for p in islice(pieces_after(element), _NEARBY) if not isinstance(p, str)]
