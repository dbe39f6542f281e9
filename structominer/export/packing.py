"""Typed values as bytes that are safe to read back: a pickle that allows only a few types."""

from __future__ import annotations

import io
import pickle
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta, timezone
from decimal import Decimal
from typing import Any

from structominer.export.shapes import basic, kind_of
from structominer.storage import StorageError

_PROTOCOL = 5
_TYPES = {
    (kind.__module__, kind.__name__): kind
    for kind in (Decimal, date, datetime, timedelta, timezone)
}
_AS_THEY_ARE = frozenset({str, int, float, bool, type(None), Decimal, date, timedelta})


def pack(value: Any) -> bytes:
    """The value with each part made `basic`. Raises `TypeError` if a part has no such form."""
    return pickle.dumps(_builtin(value), _PROTOCOL)


def unpack(data: bytes) -> Any:
    return _RestrictedUnpickler(io.BytesIO(data)).load()


class _RestrictedUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> type:
        if (module, name) not in _TYPES:
            raise StorageError(f"the saved rows are not structominer's: they name {name}")
        return _TYPES[module, name]


def _builtin(value: Any) -> Any:
    if type(value) not in _AS_THEY_ARE and type(value) is not dict:
        value = basic(value)
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, list):
        return [part if type(part) in _AS_THEY_ARE else _builtin(part) for part in value]
    if isinstance(value, dict | Mapping):
        return {
            key if type(key) is str else _key(key): (
                part if type(part) in _AS_THEY_ARE else _builtin(part)
            )
            for key, part in value.items()
        }
    return _EXACT_TYPE[kind_of(value)](value)


def _key(key: Any) -> Any:
    return tuple(map(_key, key)) if isinstance(key, tuple) else _builtin(key)


_EXACT_TYPE: dict[type, Callable[[Any], Any]] = {
    str: str.__str__,
    int: int,
    float: float,
    Decimal: Decimal,
    datetime: lambda value: datetime.fromisoformat(datetime.isoformat(value)),
    date: lambda value: date.fromordinal(value.toordinal()),
    timedelta: lambda value: timedelta(value.days, value.seconds, value.microseconds),
}
