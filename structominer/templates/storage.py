"""Reads and writes the JSON file that a template is saved as."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from structominer.errors import SchemaError

_FORMAT = "structominer-template"
_FORMAT_VERSION = 1


class StoredTemplate(NamedTuple):
    html: bool
    tolerance: int
    samples: int
    literals: list[str]
    hole_shapes: list[str]


def write_template(path: str | os.PathLike[str], stored: StoredTemplate) -> None:
    content = {"format": _FORMAT, "format_version": _FORMAT_VERSION, **stored._asdict()}
    # Raw text keeps two neighbouring surrogates apart. Escaped, JSON would join them.
    text = json.dumps(content, indent=1, ensure_ascii=False) + "\n"
    Path(path).write_bytes(text.encode("utf-8", "surrogatepass"))


def read_template(path: str | os.PathLike[str]) -> StoredTemplate:
    try:
        content = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise SchemaError(f"{path} is not a saved template: it is not JSON ({error})") from None
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise SchemaError(f"{path} is not a saved template; Template.save writes one")
    if (version := content.get("format_version")) != _FORMAT_VERSION:
        raise SchemaError(
            f"{path} has format version {version!r}, and this release reads version "
            f"{_FORMAT_VERSION}; upgrade structominer"
        )
    stored = StoredTemplate._make(map(content.get, StoredTemplate._fields))
    if not _is_valid(stored):
        raise SchemaError(f"the saved template {path} is damaged; learn it again")
    return stored


def _is_valid(stored: StoredTemplate) -> bool:
    return (
        type(stored.html) is bool
        and all(type(count) is int and count >= 0 for count in (stored.tolerance, stored.samples))
        and all(map(_is_list_of_texts, (stored.literals, stored.hole_shapes)))
        and len(stored.literals) == len(stored.hole_shapes) + 1
        and all(stored.literals[1:-1])
    )


def _is_list_of_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, str) for item in value)
