"""The source for a table's cells."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from lxml import etree

from structominer.errors import ConversionError, PageError, SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.columns import TextColumn
from structominer.sources.matches import MachineText, Match, is_blank, text_of
from structominer.tables.body import Body, Heading
from structominer.tables.html_layout import Layout
from structominer.tables.html_reader import read_table
from structominer.tables.table_row import TableRow, table_rows
from structominer.values.columns import Groups, one_each
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath
from structominer.xpath.syntax import Expr

_NEEDS = (parse_xpath("."), parse_xpath("self::tr/ancestor::table[1]"))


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
        if body.overflows(row):
            raise ConversionError(
                "the row has more cells than the header, so they may have shifted",
                "quote values that hold the delimiter, or name the extra column",
            )
        at = body.header.position(self.key)
        if at is None or at >= len(row.values):
            return ()
        if row.elements and (cell := row.elements[at]) is not None:
            return (cell,)
        value = row.values[at]
        return (value if isinstance(value, str) else MachineText(value),)

    def find_each(self, scopes: Sequence[Match], page: Page) -> Groups[Match]:
        cells = self._cells_of(scopes, page)
        return super().find_each(scopes, page) if cells is None else one_each(cells)

    def _cells_of(self, scopes: Sequence[Any], page: Page) -> Sequence[Match] | None:
        """The cell of each row, if they are regular rows of one table."""
        if set(map(type, scopes)) != {TableRow}:
            return None
        body, rows = scopes[0].body, [scope.row for scope in scopes]
        if any(scope.body is not body for scope in scopes):
            return None
        at, lengths = body.header.position(self.key), {len(row.values) for row in rows}
        if at is None or at >= min(lengths) or max(lengths) > body.length:
            return None
        texts = [row.values[at] for row in rows]
        if set(map(type, texts)) != {str}:
            return None
        if not rows[0].elements:
            return texts
        cells = [row.elements[at] for row in rows]
        if None in cells:
            return None
        if not all(texts):
            texts = [text or text_of(cell, page) for text, cell in zip(texts, cells, strict=True)]
        column = TextColumn(texts, cells, lambda text, cell: cell)
        column.are_elements = True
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
    row = page.shared(_TableRows).of(table).get(scope)
    if row is None and not is_blank(scope):
        raise ConversionError(
            "the row is a title, a header or hidden, so it has no columns of data",
            "select only the rows of data, or use a TableField",
        )
    return row


class _TableRows:
    """The rows of a page's tables by their `tr`, worked out once for each table."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._layout = Layout()
        self._tables: dict[Element, dict[object, TableRow] | PageError] = {}

    def of(self, table: Element) -> dict[object, TableRow]:
        if table not in self._tables:
            try:
                body = Body(read_table(table, self._page, self._layout), (), Heading())
                self._tables[table] = {row.element: row for row in table_rows(body)}
            except PageError as error:
                self._tables[table] = error
        rows = self._tables[table]
        if isinstance(rows, PageError):
            raise ConversionError(str(rows))
        return rows
