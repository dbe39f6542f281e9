"""The fields that make a record of a table's row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from structominer.analysis.number_text import number_text
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.definition import MISSING, Setting, unknown_name
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.sources.matches import Match
from structominer.tables.body import Body, Heading
from structominer.tables.column import Column
from structominer.tables.grid import Row, Table
from structominer.tables.header import Header
from structominer.tables.row_steps import plan_steps
from structominer.tables.table_row import TableRow
from structominer.values.text import collapse


class RowField(StructuredField):
    """A row, typed by its children. A child with no source reads the column of its own name."""

    def __init__(self, structure: Structure) -> None:
        super().__init__(structure=structure)
        _name_columns(self)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._readers = list(_column_readers(self))
        self._names = [key for reader in self._readers for key in _keys(reader) if type(key) is str]
        named = [field for field in self._readers if _reads_only_names(field)]
        self._needs_a_name = bool(named) and (
            len(named) >= len(self._parts) or any(field._default is MISSING for field in named)
        )

    def _extract(self, scope: Match, run: Run, place: Place) -> Any:
        assert isinstance(scope, TableRow)
        body, texts, cells = scope.body, scope.row.values, scope.row.elements
        steps = body.header.memo.get(self)
        if steps is None:
            steps = body.header.memo[self] = plan_steps(self._parts, scope, run)
        width = len(texts) if len(texts) <= body.length else 0
        errors_before = len(run.errors)
        record: dict[str, Any] = {}
        cell: Any
        for name, child, at, numbers, is_bare in steps:
            # The text of a known column is at hand. Only without it does the field search.
            if at < width and (text := texts[at]):
                if not cells or (cell := cells[at]) is None:
                    text = cell = collapse(text) if type(text) is str else ""
                elif numbers is not None and len(cell):
                    text = number_text(cell)
                try:
                    if text and (is_bare or not child._preprocessors):
                        value = text if numbers is None else numbers[text]
                        if not is_bare:
                            value = child._postprocess(value, text, run, (place, child, name, None))
                        record[name] = value
                        continue
                except ConversionError:
                    pass  # The field meets it again, and knows what to do.
                if text:
                    here = (place, child, name, None)
                    value = child._from_text(text, cell, run, here)
                    record[name] = child._stand_in(scope, run, here) if value is MISSING else value
                    continue
            record[name] = child._value(scope, run, (place, child, name, None))
        return self._finish(record, errors_before, run, place) if self._processors else record

    def _body_of(self, table: Table, heading: Heading) -> Body:
        def has_fields(body: Body, row: Row) -> bool:
            match, page = TableRow(body, row), table.page
            return page is not None and any(one._finds(match, page) for one in self._parts.values())

        return Body(table, self._names, heading, has_fields)

    def _has_none_in(self, header: Header) -> bool:
        """Whether the header is that of some other table."""
        return self._needs_a_name and not any(map(header.candidates, self._names))

    def _check(self, header: Header) -> None:
        """Raise once for the table what would otherwise fail in every row."""
        lacking = []
        is_other_table = self._has_none_in(header)
        for field in self._readers:
            keys = _keys(field)
            may_lack = field._default is not MISSING or field._error_handlers
            if (may_lack or len(keys) < len(field._sources)) and not is_other_table:
                continue
            if all(header.position(key) is None for key in keys):
                lacking.append(" or ".join(map(repr, keys)))
        if lacking:
            raise ConversionError(
                f"the table has no column {', '.join(lacking)}; it has {header.listing()}",
                "name one of those, or pass optional=True",
            )


class TextRowField(Field[dict[str, Any]]):
    """A row as it stands, under the names of its columns."""

    def _body_of(self, table: Table, heading: Heading) -> Body:
        return Body(table, (), heading)

    def _pick(self, scope: Match, page: Page) -> tuple[Match | None, str]:
        return scope, "row"

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        assert isinstance(match, TableRow)
        return self._postprocess(match.body.record(match.row), None, run, place)

    def _child(
        self, place: Place, value: Any, key: Any, entries: list[tuple[Place, Any]] | None
    ) -> tuple[Place, Any]:
        if key not in value:
            raise KeyError(unknown_name(key, value, "the row"))
        cell = TextField(Column(key), default="")._compiled(Setting(key, self))
        return (place, cell, key, None), value[key]

    def _has_none_in(self, header: Header) -> bool:
        return False

    def _check(self, header: Header) -> None:
        """Any header will do."""


def _name_columns(record: StructuredField) -> None:
    for name, child in record._parts.items():
        if _shares_the_row(child):
            _name_columns(child)
        elif not child._declared_sources:
            child._declared_sources = (Column(name),)


def _column_readers(record: StructuredField) -> Iterator[Field[Any]]:
    for child in record._parts.values():
        if _shares_the_row(child):
            yield from _column_readers(child)
        elif _keys(child):
            yield child


def _shares_the_row(field: Field[Any]) -> bool:
    return type(field) is StructuredField and not field._declared_sources


def _reads_only_names(field: Field[Any]) -> bool:
    return sum(type(key) is str for key in _keys(field)) == len(field._sources)


def _keys(field: Field[Any]) -> list[str | int]:
    return [source.key for source in field._sources if isinstance(source, Column)]
