"""The Arrow types that can only be chosen once all of a run's values are known.

A timestamp column holds either instants or local times, never both. So rows are first written as
drafts, with their times as ISO text, and are cast once the kinds are known. A column with both
kinds becomes two: the local times, and the instants of those that have an offset.

pandas reads integers that have nulls among them as floats. Metadata prevents that for a top-level
column. Inside a list, a struct or a map, integers that a float would round become decimals instead.
"""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable, Iterator
from datetime import datetime

import pyarrow as pa

DRAFT = pa.large_string()
"""The type of a time in a draft. No other column has it."""

_INSTANT, _CLOCK = pa.timestamp("us", "UTC"), pa.timestamp("us")
_WIDE_INTEGER = pa.decimal128(19, 0)
_LARGEST_EXACT_FLOAT = 2**53
_KEY, _ITEM = 0, 1
_MIXED = "only some times in %r have an offset, so it holds clock times, and %r holds the instants"
_WIDENED = "%r has nulls beside integers that pandas would round, so it holds decimals"

_Path = tuple[str | int, ...]
"""The names of records' children, with `_KEY` and `_ITEM` for the parts of maps and lists."""


class ColumnTypes:
    """The types that the values of some drafts ask for.

    Args:
        draft: The drafts' schema.
        keep_offsets: Leave every time as text.
        widen_integers: False if pandas will get Arrow-backed columns, which round nothing.
    """

    def __init__(self, draft: pa.Schema, keep_offsets: bool, widen_integers: bool = True) -> None:
        self._keeps_offsets = keep_offsets
        self._draft = pa.nulls(0, pa.struct(list(draft)))
        self._types: dict[_Path, set[pa.DataType]] = {
            path: set() for path, array in _nested(self._draft) if array.type == DRAFT
        }
        self._integers = {
            path
            for path, array in _nested(self._draft)
            if widen_integers and len(path) > 1 and array.type == pa.int64() and path[-1] != _KEY
        }
        self._with_nulls: set[_Path] = set()
        self._too_long: set[_Path] = set()

    @property
    def are_final(self) -> bool:
        """Whether no further value could change a type."""
        if self._integers != self._widened:
            return False
        return self._keeps_offsets or all(len(types) > 1 for types in self._types.values())

    @property
    def _widened(self) -> set[_Path]:
        return self._with_nulls & self._too_long

    def note(self, draft: pa.RecordBatch) -> None:
        for path, array in _nested(draft.to_struct_array()):
            if path in self._types:
                zones = {time.tzinfo for time in _read(array) if time}
                self._types[path] |= {_INSTANT if zone else _CLOCK for zone in zones}
            elif path in self._integers:
                if array.null_count:
                    self._with_nulls.add(path)
                if max(map(abs, array.drop_null().to_pylist()), default=0) > _LARGEST_EXACT_FLOAT:
                    self._too_long.add(path)

    def merge(self, other: ColumnTypes) -> None:
        for path, types in other._types.items():
            self._types[path] |= types

    def log_changes(self) -> None:
        """Say which columns have become two, or decimals."""
        for path, utc_name in self._utc_names().items():
            logging.getLogger("structominer").warning(_MIXED, _name(path), utc_name)
        for name in sorted(map(_name, self._widened)):
            logging.getLogger("structominer").warning(_WIDENED, name)

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(list(self._cast(self._draft, (), self._utc_names()).type))

    def table(self, drafts: Iterable[pa.RecordBatch]) -> pa.Table:
        return pa.Table.from_batches(map(self.cast, drafts), self.schema)

    def cast(self, draft: pa.RecordBatch) -> pa.RecordBatch:
        """The rows of a draft that has been noted, with their final types."""
        if not (self._types or self._widened):
            return draft
        rows = self._cast(draft.to_struct_array(), (), self._utc_names())
        return pa.RecordBatch.from_struct_array(rows)

    def _utc_names(self) -> dict[_Path, str]:
        """For each column whose times are of both kinds, the name of the one for its instants."""
        utc_names, taken = {}, {path for path, _ in _nested(self._draft)}
        for path, types in self._types.items():
            while path[-1] == _ITEM:
                path = path[:-1]
            if len(types) > 1 and path[-1] != _KEY and not self._keeps_offsets:
                utc_names[path] = f"{path[-1]}_utc"
                while (*path[:-1], utc_names[path]) in taken:
                    utc_names[path] += "_"
        return utc_names

    def _cast(
        self, array: pa.Array, path: _Path, utc_names: dict[_Path, str], is_utc: bool = False
    ) -> pa.Array:
        if path in self._types:
            types = self._types[path]
            # Mixed keys stay text: a key cannot be null, and two may share a local time.
            if self._keeps_offsets or (len(types) > 1 and path[-1] == _KEY):
                return array.cast(pa.string())
            has_clocks = _CLOCK in types and (path[-1] == _KEY or not is_utc)
            return _clock_times(array) if has_clocks else _instants(array)
        if path in self._widened:
            return array.cast(_WIDE_INTEGER)
        if not any(inner[: len(path)] == path for inner in (*self._types, *self._widened)):
            return array
        parts: dict[str | int, pa.Array] = {}
        for step, part in _parts(array).items():
            parts[step] = self._cast(part, (*path, step), utc_names, is_utc)
            if utc_name := utc_names.get((*path, step)):
                parts[utc_name] = self._cast(part, (*path, step), utc_names, is_utc=True)
        return _with_parts(array, parts)


