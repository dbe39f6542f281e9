"""Reads examples for the command line: `price=19.99` arguments, and JSON or JSON Lines files."""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from structominer.errors import LearningError
from structominer.values.booleans import parse_bool

_TYPES: dict[str, Callable[[str], Any]] = {
    "text": str,
    "int": int,
    "decimal": Decimal,
    "float": float,
    "bool": parse_bool,
    "date": date.fromisoformat,
    "datetime": datetime.fromisoformat,
}
_DATES = {"date": r"\d{4}-\d\d-\d\d", "datetime": r"\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.+Z-]*"}
# With a leading zero or ten digits it is text, such as a postcode, phone number or ISBN.
_NUMBERS = {"int": r"-?(?:0|[1-9]\d{0,8})", "decimal": r"-?(?:0|[1-9]\d*)\.\d+"}
_NOT_SPACE = re.compile(r"\S")


def read_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """The values of `name=value` and `name:type=value` arguments. A repeated name is a list."""
    written: dict[str, list[str]] = {}
    for assignment in assignments:
        key, sign, text = assignment.partition("=")
        if not (key and sign):
            raise LearningError(f"{assignment!r} is not NAME=VALUE; quote a value that has spaces")
        written.setdefault(key, []).append(text)
    values = {key: texts if texts[1:] else texts[0] for key, texts in written.items()}
    return _typed_record(values, _DATES | _NUMBERS)


def read_examples_file(path: Path) -> Iterator[tuple[Path, str | None, dict[str, Any]]]:
    """Each example's page, URL and values. Pages are found from the file's own folder."""
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise LearningError(f"{path} is not in UTF-8; save it so") from None
    decoder, end = json.JSONDecoder(parse_float=Decimal), 0
    while start := _NOT_SPACE.search(text, end):
        try:
            value, end = decoder.raw_decode(text, start.start())
            for example in value if isinstance(value, list) else [value]:
                yield _read_example(example, path.parent)
        except json.JSONDecodeError as error:
            raise LearningError(f"{path}, line {error.lineno}: not JSON: {error.msg}") from None
        except ValueError as error:
            line = text.count("\n", 0, start.start()) + 1
            raise LearningError(f"{path}, line {line}: {error}") from None


def _read_example(example: Any, folder: Path) -> tuple[Path, str | None, dict[str, Any]]:
    match example:
        case {"page": str(page), "values": dict(values)}:
            return folder / page, example.get("url"), _typed_record(values, _DATES)
    raise LearningError('an example is like {"page": "kettle.html", "values": {"title": "Kettle"}}')


def _typed_record(record: dict[str, Any], guesses: dict[str, str]) -> dict[str, Any]:
    typed = {}
    for key, value in record.items():
        name, _, type_name = key.rpartition(":")
        name, type_name = (name, type_name) if name and type_name in _TYPES else (key, "")
        if name in typed:
            raise LearningError(f"{name} is given with two types; write it the same each time")
        try:
            typed[name] = _typed(value, type_name or _guess(value, guesses), guesses)
        except LearningError:
            raise
        except (ValueError, ArithmeticError):
            raise LearningError(
                f"{name}: {value!r} is no {type_name or 'date'}; {name}:text reads it as text"
            ) from None
    return typed


def _guess(value: Any, guesses: dict[str, str]) -> str:
    """The type whose pattern fits every text of the value, or `""`."""
    texts = value if isinstance(value, list) else [value]
    names = {
        next((name for name, look in guesses.items() if re.fullmatch(look, text)), "")
        for text in texts
        if isinstance(text, str) and text != "..."
    }
    return "decimal" if names == {"int", "decimal"} else names.pop() if len(names) == 1 else ""


def _typed(value: Any, type_name: str, guesses: dict[str, str]) -> Any:
    if isinstance(value, dict):
        return _typed_record(value, guesses)
    if isinstance(value, list):
        return [_typed(item, type_name, guesses) for item in value]
    if value == "...":
        return ...
    return _TYPES[type_name](str(value)) if type_name and value is not None else value
