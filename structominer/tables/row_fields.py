"""The fields that make a record of a table's row."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from structominer.engine.matching import has_item
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.definition import Setting, unknown_name
from structominer.fields.description import FieldInfo, describe
from structominer.fields.records import Structure, StructuredField
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.sources.matches import Match
from structominer.tables.body import Body, HeaderOptions
from structominer.tables.column import Column, TableRow
from structominer.tables.grid import Row, Table
from structominer.tables.header import Header


class RowField(StructuredField):
    """A row, typed by its children. A child with no source reads the column of its own name."""

    def __init__(self, structure: Structure) -> None:
        super().__init__(structure=structure)
        _name_columns(self)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._readers = list(_column_readers(describe(self)))
        self._names = [key for reader in self._readers for key in _keys(reader) if type(key) is str]
        named = [field for field in self._readers if _reads_only_names(field)]
        self._needs_a_name = bool(named) and (
            len(named) >= len(self._children) or any(field.required for field in named)
        )

    def _body_of(self, table: Table, heading: HeaderOptions) -> Body:
        def has_fields(body: Body, row: Row) -> bool:
            match, page = TableRow(body, row), table.page
            return page is not None and has_item(self, match, page)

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
            may_lack = not field.required or field.processors_of("error_handler")
            if (may_lack or len(keys) < len(field.searched)) and not is_other_table:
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

    _value_type = dict[str, str]

    def _body_of(self, table: Table, heading: HeaderOptions) -> Body:
        return Body(table, (), heading)

    def _read(self, match: Match, page: Page) -> str:
        return "row"

    def _convert(self, text: str, match: Match, page: Page) -> dict[str, Any]:
        assert isinstance(match, TableRow)
        return match.body.record(match.row)

    def _child_named(self, name: Any, value: Any) -> Field[Any]:
        if name not in value:
            raise KeyError(unknown_name(name, value, "the row"))
        return TextField(Column(name), default="")._compiled(Setting(name, self))

    def _has_none_in(self, header: Header) -> bool:
        return False

    def _check(self, header: Header) -> None:
        """Any header will do."""


def _name_columns(record: Field[Any]) -> None:
    for name, child in describe(record).children.items():
        if _shares_the_row(child):
            _name_columns(child.definition)
        elif not child.sources:
            child.definition._declared_sources = (Column(name),)


def _column_readers(record: FieldInfo) -> Iterator[FieldInfo]:
    for child in record.children.values():
        if _shares_the_row(child):
            yield from _column_readers(child)
        elif _keys(child):
            yield child


def _shares_the_row(field: FieldInfo) -> bool:
    return type(field.definition) is StructuredField and not field.sources


def _reads_only_names(field: FieldInfo) -> bool:
    return sum(type(key) is str for key in _keys(field)) == len(field.searched)


def _keys(field: FieldInfo) -> list[str | int]:
    return [source.key for source in field.searched if isinstance(source, Column)]
