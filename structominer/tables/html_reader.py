"""Reads the tables of a page, laid out as a browser lays them out."""

from __future__ import annotations

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import cast

from structominer.errors import PageError
from structominer.page import Page, PageInput, load_page
from structominer.tables.files import name_of
from structominer.tables.grid import MAX_EMPTY_CELLS, Container, Row, Span, Table, check_width
from structominer.tables.html_parts import RowGroup, row_groups
from structominer.tables.html_plain import plain_row_groups
from structominer.tables.stream import EventStream
from structominer.values.text import Element, is_hidden, visible_text

MAX_NESTING = 32

_MAX_COLSPAN = 1000
_LEADING_DIGITS = re.compile(r"\s*\+?0*([0-9]{1,9})")


def parse_html(
    source: PageInput,
    name: str | None = None,
    *,
    url: str | None = None,
    encoding: str | None = None,
) -> EventStream:
    """The events of every table on a page: markup, a path, or anything that a Document takes.

    A table is named by its caption or else its `id`. Hidden tables count only if none is visible.
    """
    if isinstance(source, str) and "<" not in source and source.strip():
        source = Path(source)
    name = name or (None if isinstance(source, str) else name_of(source))
    page = load_page(source, url, encoding, "html")
    return EventStream([Container(name, _tables(page))])


def _tables(page: Page) -> Iterator[Table]:
    elements = list(page.root.iter("table"))
    layout = Layout()
    for element in [one for one in elements if not is_hidden(one)] or elements:
        if sum(1 for _ in element.iterancestors("table")) >= MAX_NESTING:
            raise PageError(f"tables are nested more than {MAX_NESTING} deep; use a TableField")
        yield read_table(element, page, layout)


def read_table(element: Element, page: Page, layout: Layout) -> Table:
    """The table that an element is. Raises `PageError` if its spans expand past the limits."""
    caption = element.find("caption")
    name = (None if caption is None else visible_text(caption)) or element.get("id")
    groups = [one for one in plain_row_groups(element) or row_groups(element, page) if one.size]
    head = next((group for group in groups if group.tag == "thead"), None)
    foot = next((group for group in groups if group.tag == "tfoot"), None)
    groups.sort(key=lambda group: (group is not head) + (group is foot))
    starts = itertools.accumulate((group.size for group in groups), initial=0)
    return Table(name, itertools.chain(*map(layout.place, groups, starts)), page)


class Layout:
    """Gives cells their columns, and counts the empty ones that spans add to a page's tables."""

    def __init__(self) -> None:
        self.empty_cells = 0

    def place(self, group: RowGroup, start: int) -> Iterable[Row]:
        rows = self._rows(group, start)
        # Spans are laid out now, so that a table past the limits is refused before its first row.
        return list(rows) if group.has_spans else rows

    def _rows(self, group: RowGroup, start: int) -> Iterator[Row]:
        covered_for: list[int] = []  # For each column, how many more rows a span covers.
        is_head = group.tag == "thead"
        for index, row in enumerate(group.rows, start):
            row.index = index
            row.is_heading |= is_head
            if covered_for or row.spans is not None:
                self._spread(row, covered_for, start + group.size - index)
            yield row

    def _spread(self, row: Row, covered_for: list[int], rows_left: int) -> None:
        cells = cast("Sequence[Element]", row.elements)
        values: list[str] = []
        elements: list[Element | None] = []
        spans = {}
        for cell, value in zip(cells, row.values, strict=True):
            while len(values) < len(covered_for) and covered_for[len(values)]:
                values.append("")
                elements.append(None)
            values.append(value)
            elements.append(cell)
            if row.spans is None or not cell.keys() or (span := _span(cell, rows_left)) == (1, 1):
                continue
            column = len(values) - 1
            spans[column], end = span, column + span.columns
            check_width(end)
            self._count(span.rows * span.columns - 1)
            values += [""] * (span.columns - 1)
            elements += [None] * (span.columns - 1)
            if span.rows > 1:
                covered_for += [0] * (end - len(covered_for))
                covered_for[column:end] = [max(n, span.rows) for n in covered_for[column:end]]
        self._count(covered_for[len(values) :].count(0))
        values += [""] * (len(covered_for) - len(values))
        row.values, row.elements, row.spans = values, elements, spans
        covered_for[:] = [rows and rows - 1 for rows in covered_for]
        while covered_for and not covered_for[-1]:
            covered_for.pop()

    def _count(self, empty_cells: int) -> None:
        self.empty_cells += empty_cells
        if self.empty_cells > MAX_EMPTY_CELLS:
            raise PageError(f"the spans add more than the limit of {MAX_EMPTY_CELLS:,} cells")


def _span(cell: Element, rows_left: int) -> Span:
    """A span ends with its row group at the latest, and a `rowspan` of 0 reaches that far."""
    rows, columns = _number(cell.get("rowspan")), _number(cell.get("colspan"))
    return Span(min(rows or rows_left, rows_left), min(columns or 1, _MAX_COLSPAN))


def _number(written: str | None) -> int:
    digits = _LEADING_DIGITS.match(written) if written else None
    return int(digits[1]) if digits else 1
