"""A table's rows as matches, and the source for their cells."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import cast

from lxml import etree

from structominer.errors import ConversionError, PageError, SchemaError
from structominer.fields.numbers import CellColumn
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.columns import LazyMatches
from structominer.sources.matches import Found, MachineText, Match, is_blank, text_of
from structominer.tables.body import Body, HeaderOptions
from structominer.tables.grid import Row
from structominer.tables.html_layout import SpanLayout
from structominer.tables.html_reader import read_table
from structominer.values.columns import Groups, one_each
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

_MOST_CELLS_HELD = 100
"""Longer columns fetch their elements on demand, to spare the garbage collector."""
_NEEDS = (parse_xpath("."), parse_xpath("self::tr/ancestor::table[1]"))


class TableRow(Found):
    """A row below a header. Selectors search its `tr`."""

    __slots__ = ("body", "row")

    def __init__(self, body: Body, row: Row) -> None:
        self.body = body
        self.row = row

    @property
    def text(self) -> str:
        return " ".join(filter(None, map(str, self.row.values)))

    @property
    def element(self) -> Element | None:
        return self.row.element

    def is_blank(self) -> bool:
        return False


class TableRows(LazyMatches):
    """Rows of one table, from which a `Column` takes all of its cells at once."""

    def __init__(self, body: Body, rows: Sequence[Row]) -> None:
        super().__init__([body] * len(rows), rows, TableRow)
        self.body = body
        self.values = [row.values for row in rows]
        self.placed = [row.placed for row in rows if row.placed]
        self.html_rows = [row for row in rows if row.element is not None]
        lengths = set(map(len, self.values)) or {0}
        self.width = min(lengths) if max(lengths) <= body.length else 0
        """How many columns can be taken without a look at each row."""


class Column(Source):
    """A cell of a table's row: by its header, whatever the case and spacing, or by its index.

    Under a header of several rows, give the joined name (`"Rebounds Off"`) or, if no other column
    shares it, the last part.
    """

    def __init__(self, key: str | int) -> None:
        if not (type(key) is int or (isinstance(key, str) and key.strip())):
            raise SchemaError(f"a Column takes a header or an index, not {key!r}")
        self.key = key

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        match = scope if type(scope) is TableRow else _row_at(scope, page)
        if match is None:
            return ()
        body, row = match.body, match.row
        body.check_length(row)
        at = body.header.position(self.key)
        if at is None or at >= len(row.values):
            return ()
        if (cell := row.cell(at)) is not None:
            return (cell,)
        value = row.values[at]
        return (value if isinstance(value, str) else MachineText(value),)

    def find_each(self, scopes: Sequence[Match], page: Page) -> Groups[Match]:
        cells = self._cells_of(scopes, page) if isinstance(scopes, TableRows) else None
        return super().find_each(scopes, page) if cells is None else one_each(cells)

    def _cells_of(self, rows: TableRows, page: Page) -> Sequence[Match] | None:
        """The cell of each row, if every row has one."""
        at = rows.body.header.position(self.key)
        if at is None or at >= rows.width:
            return None
        cell_at = itemgetter(at)
        texts = list(map(cell_at, rows.values))
        if not rows.html_rows:
            return texts if set(map(type, texts)) <= {str, MachineText} else None
        if len(rows.html_rows) < len(texts) or None in map(cell_at, rows.placed):
            return None
        cell_of = cast("Callable[[Row, int], Element]", Row.cell)
        cells: Sequence[Match] = LazyMatches(rows.html_rows, [at] * len(texts), cell_of)
        if len(cells) <= _MOST_CELLS_HELD:
            cells = list(cells)
        with_markup = rows.body.texts_with_markup
        if not all(texts):
            if with_markup and "" in with_markup:
                with_markup = None  # Such a cell gets another text here.
            texts = [text or text_of(cells[row], page) for row, text in enumerate(texts)]
        column = CellColumn(texts, cells, lambda text, cell: cell)
        column.texts_with_markup = with_markup
        return column

    def needs(self) -> Sequence[Expr]:
        return _NEEDS

    def hint(self, scope: Match, page: Page) -> str | None:
        row = scope if type(scope) is TableRow else _row_at(scope, page)
        if row is not None and not row.body.header.candidates(self.key):
            return f"there is no such column; the table has {row.body.header.listing()}"
        return "if this cell may be empty, pass optional=True"

    def __repr__(self) -> str:
        return f"Column({self.key!r})"


def _row_at(scope: Match, page: Page) -> TableRow | None:
    """The row of data that an ordinary record's `tr` is, or `None` if it is blank."""
    table = None
    if isinstance(scope, etree._Element) and scope.tag == "tr":
        table = next(scope.iterancestors("table"), None)
    if table is None:
        raise ConversionError(
            "a Column reads a table's row, and there is none here",
            "use it in a TableField, in records(), or in a record whose source finds a tr",
        )
    row = page.shared(_RowsByElement).of(table).get(scope)
    if row is None and not is_blank(scope):
        raise ConversionError(
            "the row is a title, a header or hidden, so it has no columns of data",
            "select only the rows of data, or use a TableField",
        )
    return row


class _RowsByElement:
    """The rows of a page's tables by their `tr`, worked out once for each table."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._layout = SpanLayout()
        self._tables: dict[Element, dict[object, TableRow] | PageError] = {}

    def of(self, table: Element) -> dict[object, TableRow]:
        if table not in self._tables:
            try:
                body = Body(read_table(table, self._page, self._layout), (), HeaderOptions())
                self._tables[table] = {row.element: TableRow(body, row) for row in body}
            except PageError as error:
                self._tables[table] = error
        rows = self._tables[table]
        if isinstance(rows, PageError):
            raise ConversionError(str(rows))
        return rows