def integers_with_nulls(table: pa.Table) -> set[str]:
    """The names of the top-level integer columns that have nulls."""
    columns = zip(table.column_names, table.columns, strict=True)
    return {name for name, column in columns if column.type == pa.int64() and column.null_count}


def pandas_metadata(names: Iterable[str]) -> dict[str, str]:
    """The schema's metadata that makes these columns pandas' nullable integers."""
    types = {"pandas_type": "int64", "numpy_type": "Int64", "metadata": None}
    columns = [{"name": name, "field_name": name, **types} for name in sorted(names)]
    described = {"index_columns": [], "column_indexes": [], "columns": columns}
    return {"pandas": json.dumps(described)} if columns else {}


def _name(path: _Path) -> str:
    return ".".join(step for step in path if isinstance(step, str))


def _read(texts: pa.Array) -> list[datetime | None]:
    return [datetime.fromisoformat(text) if text else None for text in texts.to_pylist()]


def _clock_times(texts: pa.Array) -> pa.Array:
    return pa.array([time and time.replace(tzinfo=None) for time in _read(texts)], _CLOCK)


def _instants(texts: pa.Array) -> pa.Array:
    return pa.array([time if time and time.tzinfo else None for time in _read(texts)], _INSTANT)


def _nested(array: pa.Array, path: _Path = ()) -> Iterator[tuple[_Path, pa.Array]]:
    yield path, array
    for step, part in _parts(array).items():
        yield from _nested(part, (*path, step))


def _parts(array: pa.Array) -> dict[str | int, pa.Array]:
    if isinstance(array, pa.StructArray):
        return dict(zip(array.type.names, array.flatten(), strict=True))
    if isinstance(array, pa.MapArray):
        return {_KEY: array.keys, _ITEM: array.items}
    return {_ITEM: array.values} if isinstance(array, pa.ListArray) else {}


def _with_parts(array: pa.Array, parts: dict[str | int, pa.Array]) -> pa.Array:
    nulls = array.is_null()
    if isinstance(array, pa.StructArray):
        return pa.StructArray.from_arrays(list(parts.values()), list(parts), mask=nulls)
    if isinstance(array, pa.MapArray):
        return pa.MapArray.from_arrays(array.offsets, parts[_KEY], parts[_ITEM], mask=nulls)
    list_type = pa.list_(array.type.value_field.with_type(parts[_ITEM].type))
    return pa.ListArray.from_arrays(array.offsets, parts[_ITEM], type=list_type, mask=nulls)
