"""Pairs in a table: a value is beside its label, or below it if the label's row is a header."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from itertools import islice, takewhile

from structominer.analysis.pairs.blocks import Blocks
from structominer.analysis.pairs.items import CELLS, COLONS, BlockItem
from structominer.analysis.visibility import is_rendered
from structominer.values.text import Element


class CellRow:
    """The cells of one row."""

    def __init__(self, element: Element, blocks: Blocks) -> None:
        self._element = element
        self._blocks = blocks
        self.cells = [blocks.item(c) for c in element.iterchildren(*CELLS) if is_rendered(c)]
        self._index = {cell: at for at, cell in enumerate(self.cells)}

    def values_of(self, label: BlockItem, has_colon: bool) -> tuple[list[BlockItem], bool]:
        """The cells that hold a label's values, and whether they stand below it."""
        cells, at = self.cells, self._index[label]
        if self._is_header:
            below = self._column(at)
            is_pair = len(cells) == 2 and not at and cells[1].has_digit and not below
            return (cells[1:], False) if is_pair and self._is_in_table_of_th() else (below, True)
        if not _is_label(label) and (is_header := self._is_plain_header) is not False:
            return self._column(at) if is_header else [], True
        return self._beside(at, has_colon), False

    @cached_property
    def _is_header(self) -> bool:
        """Whether the row holds only labels, so that their values are below."""
        cells = self.cells
        filled = [at for at, cell in enumerate(cells) if cell.text]
        if len(filled) < 2:
            return bool(filled) and len(cells) == 1 and _is_label(cells[0])
        span = cells[filled[0] : filled[-1] + 1]
        if (group := self._element.getparent()) is not None and group.tag == "thead":
            return len({cell.tag for cell in span}) == 1
        # A value may be bold too, but it has no colon and is no `th`.
        is_uniform = len({(cell.tag, cell.ends_in_colon) for cell in span if cell.text}) == 1
        is_bold_figure = len(span) == 2 and span[1].tag == "td" and span[1].has_digit
        return is_uniform and all(map(_is_label, span)) and not is_bold_figure

    @cached_property
    def _is_plain_header(self) -> bool | None:
        """Whether a first row of plain cells is a header, by its content. `None` if in doubt."""
        cells = self.cells
        if any(cell.has_digit for cell in cells) or not self._is_first():
            return False
        below = next((row.cells for row in self._rows_below()), [])
        if len(below) == len(cells) and all(cell.has_digit for cell in below):
            return True
        is_pairs = any(_is_label(cell) or cell.text in ("", *COLONS) for cell in cells)
        repeats = any(one.text == other.text for one, other in zip(cells, below, strict=False))
        if len(cells) < 3 or not below or is_pairs or repeats:
            return False
        return True if len(cells) % 2 or any(cell.has_digit for cell in below[::2]) else None

    def _beside(self, at: int, has_colon: bool) -> list[BlockItem]:
        cells, label = self.cells, self.cells[at]
        start = at + 1 + any(cell.text in COLONS for cell in cells[at + 1 : at + 2])
        if start == len(cells) or (value := cells[start]).ends_in_colon or value.tag == "th":
            return []
        if label.tag == "th":
            rest = map(cells.__getitem__, range(start, len(cells)))
            return list(takewhile(lambda cell: cell.tag == "td" and not cell.ends_in_colon, rest))
        # The next cell may be a pair of its own, and this label has no value.
        is_pair = value.is_pair and (value.is_emphasised or (has_colon and len(cells) > 2))
        if is_pair and value.style[1:] == label.style[1:] and not value.is_figure:
            return []
        if has_colon:
            return [value]
        has_own_class = any(
            label.classes not in ("", c.classes) for c in cells[start + 1 : start + 2]
        )
        is_next_label = _is_label(value) or has_own_class
        if value.style == label.style and is_next_label and not value.has_digit:
            return []
        # Among plain cells, every second one is a value.
        earlier = next((cells[i] for i in range(at - 1, -1, -1) if cells[i].text), None)
        is_value = earlier and not _is_label(label) and (at % 2 or _is_label(earlier))
        return [] if is_value else [value]

    def _column(self, at: int) -> list[BlockItem]:
        def is_value(cell: BlockItem) -> bool:
            return not (cell.opens_with_label or (len(self.cells) == 1 and cell.is_pair))

        return list(takewhile(is_value, (row.cells[at] for row in self._body)))

    @cached_property
    def _body(self) -> list[CellRow]:
        """The rows below a header, for as long as their cells line up with its own."""
        rows = [self]
        for row in self._rows_below():
            if rows[-1]._spans_rows() or row._widths != self._widths or row._is_header:
                break
            rows.append(row)
        return rows[1:]

    @cached_property
    def _widths(self) -> list[str]:
        return [cell.element.get("colspan", "").strip() or "1" for cell in self.cells]

    def _spans_rows(self) -> bool:
        return any(cell.element.get("rowspan", "").strip() not in ("", "1") for cell in self.cells)

    def _is_in_table_of_th(self) -> bool:
        """Whether values are written in `th` too, as the rows next to this one show."""
        group = self._blocks.parent(self._element)
        if group is None or group.tag == "thead":
            return False
        sides = (self._element.itersiblings("tr", preceding=back) for back in (True, False))
        return all(row.find("td") is None for side in sides for row in islice(side, 1))

    def _is_first(self) -> bool:
        group = self._blocks.parent(self._element)
        if group is None or _has_before(self._element, "tr"):
            return False
        is_body = group.tag == "tbody" and self._blocks.parent(group) is not None
        return not (is_body and _has_before(group, "thead", "tbody"))

    def _rows_below(self) -> Iterator[CellRow]:
        if (group := self._blocks.parent(self._element)) is None:
            return
        for row in filter(is_rendered, self._element.itersiblings("tr")):
            yield self._blocks.shared(CellRow, row)
        if group.tag in ("thead", "tbody") and self._blocks.parent(group) is not None:
            for later in filter(is_rendered, group.itersiblings("tbody", "tr")):
                rows = [later] if later.tag == "tr" else later.iterchildren("tr")
                yield from (self._blocks.shared(CellRow, row) for row in rows if is_rendered(row))


def _is_label(cell: BlockItem) -> bool:
    return cell.tag == "th" or cell.ends_in_colon or cell.is_all_emphasised


def _has_before(element: Element, *tags: str) -> bool:
    return next(element.itersiblings(*tags, preceding=True), None) is not None
