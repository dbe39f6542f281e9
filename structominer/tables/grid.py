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

    __slots__ = ("element", "index", "is_heading", "placed_elements", "spans", "values")

    def __init__(
        self,
        index: int,
        values: list[Any],
        spans: Mapping[int, Span] | None = None,
        elements: list[Element | None] | None = None,
        is_heading: bool = False,
        element: Element | None = None,
    ) -> None:
        self.index = index
        self.values = values
        self.spans = spans
        self.placed_elements = elements
        """The cells by column, or `None` if they are just the children of the `tr`."""
        self.is_heading = is_heading
        self.element = element

    @property
    def elements(self) -> list[Element | None] | None:
        """An HTML row's cells, fetched on demand: holding many slows the garbage collector."""
        if self.placed_elements is None and self.element is not None:
            self.placed_elements = list(self.element)
        return self.placed_elements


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

    @property
    def label(self) -> str:
        return f"{self.index}: {self.name}" if self.name else str(self.index)


class TableFile(NamedTuple):
    """A file or a worksheet."""

    name: str | None
    tables: Iterable[Table]
