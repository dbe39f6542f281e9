"""The JSON files that users keep: each names its format and version, and keeps values' types."""

from __future__ import annotations

import json
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from enum import Enum
from pathlib import Path
from typing import Any

from structominer.errors import StructominerError
from structominer.plain import jsonable
from structominer.values.money import Money

# An object of one short entry, which reads better on one line. No JSON string holds a newline.
_ONE_ENTRY = re.compile(r'\{\n +("[^\n]{1,70}[^\n{\[])\n +\}')


class StorageError(StructominerError, ValueError):
    """A fixture, snapshot or baseline cannot be read or saved."""


def read_stored(path: Path, kind: str, newest: int) -> dict[str, Any]:
    """The content of a file of one kind, in any version up to the newest."""
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise StorageError(f"{path} is not valid JSON ({error}); correct or delete it") from None
    if not isinstance(content, dict) or content.get("format") != f"structominer-{kind}":
        raise StorageError(f"{path} is not a structominer {kind}; move it away or use another name")
    version = content.get("version")
    if not isinstance(version, int | float) or not version >= 1:
        raise StorageError(f'{path}: "version" must be a number such as {newest}, not {version!r}')
    if version > newest:
        raise StorageError(
            f"{path} has format version {version}, and this release reads "
            f"up to {newest}; upgrade structominer"
        )
    return content


def write_stored(path: Path, kind: str, version: int, content: dict[str, Any]) -> None:
    """Write the same bytes for the same content, and never leave half a file."""
    whole = {"format": f"structominer-{kind}", "version": version, **content}
    text = json.dumps(whole, ensure_ascii=False, allow_nan=False, indent=2)
    # A lone surrogate becomes the escape that JSON has for it.
    data = (_ONE_ENTRY.sub(r"{\1}", text) + "\n").encode(errors="backslashreplace")
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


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
    if isinstance(value, timedelta):
        return {"$timedelta": str(value)}
    if isinstance(value, Money):
        return {"$money": [str(value.amount), value.currency]}
    if isinstance(value, list | tuple):
        return [encode(item) for item in value]
    if isinstance(value, Mapping):
        if all(type(key) is str and not key.startswith("$") for key in value):
            return {key: encode(item) for key, item in value.items()}
        return {"$dict": [[encode(key), encode(item)] for key, item in value.items()]}
    if not isinstance(value, Opaque):
        value = Opaque(type(value).__name__, jsonable(value, duration=str))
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


def _duration(text: str) -> timedelta:
    """The inverse of `str`."""
    days, _, clock = text.rpartition(", ")
    hours, minutes, seconds = clock.split(":")
    whole_days = int(days.split()[0]) if days else 0
    return timedelta(whole_days, float(seconds), hours=int(hours), minutes=int(minutes))


def _money(amount: str, currency: str | None) -> Money:
    return Money(Decimal(amount), currency)


def _object(kind: str, data: Any) -> Any:
    # Version 1 had no type of its own for durations.
    return _duration(data) if kind == "timedelta" else Opaque(kind, decode(data))


_DECODERS: dict[str, Callable[[Any], Any]] = {
    "$float": float,
    "$decimal": lambda text: Decimal(str(text)),
    "$datetime": datetime.fromisoformat,
    "$date": date.fromisoformat,
    "$time": time.fromisoformat,
    "$dict": lambda pairs: {_as_key(decode(key)): decode(item) for key, item in pairs},
    "$timedelta": _duration,
    "$money": lambda pair: _money(*pair),
    "$object": lambda pair: _object(*pair),
}
