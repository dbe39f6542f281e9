"""Tables as rows of values: what every reader makes, and what records are read from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from structominer.errors import PageError

if TYPE_CHECKING:
    from structominer.page import Page
    from structominer.values.text import Element

MAX_COLUMNS = 16_384
MAX_EMPTY_CELLS = 5_000_000
"""How many cells spans, or the gaps of a worksheet, may add to those that a file spells out."""


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise PageError(f"the table is wider than the limit of {MAX_COLUMNS:,} columns")


class Span(NamedTuple):
    rows: int
    columns: int


class Row:
    """A row's values, with "" where a span covers a cell. The rest is what its format knows."""

    __slots__ = ("element", "index", "is_heading", "placed", "skipped", "spans", "values")

    def __init__(
        self,
        index: int,
        values: list[Any],
        spans: Mapping[int, Span] | None = None,
        placed: list[Element | int | None] | None = None,
        is_heading: bool = False,
        element: Element | None = None,
        skipped: tuple[int, ...] = (),
    ) -> None:
        self.index = index
        self.values = values
        self.spans = spans
        self.placed = placed
        """Each column's element, or its index among the row's own cells. `None` if none moved."""
        self.skipped = skipped
        """The positions of the children that are comments, hidden cells and the like."""
        self.is_heading = is_heading
        self.element = element

    @property
    def elements(self) -> list[Element | None] | None:
        """An HTML row's cells by column."""
        if self.placed is None and self.element is None:
            return None
        return [self.cell(column) for column in range(len(self.placed or self.values))]

    def cell(self, column: int) -> Element | None:
        """A cell's element, fetched on demand: holding many slows the garbage collector."""
        at = self.placed[column] if self.placed else column
        if not isinstance(at, int):
            return at
        if self.element is None:
            return None
        for skipped in self.skipped:
            at += skipped <= at
        return self.element[at]


class Table:
    """Rows that can be read once. An HTML table knows its page, for links and language."""

    def __init__(
        self,
        name: str | None,
        rows: Iterable[Row],
        page: Page | None = None,
        starts_with_header: bool = False,
    ) -> None:
        self.name = name
        self.rows = rows
        self.page = page
        self.starts_with_header = starts_with_header
        self.index = 0
        self.texts_with_markup: set[str] | None = None
        """If known, the texts of the cells read so far that hold elements."""

    @property
    def label(self) -> str:
        return f"{self.index}: {self.name}" if self.name else str(self.index)


class TableFile(NamedTuple):
    """A file or a worksheet."""

    name: str | None
    tables: Iterable[Table]
