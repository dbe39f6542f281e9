"""Tables as rows of values: what every reader makes, and what records are read from."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from structominer.errors import PageError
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


@dataclass(slots=True, eq=False)
class Row:
    """A row's values, with "" where a span covers a cell. The rest is what its format knows."""

    index: int
    values: list[Any]
    spans: Mapping[int, Span] | None = None
    elements: Sequence[Element | None] | None = None
    """Each value's cell. For a plain row this is the `tr` itself, which has no truth value."""
    is_heading: bool = False
    element: Element | None = None


@dataclass(slots=True)
class Table:
    """Rows that can be read once. An HTML table knows its page, for links and language."""

    name: str | None
    rows: Iterable[Row]
    page: Page | None = None
    starts_with_header: bool = False
    index: int = 0

    @property
    def label(self) -> str:
        return f"{self.index}: {self.name}" if self.name else str(self.index)


@dataclass(slots=True)
class Container:
    """A file or a worksheet."""

    name: str | None
    tables: Iterable[Table]
