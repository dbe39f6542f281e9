"""The rows below a table's header, each complete in itself."""

from __future__ import annotations

import itertools
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from structominer.errors import ConversionError, PageError, SchemaError
from structominer.tables.grid import MAX_EMPTY_CELLS, Row, Table, check_width
from structominer.tables.header import Header
from structominer.tables.header_search import find_header, header_of
from structominer.tables.top_rows import TopRow, TopRows

if TYPE_CHECKING:
    from structominer.values.text import Element

ROWS_SEARCHED = 30

_CELLS_A_ROW_MAY_LACK = 200
_WIDEST_NOTE = 2


class HeaderOptions(NamedTuple):
    """How many rows stand above the header, and how many it has. `None` is to be found out."""

    title_rows: int | None = None
    header_rows: int | None = None


class Body:
    """A table's `header`, and its rows of data, which can be read once.

    Args:
        names: The columns that will be asked for.
        given: What the caller knows of the rows above the data.
        has_fields: For typed records, whether they find anything in a row without text, such as
            a link. With it, rows that are one cell across all columns are left out.
    """

    def __init__(
        self,
        table: Table,
        names: Sequence[str],
        given: HeaderOptions,
        has_fields: Callable[[Body, Row], bool] | None = None,
    ) -> None:
        self._has_fields = has_fields
        self.texts_with_markup = table.texts_with_markup
        title_rows, header_rows = given
        self._rest = iter(table.rows)
        if title_rows:
            self._rest = itertools.dropwhile(lambda row: 0 <= row.index < title_rows, self._rest)
        read, first = _first_rows(self._rest)
        self.header, heading = Header([], []), range(0)
        if first:
            check_width(max(len(row.values) for row in first))
            if table.starts_with_header:
                self.header, heading = header_of(TopRows(first), range(1)), range(1)
            else:
                self.header, heading = find_header(first, names, header_rows, title_rows is None)
        self._heading = first[heading.start : heading.stop]
        is_ragged = bool(heading) and self._heading[0].elements is None
        self.length = max(len(row.values) for row in self._heading) if is_ragged else sys.maxsize
        """How many cells a row may have."""
        start = read.index(first[heading.stop - 1]) + 1 if heading.stop else 0
        self._first = read[start:]
        is_guessed = given == (None, None) and not names and not table.starts_with_header
        if is_guessed and len(first) == ROWS_SEARCHED and first[0].elements is None:
            self._watch_for_a_late_header(first)

    def _watch_for_a_late_header(self, first: Sequence[Row]) -> None:
        """If the rows searched are as narrow as notes, the real table may be yet to come."""
        width = max(map(_filled, first[:-1]))
        if width <= _WIDEST_NOTE and self._first:
            self._rest = _refusing_wider_table(self._first.pop(), self._rest, width)

    def __iter__(self) -> Iterator[Row]:
        header, heading = self.header, [row.values for row in self._heading]
        spanning = _RowSpans(self._heading)
        # Each record has every column, so a vast header above tiny rows would multiply a file.
        very_short, lacking = len(header.names) - _CELLS_A_ROW_MAY_LACK, 0
        for row in itertools.chain(self._first, self._rest):
            if not _has_text(row.values) and not self._holds_more_than_text(row):
                continue
            if row.spans and self._has_fields and self._is_divider(row):
                continue
            if row.values in heading and (row.is_heading or len(header.columns) > 1):
                continue  # Long tables repeat their header.
            if spanning.cells or row.spans:
                spanning.fill(row)
            if very_short > 0 and len(row.values) < very_short:
                lacking += very_short - len(row.values)
                if lacking > MAX_EMPTY_CELLS:
                    raise PageError(
                        f"the rows lack more than the limit of {MAX_EMPTY_CELLS:,} cells"
                    )
            yield row

    def check_length(self, row: Row) -> None:
        """Raise if a file's row has values beyond the end of the header."""
        if len(row.values) > self.length and _has_text(row.values[self.length :]):
            raise ConversionError(
                "the row has more cells than the header, so they may have shifted",
                "quote values that hold the delimiter, or name the extra column",
            )

    def record(self, row: Row) -> dict[str, Any]:
        """A row's values by name. A column without a name appears where it has a value.

        Raises `ConversionError` if the row has more cells than the header.
        """
        if len(row.values) > self.length:
            self.check_length(row)
        header = self.header
        try:
            values = list(map(str.strip, row.values))
        except TypeError:  # A filter has converted a cell.
            values = [value.strip() if isinstance(value, str) else value for value in row.values]
        if len(values) == len(header.columns) == len(header.names):
            return dict(zip(header.names, values, strict=True))
        values += [""] * (len(header.names) - len(values))
        record = {header.names[at]: values[at] for at in header.columns}
        for at, value in enumerate(values):
            if value != "":
                record[header.name_at(at)] = value
        return record

    def _holds_more_than_text(self, row: Row) -> bool:
        if self._has_fields is None or row.element is None:
            return False
        holds_more = next(row.element.iter("a", "img", "input"), None) is not None
        return holds_more and self._has_fields(self, row)

    def _is_divider(self, row: Row) -> bool:
        """Whether one cell covers the row, as the name of a section or a footnote does."""
        first, last = self.header.columns[0], self.header.columns[-1]
        span = row.spans.get(first) if row.spans else None
        return span is not None and first < last < first + span.columns


