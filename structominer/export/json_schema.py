"""The JSON Schema of a Document class."""

from __future__ import annotations

import copy
import inspect
from datetime import date, datetime, timedelta
from decimal import Decimal
from typing import Any

from structominer.export.shapes import Record, Shape, shape_of_document
from structominer.fields.definition import MISSING
from structominer.fields.description import Declared
from structominer.plain import jsonable

_SCALARS: dict[type, dict[str, Any]] = {
    str: {"type": "string"},
    bool: {"type": "boolean"},
    int: {"type": "integer"},
    float: {"type": "number"},
    Decimal: {"type": "string", "pattern": r"^-?[0-9]+(\.[0-9]+)?$"},
    date: {"type": "string", "format": "date"},
    # The format "date-time" demands an offset, which many pages do not give.
    datetime: {"type": "string", "pattern": r"^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}"},
    # The format "duration" has no sign and no fraction of a second.
    timedelta: {"type": "string", "pattern": r"^-?P[-0-9.DTHMS]+$"},
}


def json_schema(document: type[Declared]) -> dict[str, Any]:
    """A schema that the JSON of every document without errors satisfies."""
    description = {"description": inspect.cleandoc(document.__doc__)} if document.__doc__ else {}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": document.__name__,
        **description,
        **_schema(shape_of_document(document)),
    }


def _schema(shape: Shape) -> dict[str, Any]:
    if shape.is_guess or shape.kind is object:
        return {}
    schema = _of_kind(shape)
    if shape.choices and not shape.parts:
        schema["enum"] = jsonable([*shape.choices, None] if shape.nullable else shape.choices)
    if shape.nullable:
        schema["type"] = [schema["type"], "null"]
    default = shape.default
    fits = type(default) is shape.kind and not (shape.parts and default)
    if default is MISSING or (jsonable(default) in schema["enum"] if "enum" in schema else fits):
        return schema
    return {"anyOf": [schema, {"const": jsonable(default)}]}


def _of_kind(shape: Shape) -> dict[str, Any]:
    parts = {name: _schema(part) for name, part in shape.parts.items()}
    if shape.kind is Record:
        return {
            "type": "object",
            "properties": parts,
            "required": list(parts),
            "additionalProperties": False,
        }
    if shape.kind is list:
        return {"type": "array", "items": parts["item"]}
    if shape.kind is dict:
        return {"type": "object", "additionalProperties": parts["item"]}
    return copy.copy(_SCALARS[shape.kind])
