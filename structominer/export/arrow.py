"""Arrow types for shapes, and values checked against them: Arrow itself would coerce."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from decimal import Context, Decimal, Inexact, InvalidOperation
from typing import Any, NamedTuple

import pyarrow as pa

from structominer.errors import FieldError
from structominer.export.column_types import DRAFT
from structominer.export.shapes import Record, Shape, basic, kind_of
from structominer.fields.definition import MISSING
from structominer.plain import to_json

_DIGITS, _PLACES = 38, 18
_EXACT = Context(prec=_DIGITS, traps=[Inexact, InvalidOperation])
_LAST_PLACE = Decimal(1).scaleb(-_PLACES)
_ANNOTATE = "give the field's last postprocessor a return annotation that covers every value"
_AS_TEXT = "keep it as text with post=str, or write JSON Lines"


class _DoesNotFit(Exception):
    def __init__(self, value: Any, reason: str, hint: str) -> None:
        self.value, self.reason, self.hint, self.path = value, reason, hint, ""

    def under(self, step: str) -> _DoesNotFit:
        self.path = step + self.path
        return self


class ArrowColumn(NamedTuple):
    type: pa.DataType
    store: Callable[[Any], Any]
    """Gives the value as Arrow takes it."""


class RowType:
    """The Arrow schema of a record's shape. It is a draft until `ColumnTypes` casts its times."""

    def __init__(self, shape: Shape) -> None:
        record = _record(shape)
        self.schema = pa.schema(list(record.type))
        self._store = record.store

    def store(self, row: Mapping[str, Any]) -> dict[str, Any]:
        """The row as Arrow takes it. Raises `FieldError` if any value would change."""
        try:
            stored: dict[str, Any] = self._store(row)
        except _DoesNotFit as error:
            path, raw = error.path.removeprefix("."), str(error.value)
            raise FieldError(path, "its column", raw, error.reason, error.hint) from None
        return stored

    def batch(self, stored: list[dict[str, Any]]) -> pa.RecordBatch:
        return pa.RecordBatch.from_pylist(stored, schema=self.schema)


def _column(shape: Shape) -> ArrowColumn:
    if shape.kind is Record and shape.parts:
        column = _checked(dict, _record(shape))
    elif shape.kind is list:
        column = _checked(list, _list(_column(shape.parts["item"])))
    elif shape.kind is dict:
        column = _checked(dict, _map(_column(shape.parts["key"]), _column(shape.parts["item"])))
    elif shape.kind in _SCALARS:
        column = _checked(shape.kind, _SCALARS[shape.kind])
    else:
        return _JSON
    try:
        column.store(None if shape.default is MISSING else shape.default)
    except _DoesNotFit:
        return _JSON
    return column


def _checked(kind: type, column: ArrowColumn) -> ArrowColumn:
    store = column.store
    takes = (kind, int) if kind in (float, Decimal) else (kind,)

    def check(value: Any) -> Any:
        if type(value) is not kind:
            value = _in_form(basic, value)
            if value is None:
                return None
            if kind_of(value) not in takes:
                reason = f"the value is {type(value).__name__}, but its column is {kind.__name__}"
                raise _DoesNotFit(value, reason, _ANNOTATE)
        return store(value)

    return ArrowColumn(column.type, check)


def _in_form(form: Callable[[Any], Any], value: Any) -> Any:
    try:
        return form(value)
    except (TypeError, ValueError) as error:
        raise _DoesNotFit(value, str(error), _AS_TEXT) from None


def _record(shape: Shape) -> ArrowColumn:
    columns = {name: _column(part) for name, part in shape.parts.items()}
    stores = {name: column.store for name, column in columns.items()}

    def store(record: Mapping[str, Any]) -> dict[str, Any]:
        stored = {}
        try:
            for name, value in record.items():
                if name not in stores:
                    raise _DoesNotFit(value, "there is no such column", _ANNOTATE)
                stored[name] = stores[name](value)
        except _DoesNotFit as error:
            raise error.under(f".{name}") from None
        return stored

    return ArrowColumn(pa.struct({name: column.type for name, column in columns.items()}), store)


def _list(item: ArrowColumn) -> ArrowColumn:
    def store(values: list[Any]) -> list[Any]:
        stored: list[Any] = []
        try:
            for value in values:
                stored.append(item.store(value))
        except _DoesNotFit as error:
            raise error.under(f"[{len(stored)}]") from None
        return stored

    # Parquet names a list's child "element", so a schema is the same when it is read back.
    return ArrowColumn(pa.list_(pa.field("element", item.type)), store)


def _map(key: ArrowColumn, item: ArrowColumn) -> ArrowColumn:
    def store(values: Mapping[Any, Any]) -> list[tuple[Any, Any]]:
        stored = []
        try:
            for name, value in values.items():
                if name is None:
                    raise _DoesNotFit(value, "a key is None", "give every entry a key")
                stored.append((key.store(name), item.store(value)))
        except _DoesNotFit as error:
            raise error.under(f"[{name!r}]") from None
        return stored

    return ArrowColumn(pa.map_(key.type, item.type), store)


def _text(value: str) -> str:
    if not value.isascii():
        _in_form(str.encode, value)
    return value


def _int(value: int) -> int:
    if not -(2**63) <= value < 2**63:
        raise _DoesNotFit(value, "the number is too large for a 64-bit column", _AS_TEXT)
    return value


def _float(value: float) -> float:
    if isinstance(value, int) and abs(value) > 2**53:
        raise _DoesNotFit(value, "the number would lose digits as a float", _ANNOTATE)
    return float(value)


def _decimal(value: Decimal | int) -> Decimal:
    try:
        if (exact := _EXACT.quantize(value, _LAST_PLACE)).is_finite():
            return exact
    except ArithmeticError:
        pass
    reason = f"a decimal column holds {_DIGITS - _PLACES} digits and {_PLACES} decimal places"
    raise _DoesNotFit(value, reason, _AS_TEXT)


def _duration(value: timedelta) -> timedelta:
    if abs(value) > timedelta(microseconds=2**63 - 1):
        raise _DoesNotFit(value, "the duration is too long for a 64-bit column", _AS_TEXT)
    return value


_SCALARS: dict[type, ArrowColumn] = {
    str: ArrowColumn(pa.string(), _text),
    bool: ArrowColumn(pa.bool_(), bool),
    int: ArrowColumn(pa.int64(), _int),
    float: ArrowColumn(pa.float64(), _float),
    Decimal: ArrowColumn(pa.decimal128(_DIGITS, _PLACES), _decimal),
    date: ArrowColumn(pa.date32(), lambda value: value),
    timedelta: ArrowColumn(pa.duration("us"), _duration),
    datetime: ArrowColumn(DRAFT, datetime.isoformat),
}
_JSON = ArrowColumn(
    pa.string(), lambda value: None if value is None else _text(_in_form(to_json, value))
)
