"""The Arrow type of each column of times, which only all of a run's values can tell.

A timestamp column holds either instants or clock times, never both. So rows are drafted with their
times as ISO text, and each such column is cast once it is known what it holds.
"""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator

import pyarrow as pa
import pyarrow.compute as pc

DRAFT = pa.large_string()
"""The type of a time in a draft. No other column has it."""

_INSTANT, _CLOCK, _TEXT = pa.timestamp("us", "UTC"), pa.timestamp("us"), pa.string()
_HAS_OFFSET = r"T[\d:.]+[-+]\d\d:\d\d$"  # Arrow reads no offset that has seconds.
_HAS_NONE = r"T[\d:.]+$"
_MIXED = (
    "%r is ISO text, not timestamps: some of its times have an offset and some have none. "
    "For timestamps, give those a zone in a postprocessor."
)

_Path = tuple[str, ...]


class Times:
    """The types that the times of some drafts ask for.

    Args:
        draft: The drafts' schema.
        keep_offsets: Leave every time as text.
    """

    def __init__(self, draft: pa.Schema, keep_offsets: bool = False) -> None:
        self._keeps_offsets = keep_offsets
        self._draft = pa.struct(list(draft))
        self._types: dict[_Path, set[pa.DataType]] = {
            path: {_TEXT} if keep_offsets else set() for path, _ in _times(pa.nulls(0, self._draft))
        }

    @property
    def are_settled(self) -> bool:
        """Whether no further value could change a type."""
        return all(_type_for(types) == _TEXT for types in self._types.values())

    def note(self, draft: pa.RecordBatch) -> None:
        for path, texts in _times(draft.to_struct_array()):
            self._types[path] |= _types_of(texts)

    def merge(self, other: Times) -> None:
        for path, types in other._types.items():
            self._types[path] |= types

    def log_mixed(self) -> None:
        """Say which columns are text where timestamps were to be expected."""
        for path, types in self._types.items():
            if types >= {_INSTANT, _CLOCK} and not self._keeps_offsets:
                logging.getLogger("structominer").warning(_MIXED, ".".join(path))

    @property
    def schema(self) -> pa.Schema:
        return pa.schema(list(self._cast(pa.nulls(0, self._draft), ()).type))

    def table(self, drafts: Iterable[pa.RecordBatch]) -> pa.Table:
        return pa.Table.from_batches(map(self.cast, drafts), self.schema)

    def cast(self, draft: pa.RecordBatch) -> pa.RecordBatch:
        """The rows of a draft that has been noted, with their final types."""
        if not self._types:
            return draft
        return pa.RecordBatch.from_struct_array(self._cast(draft.to_struct_array(), ()))

    def _cast(self, array: pa.Array, path: _Path) -> pa.Array:
        if path in self._types:
            return array.cast(_type_for(self._types[path]))
        if not any(time[: len(path)] == path for time in self._types):
            return array
        parts = [self._cast(part, (*path, name)) for name, part in _parts(array).items()]
        return _with_parts(array, parts)


def _type_for(types: set[pa.DataType]) -> pa.DataType:
    return _TEXT if len(types) > 1 else next(iter(types), _INSTANT)


def _types_of(texts: pa.Array) -> set[pa.DataType]:
    counts = {
        type: pc.sum(pc.match_substring_regex(texts, pattern), min_count=0).as_py()
        for type, pattern in ((_INSTANT, _HAS_OFFSET), (_CLOCK, _HAS_NONE))
    }
    counts[_TEXT] = len(texts) - texts.null_count - sum(counts.values())
    return {type for type, count in counts.items() if count}


def _times(array: pa.Array, path: _Path = ()) -> Iterator[tuple[_Path, pa.Array]]:
    if array.type == DRAFT:
        yield path, array
    for name, part in _parts(array).items():
        yield from _times(part, (*path, name))


def _parts(array: pa.Array) -> dict[str, pa.Array]:
    if isinstance(array, pa.StructArray):
        return dict(zip(array.type.names, array.flatten(), strict=True))
    if isinstance(array, pa.MapArray):
        return {"key": array.keys, "item": array.items}
    return {"item": array.values} if isinstance(array, pa.ListArray) else {}


def _with_parts(array: pa.Array, parts: list[pa.Array]) -> pa.Array:
    """Arrow's own cast of a nested array would also parse the empty texts under a null record."""
    nulls = array.is_null()
    if isinstance(array, pa.StructArray):
        return pa.StructArray.from_arrays(parts, array.type.names, mask=nulls)
    if isinstance(array, pa.MapArray):
        return pa.MapArray.from_arrays(array.offsets, *parts, mask=nulls)
    list_type = pa.list_(array.type.value_field.with_type(parts[0].type))
    return pa.ListArray.from_arrays(array.offsets, *parts, type=list_type, mask=nulls)