class _RowSpans:
    """The cells that reach down into later rows."""

    def __init__(self, heading: Iterable[Row]) -> None:
        self.cells: dict[int, tuple[int, Any, Element | None]] = {}
        for row in heading:
            self.fill(Row(row.index, row.values[:], row.spans, list(row.elements or ())))

    def fill(self, row: Row) -> None:
        """Repeat the values and elements from above in the row."""
        values = row.values
        if row.placed is None:
            row.placed = [] if row.element is None else list(range(len(values)))
        elements = row.placed
        if lacking := len(values) - len(elements):
            elements += [None] * lacking
        for column, (last, value, element) in list(self.cells.items()):
            if last <= row.index:
                del self.cells[column]
                if last < row.index:
                    continue
            while len(values) <= column:
                values.append("")
                elements.append(None)
            if values[column] == "":
                values[column], elements[column] = value, element
        if row.spans:
            for column, (rows, _) in row.spans.items():
                if rows > 1:
                    self.cells[column] = (row.index + rows - 1, values[column], row.cell(column))


def _first_rows(rows: Iterator[Row]) -> tuple[list[Row], list[Row]]:
    """The rows as far as a header is looked for, and those of them that have text."""
    read, with_text = [], []
    for row in rows:
        if _has_text(row.values):
            with_text.append(row)
        elif row.element is None:
            continue
        read.append(row)
        if len(with_text) == ROWS_SEARCHED:
            break
    return read, with_text


def _refusing_wider_table(first: Row, rest: Iterator[Row], width: int) -> Iterator[Row]:
    rows = itertools.chain([first], rest)
    for row in rows:
        if len(row.values) > width and _filled(row) > width:
            below = list(itertools.islice(rows, 1))
            if below and _starts_a_table(row, *below):
                raise PageError(
                    f"row {row.index + 1} looks like the header of a wider table, but only "
                    f"{ROWS_SEARCHED} rows are searched for one; pass title_rows= (--title-rows) "
                    f"as {row.index} to start there, or as 0 to read on"
                )
            yield from itertools.chain([row], below, rows)
        else:
            yield row


def _starts_a_table(row: Row, below: Row) -> bool:
    """Whether a row is all names, and the next is as long."""
    line = TopRow(row)
    is_full = len(line.texts) == line.last + 1 <= len(below.values)
    return is_full and not line.figures and len(TopRow(below).texts) > 1


def _filled(row: Row) -> int:
    return sum(bool(str(value).strip()) for value in row.values)


def _has_text(values: list[Any]) -> bool:
    for value in values:  # noqa: SIM110 (twice as fast, and this runs for every row)
        if not isinstance(value, str) or value.strip():
            return True
    return False


def check_header_options(title_rows: int | None, header_rows: int | None) -> HeaderOptions:
    if title_rows is not None and not (type(title_rows) is int and title_rows >= 0):
        raise SchemaError(f"title_rows= is a count, not {title_rows!r}")
    if header_rows is not None and not (
        type(header_rows) is int and 0 <= header_rows < ROWS_SEARCHED
    ):
        raise SchemaError(f"header_rows= is a count below {ROWS_SEARCHED}, not {header_rows!r}")
    return HeaderOptions(title_rows, header_rows)
