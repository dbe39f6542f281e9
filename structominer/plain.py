"""Documents' values as plain data and as JSON."""

from __future__ import annotations

import json
from collections.abc import Mapping
from datetime import date, time
from decimal import Decimal
from enum import Enum
from typing import Any

from lxml import etree


def plain(value: Any) -> Any:
    """A copy of the value that shares no list or dict with it."""
    if isinstance(value, Mapping):
        return {key: plain(child) for key, child in value.items()}
    if isinstance(value, list):
        return [plain(child) for child in value]
    return value


def jsonable(value: Any) -> Any:
    """The value in JSON's types. Decimals become strings, which keep every digit."""
    if value is None or type(value) in (str, int, float, bool):
        return value
    if isinstance(value, list | tuple):
        return [jsonable(child) for child in value]
    if isinstance(value, Mapping):
        return {jsonable(key): jsonable(child) for key, child in value.items()}
    return _jsonable_object(value)


def _jsonable_object(value: Any) -> Any:
    import dataclasses

    if isinstance(value, Decimal):
        return format(value, "f")
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, Enum):
        return jsonable(value.value)
    if isinstance(value, str | int | float):
        return value
    if isinstance(value, set | frozenset):
        return sorted(map(jsonable, value), key=repr)
    if isinstance(value, etree._Element):
        return etree.tostring(value, encoding="unicode", with_tail=False)
    if dataclasses.is_dataclass(value):
        return {f.name: jsonable(getattr(value, f.name)) for f in dataclasses.fields(value)}
    if any("__str__" in vars(base) for base in type(value).__mro__[:-1]):
        return str(value)
    raise TypeError(f"a {type(value).__name__} has no JSON form; return plain data or add __str__")


def to_json(value: Any, **options: Any) -> str:
    """The value as JSON text. The options are those of `json.dumps`."""
    return json.dumps(jsonable(value), **{"ensure_ascii": False, "allow_nan": False, **options})
