"""A page's expected values, as JSON that keeps their types."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime, time
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Any

from structominer.plain import jsonable
from structominer.testing.storage import StorageError, read_stored, write_stored

VERSION = 1


@dataclass(frozen=True)
class Snapshot:
    """What a saved page has lost, and its expected values by field name."""

    url: str | None = None
    encoding: str | None = None
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Snapshot:
        content = read_stored(path, "snapshot", VERSION)
        try:
            values = {name: decode(value) for name, value in content.get("values", {}).items()}
        except (AttributeError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise StorageError(f"{path} has a damaged value ({error!r}); mend it") from None
        url, encoding = content.get("url"), content.get("encoding")
        if not isinstance(url, str | None) or not isinstance(encoding, str | None):
            raise StorageError(f'{path}: "url" and "encoding" must each be a string or null')
        return cls(url, encoding, values)

    def save(self, path: Path) -> None:
        values = {name: encode(value) for name, value in self.values.items()}
        content = {"url": self.url, "encoding": self.encoding, "values": values}
        write_stored(path, "snapshot", VERSION, content)


@dataclass(frozen=True)
class Opaque:
    """An object of the user's own, as far as a snapshot keeps it: its class's name and JSON."""

    kind: str
    data: Any

    def __repr__(self) -> str:
        return f"{self.kind}({self.data!r})"


def as_stored(value: Any) -> Any:
    """The value as it would come back from a snapshot. `TypeError` if it cannot be stored."""
    return decode(encode(value))


def encode(value: Any) -> Any:
    """The value in JSON's types. What JSON lacks becomes `{"$type": ...}`."""
    if isinstance(value, float) and not math.isfinite(value):
        return {"$float": repr(value)}
    if value is None or (isinstance(value, str | int | float) and not isinstance(value, Enum)):
        return str.__str__(value) if isinstance(value, str) else value
    if isinstance(value, Decimal):
        return {"$decimal": str(value)}
    for kind in (datetime, date, time):
        if isinstance(value, kind):
            return {f"${kind.__name__}": value.isoformat()}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    if isinstance(value, Mapping):
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: encode(item) for key, item in value.items()}
        return {"$dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if not isinstance(value, Opaque):
        value = Opaque(type(value).__name__, jsonable(value))
    return {"$object": [value.kind, encode(value.data)]}


def decode(data: Any) -> Any:
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    if len(data) == 1 and (tag := next(iter(data))).startswith("$"):
        return _DECODERS[tag](data[tag])
    return {key: decode(item) for key, item in data.items()}


def _as_key(value: Any) -> Any:
    return tuple(map(_as_key, value)) if isinstance(value, list) else value


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "$float": float,
    "$decimal": lambda text: Decimal(str(text)),
    "$datetime": datetime.fromisoformat,
    "$date": date.fromisoformat,
    "$time": time.fromisoformat,
    "$dict": lambda pairs: {_as_key(decode(key)): decode(item) for key, item in pairs},
    "$object": lambda pair: Opaque(pair[0], decode(pair[1])),
}
