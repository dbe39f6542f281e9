"""A table's row as a match, for fields to read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat

from structominer.sources.matches import Found
from structominer.tables.body import Body
from structominer.tables.grid import Row
from structominer.values.text import Element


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


def table_rows(body: Body) -> Iterator[TableRow]:
    return map(TableRow, repeat(body), body)
