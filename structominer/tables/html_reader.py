"""Reads the tables of a page, laid out as a browser lays them out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from structominer.errors import PageError
from structominer.page import Page, PageInput, load_page
from structominer.tables.files import name_of
from structominer.tables.grid import MAX_COLUMNS, MAX_EMPTY_CELLS, Container, Row, Span, Table
from structominer.tables.html_parts import MarkupRow, RowGroup, row_groups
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
    for element in [one for one in elements if not is_hidden(one)] or elements:
        if sum(1 for _ in element.iterancestors("table")) >= MAX_NESTING:
            raise PageError(f"tables are nested more than {MAX_NESTING} deep; use a TableField")
        yield read_table(element, page)


def read_table(element: Element, page: Page) -> Table:
    """The table that an element is. Raises `PageError` if its spans expand past the limits."""
    caption = element.find("caption")
    name = (None if caption is None else visible_text(caption)) or element.get("id")
    layout = _Layout()
    rows: list[Row] = []
    for group in row_groups(element):
        layout.add_group(group, rows)
    return Table(name, rows, page)


class _Layout:
    """Gives cells their columns, and counts the empty ones that spans add."""

    def __init__(self) -> None:
        self.empty_cells = 0

    def add_group(self, group: RowGroup, rows: list[Row]) -> None:
        covered_for: list[int] = []  # For each column, how many more rows a span covers.
        for left, markup in zip(range(len(group.rows), 0, -1), group.rows, strict=True):
            is_heading = group.tag == "thead" or markup.is_heading
            row = Row(len(rows), markup.values, None, markup.cells, is_heading, markup.element)
            if covered_for or markup.has_spans:
                self._spread(markup, row, covered_for, left)
            if len(row.values) > MAX_COLUMNS:
                raise _too_wide()
            rows.append(row)

    def _spread(self, markup: MarkupRow, row: Row, covered_for: list[int], rows_left: int) -> None:
        values: list[str] = []
        elements: list[Element | None] = []
        spans = {}
        for cell, value in zip(markup.cells, markup.values, strict=True):
            column = len(values)
            while column < len(covered_for) and covered_for[column]:
                column += 1
            span = _span(cell, rows_left) if markup.has_spans else Span(1, 1)
            end = column + span.columns
            if end > MAX_COLUMNS:
                raise _too_wide()
            values += [""] * (end - len(values))
            elements += [None] * (end - len(elements))
            values[column], elements[column] = value, cell
            if span != (1, 1):
                spans[column] = span
                self._count(span.rows * span.columns - 1)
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


def _too_wide() -> PageError:
    return PageError(f"the table is wider than the limit of {MAX_COLUMNS:,} columns")


def _span(cell: Element, rows_left: int) -> Span:
    """A span ends with its row group at the latest, and a `rowspan` of 0 reaches that far."""
    rows, columns = _number(cell.get("rowspan")), _number(cell.get("colspan"))
    return Span(min(rows or rows_left, rows_left), min(columns or 1, _MAX_COLSPAN))


def _number(written: str | None) -> int:
    digits = _LEADING_DIGITS.match(written) if written else None
    return int(digits[1]) if digits else 1
