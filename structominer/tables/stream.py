"""From tables to events, and back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from structominer.errors import PageError
from structominer.tables.events import (
    Cell,
    EndContainer,
    EndRow,
    EndTable,
    ParseEvent,
    StartContainer,
    StartRow,
    StartTable,
)
from structominer.tables.grid import Row, Span, Table, TableFile
from structominer.values.text import Element, collapse


class EventStream(Iterator[ParseEvent]):
    """What a reader returns: an iterator of events."""

    def __init__(self, containers: Iterable[TableFile]) -> None:
        self._containers = iter(containers)
        self._events: Iterator[ParseEvent] | None = None

    def __iter__(self) -> Iterator[ParseEvent]:
        if self._events is None:
            self._events = _events(self._containers)
        return self._events

    def __next__(self) -> ParseEvent:
        return next(self._events or iter(self))


def _events(containers: Iterable[TableFile]) -> Iterator[ParseEvent]:
    new = object.__new__  # Twice as fast as a call with keywords, and this runs for every cell.
    for container in containers:
        yield StartContainer(name=container.name)
        for table in container.tables:
            start_table = StartTable(name=table.name)
            start_table._origin = table
            yield start_table
            for row in table.rows:
                start = new(StartRow)
                start.row_index = row.index
                start._origin = row
                yield start
                spans = row.spans
                for column, value in enumerate(row.values):
                    cell = new(Cell)
                    cell.value = value
                    cell.column_index = column
                    if spans and column in spans:
                        vars(cell).update(rowspan=spans[column].rows, colspan=spans[column].columns)
                    yield cell
                end = new(EndRow)
                end.row_index = row.index
                yield end
            yield EndTable(name=table.name)
        yield EndContainer(name=container.name)


def tables_in(stream: Iterable[ParseEvent]) -> Iterator[Table]:
    """The tables of any stream. One that nobody has read from yet makes no events at all."""
    tables: Iterator[Table]
    if isinstance(stream, EventStream) and stream._events is None:
        tables = (table for container in stream._containers for table in container.tables)
    else:
        tables = _tables(iter(stream))
    for index, table in enumerate(tables):
        table.index = index
        yield table


def _tables(events: Iterator[ParseEvent]) -> Iterator[Table]:
    found = False
    for event in events:
        if isinstance(event, StartTable):
            found = True
            origin = getattr(event, "_origin", None)
            page = origin.page if isinstance(origin, Table) else None
            headers = event.get("headers")
            yield Table(event.get("name"), _rows(events, headers), page, bool(headers))
        elif not isinstance(event, ParseEvent):
            raise TypeError("expected events, such as those of parse_csv(), parse_html()")
        elif isinstance(event, Cell) and not found:
            raise ValueError(
                "the stream has cells but no StartTable; give filter_stream a "
                "fail_function=pass_event, or it drops the events that fail the check"
            )


def _rows(events: Iterator[ParseEvent], headers: Iterable[Any] | None) -> Iterator[Row]:
    if headers:
        yield Row(-1, list(headers))
    origin = None
    cells: list[Cell] = []
    index = 0
    for event in events:
        if isinstance(event, Cell):
            cells.append(event)
        elif isinstance(event, StartRow):
            origin, index, cells = (
                getattr(event, "_origin", None),
                event.get("row_index", index),
                [],
            )
        elif isinstance(event, EndRow):
            yield _row(index, cells, origin if isinstance(origin, Row) else None)
            origin, index, cells = None, index + 1, []
        elif isinstance(event, EndTable):
            return


def _row(index: int, cells: list[Cell], origin: Row | None) -> Row:
    values: list[Any] = []
    spans = {}
    for cell in cells:
        values += [""] * (cell.get("column_index", 0) - len(values))
        if span := cell.get("rowspan") or cell.get("colspan"):
            span = Span(cell.get("rowspan", 1), cell.get("colspan", 1))
            spans[len(values)] = span
        value = cell.get("value")
        values.append("" if value is None else value)
    if origin is None:
        return Row(index, values, spans)
    # A cell's markup still speaks for it as long as no filter has changed its value.
    elements: list[Element | int | None] | None = None
    if (originals := origin.elements) is not None:
        pairs = zip(values, origin.values, originals, strict=False)
        elements = [element if value == original else None for value, original, element in pairs]
        elements += [None] * (len(values) - len(elements))
    return Row(origin.index, values, spans, elements, origin.is_heading, origin.element)


def select_table(tables: Iterable[Table], *keys: int | str) -> Iterator[Table]:
    """The first table whose index or name is among the keys."""
    names = [collapse(key).casefold() for key in keys if isinstance(key, str)]
    seen = []
    for table in tables:
        if table.index in keys or (table.name and collapse(table.name).casefold() in names):
            yield table
            return
        seen.append(table.label)
    raise PageError(f"there is no table {keys[0]!r}; there are: {'; '.join(seen) or 'none'}")
