"""Reads the value of a label that is a table cell: beside it, or below it in a header row."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice, takewhile

from structominer.analysis.visibility import is_rendered
from structominer.sources.labels.marks import CELLS, Mark
from structominer.sources.labels.pieces import (
    COLONS,
    OPENS_WITH_LABEL,
    ends_in_colon,
    has_digit,
    has_text,
    is_all_emphasised,
    is_emphasised,
    opening,
    opens_with_marked_label,
    short_text,
    style_of,
)
from structominer.values.text import Element

_WIDEST_ROW = 200


def beside_or_below(mark: Mark, cell: Element) -> tuple[list[Element], bool]:
    """The cells that hold the label's values, and whether they stand below it."""
    cells = _cells(mark.parent)
    if cell not in cells:
        return [], False
    if _is_header(cells):
        below = _below(mark, cell, cells)
        is_pair = cells[:-1] == [cell] and has_digit(cells[1]) and not below
        return (cells[1:], False) if is_pair and _is_all_th(mark) else (below, True)
    if cell.tag == "td" and not _is_label(cell) and _is_first_row(mark):
        return _in_plain_first_row(mark, cell, cells)
    return _beside(mark, cell, cells), False


def heads_numbers(headings: list[Element], values: list[Element]) -> bool:
    """Whether a row of words stands above a row of figures, which cannot be labels."""
    is_aligned = len(headings) == len(values)
    return is_aligned and all(map(has_digit, values)) and not any(map(has_digit, headings))


def _cells(row: Element) -> list[Element]:
    return list(islice(filter(is_rendered, row.iterchildren(*CELLS)), _WIDEST_ROW))


def _is_label(cell: Element) -> bool:
    return cell.tag == "th" or ends_in_colon(cell) or is_all_emphasised(cell)


def _is_header(cells: list[Element]) -> bool:
    """Whether a row holds labels and no place for their values."""
    filled = [i for i, cell in enumerate(cells) if has_text(cell)]
    if not filled or len(cells) == 1:
        return bool(filled) and _is_label(cells[0])
    span = cells[filled[0] : filled[-1] + 1]
    if cells[0].getparent().getparent().tag == "thead":  # type: ignore[union-attr]
        return len(filled) > 1 and len({cell.tag for cell in span}) == 1
    if len(filled) == 1 or not all(map(_is_label, span)):
        return False
    # A value may be bold too, but it has no colon and is no `th`.
    is_uniform = len({(cell.tag, ends_in_colon(cell)) for cell in span if has_text(cell)}) == 1
    return is_uniform and not (len(span) == 2 and span[1].tag == "td" and has_digit(span[1]))


def _is_all_th(mark: Mark) -> bool:
    """Whether values are written in `th` too, so that a row of them is no header."""
    group = mark.around.above(mark.parent)
    if group is None or group.tag == "thead":
        return False
    return all(cell.tag == "th" for cell in islice(group.iter(*CELLS), _WIDEST_ROW))


def _beside(mark: Mark, cell: Element, cells: list[Element]) -> list[Element]:
    position = cells.index(cell)
    rest = cells[position + 1 :]
    if rest and short_text(rest[0], 1) in COLONS:
        rest = rest[1:]
    if not rest or ends_in_colon(rest[0]) or (cell.tag == "td" and _is_entry(rest[0], cell)):
        return []
    if cell.tag == "th":
        return list(takewhile(lambda other: other.tag == "td" and not ends_in_colon(other), rest))
    is_alike = style_of(rest[0]) == style_of(cell)
    if rest[0].tag == "th":
        return []
    if mark.has_colon:
        return rest[:1]
    has_own_class = len(rest) > 1 and cell.get("class") not in (None, rest[1].get("class"))
    if is_alike and (_is_label(rest[0]) or has_own_class) and not has_digit(rest[0]):
        return []
    if _is_label(cell):
        return rest[:1]
    # Among plain cells, every second one is a value.
    earlier = [other for other in cells[:position] if has_text(other)]
    return [] if earlier and (position % 2 or _is_label(earlier[-1])) else rest[:1]


def _is_entry(cell: Element, label: Element) -> bool:
    """Whether a cell holds a label and its value, as the label's own cell would if it had one."""
    if style_of(cell)[1:] != style_of(label)[1:]:
        return False
    is_plain_pair = ends_in_colon(label) and OPENS_WITH_LABEL.match(short_text(cell) or "")
    is_marked_pair = is_emphasised(cell) and has_text(cell) and not is_all_emphasised(cell)
    return bool(is_plain_pair and _has_pairs(label)) or (
        is_marked_pair and not has_digit(opening(cell)[-1])
    )


def _has_pairs(label: Element) -> bool:
    """Whether the row is more than one label and one value, which may have a colon of its own."""
    return (
        sum(1 for _ in islice(label.itersiblings(*CELLS), 2)) > 1 or label.getprevious() is not None
    )


def _in_plain_first_row(
    mark: Mark, cell: Element, cells: list[Element]
) -> tuple[list[Element], bool]:
    """Nothing marks the row as a header or as pairs, so what the cells hold must tell."""
    row_below = _cells(next(_rows_below(mark), cell))
    if heads_numbers(cells, row_below):
        return _below(mark, cell, cells), True
    words = [other for other in cells if short_text(other, 1) not in ("", *COLONS)]
    is_pairs = any(map(has_digit, cells)) or any(map(_is_label, cells)) or len(words) < len(cells)
    repeats = any(short_text(a) == short_text(b) for a, b in zip(cells, row_below, strict=False))
    if len(cells) < 3 or not row_below or is_pairs or repeats:
        return _beside(mark, cell, cells), False
    is_header = len(cells) % 2 or any(map(has_digit, row_below[::2]))
    return (_below(mark, cell, cells) if is_header else []), True


def _below(mark: Mark, cell: Element, cells: list[Element]) -> list[Element]:
    """The cell's column, for as long as rows keep the header's shape."""
    values: list[Element] = []
    if _spans_rows(cells):
        return values
    shape, position = _shape(cells), cells.index(cell)
    for row in _rows_below(mark):
        below = _cells(row)
        if _shape(below) != shape or _is_header(below) or _holds_label(below, position):
            break
        values.append(below[position])
        if _spans_rows(below):
            break
    return values


def _holds_label(cells: list[Element], position: int) -> bool:
    cell = cells[position]
    is_pair = len(cells) == 1 and OPENS_WITH_LABEL.match(short_text(cell) or "")
    return bool(is_pair) or opens_with_marked_label(cell)


def _shape(cells: list[Element]) -> list[str]:
    return [cell.get("colspan", "").strip() or "1" for cell in cells]


def _spans_rows(cells: list[Element]) -> bool:
    return any(cell.get("rowspan", "").strip() not in ("", "1") for cell in cells)


def _is_first_row(mark: Mark) -> bool:
    if (group := mark.around.above(mark.parent)) is None:
        return False
    is_first = next(mark.parent.itersiblings("tr", preceding=True), None) is None
    if group.tag != "tbody" or mark.around.above(group) is None:
        return is_first
    return is_first and next(group.itersiblings("thead", "tbody", preceding=True), None) is None


def _rows_below(mark: Mark) -> Iterator[Element]:
    if (group := mark.around.above(mark.parent)) is None:
        return
    yield from filter(is_rendered, mark.parent.itersiblings("tr"))
    if group.tag in ("thead", "tbody") and mark.around.above(group) is not None:
        for later in filter(is_rendered, group.itersiblings("tbody", "tr")):
            yield from filter(
                is_rendered, [later] if later.tag == "tr" else later.iterchildren("tr")
            )
