"""Documents' values as plain data and as JSON."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from datetime import date, time, timedelta
from decimal import Decimal
from enum import Enum
from typing import Any

from lxml import etree

_AS_THEY_ARE = frozenset({str, int, float, bool, type(None)})
_TIMES = (date, time)


def plain(value: Any) -> Any:
    """A copy of the value that shares no list or dict with it."""
    if isinstance(value, Mapping):
        return {key: plain(child) for key, child in value.items()}
    if isinstance(value, list):
        return [plain(child) for child in value]
    return value


def iso_duration(duration: timedelta) -> str:
    """The duration as in ISO 8601, such as `PT1H30M`. Days count as 24 hours."""
    size = abs(duration)
    minutes, seconds = divmod(size.days * 86400 + size.seconds, 60)
    fraction = f".{size.microseconds:06}".rstrip("0").rstrip(".")
    parts = (f"{minutes // 60}H", f"{minutes % 60}M", f"{seconds}{fraction}S")
    written = "".join(part for part in parts if part[:-1] != "0") or "0S"
    return f"{'-' if duration.days < 0 else ''}PT{written}"


def jsonable(value: Any, duration: Callable[[timedelta], str] = iso_duration) -> Any:
    """The value in JSON's types. Decimals become strings, which keep every digit."""
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, _TIMES):
        return value.isoformat()
    if isinstance(value, list | tuple):
        return [jsonable(child, duration) for child in value]
    if isinstance(value, Mapping):
        return {jsonable(key, duration): jsonable(child, duration) for key, child in value.items()}
    return _jsonable_object(value, duration)


def _jsonable_object(value: Any, duration: Callable[[timedelta], str]) -> Any:
    if isinstance(value, timedelta):
        return duration(value)
    if isinstance(value, Enum):
        return jsonable(value.value, duration)
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, set | frozenset):
        return sorted((jsonable(member, duration) for member in value), key=repr)
    if isinstance(value, etree._Element):
        return etree.tostring(value, encoding="unicode", with_tail=False)
    if hasattr(value, "__dataclass_fields__"):
        from dataclasses import fields

        return {f.name: jsonable(getattr(value, f.name), duration) for f in fields(value)}
    if any("__str__" in vars(base) for base in type(value).__mro__[:-1]):
        return str(value)
    raise TypeError(f"a {type(value).__name__} has no JSON form; return plain data or add __str__")


def to_json(value: Any, **options: Any) -> str:
    """The value as JSON text. The options are those of `json.dumps`."""
    if not options:
        try:
            return _encode(value)
        except TypeError:  # The encoder asks about values, but not about keys such as dates.
            pass
    return json.dumps(jsonable(value), **{"ensure_ascii": False, "allow_nan": False, **options})


_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, check_circular=False, default=jsonable
).encode
