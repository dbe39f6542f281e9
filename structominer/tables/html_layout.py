"""Gives a table's cells their columns, as a browser does where they span several."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TypeAlias

from structominer.errors import PageError
from structominer.tables.grid import MAX_EMPTY_CELLS, Row, Span, check_width
from structominer.values.text import Element

Covered: TypeAlias = dict[int, int]
"""For each column that a span reaches down, the last row that it covers."""

_MAX_COLSPAN = 1000
_MAX_ROWSPAN = 10**9


class SpanLayout:
    """Counts the empty cells that spans add to the tables of a page."""

    def __init__(self) -> None:
        self.empty_cells = 0

    def spread(
        self, row: Row, spanning: list[tuple[int, Element]], covered: Covered, rows_left: int
    ) -> None:
        """Put empty cells where spans lie. `spanning` has the row's own, with their indexes."""
        values = row.values
        row.placed = list(range(len(values)))
        waiting, written = sorted(covered, reverse=True), len(values)
        row.spans = spans = {}
        for at, cell in spanning:
            while waiting and waiting[-1] <= at + len(values) - written:
                self._cover(row, waiting.pop(), covered)
            column = at + len(values) - written
            span = _span(cell.get("rowspan"), cell.get("colspan"))
            if span.rows > rows_left:  # It ends with its row group at the latest.
                span = Span(rows_left, span.columns)
            if span == (1, 1):
                continue
            spans[column], end = span, column + span.columns
            self._count(span.rows * span.columns - 1)
            if span.columns > 1:
                check_width(end)
                _add_empty(row, column + 1, span.columns - 1)
            last = row.index + span.rows - 1
            for one in range(column, end):
                if waiting and waiting[-1] == one:  # Spans may overlap.
                    waiting.pop()
                if (reach := max(covered.pop(one, 0), last)) > row.index:
                    covered[one] = reach
        while waiting:
            self._cover(row, waiting.pop(), covered)

    def _cover(self, row: Row, column: int, covered: Covered) -> None:
        if (gap := column - len(row.values)) > 0:
            self._count(gap)
            _add_empty(row, column, gap)
        row.values.insert(column, "")
        row.placed.insert(column, None)  # type: ignore[union-attr]
        if covered[column] == row.index:
            del covered[column]

    def _count(self, empty_cells: int) -> None:
        self.empty_cells += empty_cells
        if self.empty_cells > MAX_EMPTY_CELLS:
            raise PageError(f"the spans add more than the limit of {MAX_EMPTY_CELLS:,} cells")


def _add_empty(row: Row, column: int, count: int) -> None:
    row.values[column:column] = [""] * count
    row.placed[column:column] = [None] * count  # type: ignore[index]


@lru_cache(maxsize=256)
def _span(rowspan: str | None, colspan: str | None) -> Span:
    return Span(_number(rowspan) or _MAX_ROWSPAN, min(_number(colspan) or 1, _MAX_COLSPAN))


def _number(written: str | None) -> int:
    digits = re.match(r"\s*\+?0*([0-9]{1,9})", written) if written else None
    return int(digits[1]) if digits else 1
