"""From an event stream to records."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from lxml import etree

from structominer.bound import BoundField
from structominer.engine import Run, evaluate_column
from structominer.errors import ConversionError, ExtractionError, FieldError, PageError
from structominer.fields.base import Field
from structominer.fields.description import compile_field, describe
from structominer.fields.records import Structure, fields_of
from structominer.meta import Meta, check_locale
from structominer.page import Page
from structominer.tables.body import Body, HeaderOptions, check_header_options
from structominer.tables.column import TableRow, TableRows
from structominer.tables.events import ParseEvent
from structominer.tables.grid import Row, Table
from structominer.tables.header import Header
from structominer.tables.row_fields import RowField
from structominer.tables.stream import select_table, tables_in

_BATCH_SIZE = 1000

OnError = Callable[[ExtractionError], object]
Fields = tuple[tuple[str, Field[Any]], ...]


def records(
    stream: Iterable[ParseEvent],
    structure: Structure | None = None,
    *,
    table: int | str | None = None,
    title_rows: int | None = None,
    header_rows: int | None = None,
    locale: str | None = None,
    on_error: OnError | None = None,
) -> Iterator[dict[str, Any]]:
    """A dict for each row below the header, in each table of the stream.

    Args:
        structure: Fields by name, or a Document class. Without it, the values are the cells' text
            and the keys are the headers. With it, tables with none of its columns are skipped.
        table: Read only the table of this name or index.
        title_rows: How many rows stand above the header, in case that is unclear.
        header_rows: How many rows the header has, in case it is found wrongly. 0 means none.
        locale: How numbers and dates are written, for fields that do not say.
        on_error: Gets the error of each row that fails, which is then left out.

    Raises:
        ExtractionError: A column is missing, or a row failed and there is no `on_error`.
    """
    heading = check_header_options(title_rows, header_rows)
    tables = tables_in(stream) if table is None else select_table(tables_in(stream), table)
    if structure is None:
        bodies = ((one, Body(one, (), heading)) for one in tables)
        return chain.from_iterable(text_records(one, body, on_error) for one, body in bodies)
    fields = tuple(fields_of(structure).items())
    if not all(isinstance(field, Field) for _, field in fields):
        RowField(structure)  # It says which is no field.
    field = _compiled(fields, check_locale(locale), _processors_in(fields))
    return _typed(tables, field, heading, on_error)


def text_records(
    table: Table, body: Body, on_error: OnError | None = None
) -> Iterator[dict[str, Any]]:
    """The rows as they stand, under the names of their columns."""
    for row in body:
        try:
            record = body.record(row)
        except ConversionError as error:
            raw = ", ".join(map(str, row.values))
            failure = FieldError(f"row {row.index + 1}", "the row", raw, error.reason, error.hint)
        else:
            yield record
            continue
        _report(ExtractionError([failure], {}), table, on_error)


def _report(error: ExtractionError, table: Table, on_error: OnError | None) -> None:
    if table.name:
        error.add_note(f"in the table {table.name!r}")
    if on_error is None:
        raise error
    on_error(error)


@lru_cache(maxsize=32)
def _compiled(fields: Fields, locale: str | None, processors: object) -> RowField:
    """Many small tables share a structure. Processors are in the key, since more may be added."""
    return compile_field(RowField(dict(fields)), "row", Meta(locale))


def _processors_in(fields: Fields) -> object:
    parts = (part for _, field in fields for part in describe(field).walk())
    return tuple(part.processors for part in parts)


def _typed(
    tables: Iterable[Table], field: RowField, heading: HeaderOptions, on_error: OnError | None
) -> Iterator[dict[str, Any]]:
    widest_other: tuple[Table, Header] | None = None
    found = False
    for table in tables:
        body = field._body_of(table, heading)
        header = body.header
        if field._has_none_in(header):
            if len(header.columns) > (len(widest_other[1].columns) if widest_other else 0):
                widest_other = table, header
        elif header.columns:
            found = True
            _check(field, table, header)
            yield from _typed_rows(table, body, field, on_error)
    if not found:
        if widest_other:
            _check(field, *widest_other)
        raise PageError("there is no table with any text in it")


def _check(field: RowField, table: Table, header: Header) -> None:
    try:
        field._check(header)
    except ConversionError as error:
        hint = f"{error.hint}; table= picks one table" if table.index or table.page else error.hint
        failure = FieldError("header", f"table {table.label}", None, error.reason, hint)
        raise ExtractionError([failure], {}) from None


def _typed_rows(
    table: Table, body: Body, field: RowField, on_error: OnError | None
) -> Iterator[dict[str, Any]]:
    run = Run(table.page or Page(None, None, False, etree.Element("html")), {}, BoundField)
    for batch in _batches(iter(body)):
        rows = TableRows(body, batch)
        column = evaluate_column(field, rows, run)
        if not column.unfinished:
            yield from column.values
            continue
        for at, row in enumerate(batch):
            run.scope = TableRow(body, row)
            record = column.finish(at, (None, field, f"row {row.index + 1}", None))
            run.items.clear()
            if not run.errors:
                yield record
                continue
            error = ExtractionError(run.errors[:], record or {})
            run.errors.clear()
            _report(error, table, on_error)


def _batches(rows: Iterator[Row]) -> Iterator[list[Row]]:
    """The rows, a batch at a time. Those before a fault in the file come before its error."""
    while True:
        batch: list[Row] = []
        try:
            batch += islice(rows, _BATCH_SIZE)
        except Exception:
            yield batch
            raise
        yield batch
        if len(batch) < _BATCH_SIZE:
            return
