"""The type of the values that a field gives."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from structominer.document import Document
from structominer.export.shapes import UNKNOWN, Record, Shape, hints_of, shape_of_hint
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.dates import DateField, DateTimeField
from structominer.fields.definition import MISSING
from structominer.fields.dicts import DictField
from structominer.fields.lists import ListField
from structominer.fields.numbers import DecimalField, FloatField, IntField
from structominer.fields.records import StructuredField
from structominer.fields.scalars import BoolField, ElementField, HTMLField, TextField, URLField
from structominer.tables.row_fields import TextRowField

_TEXT = Shape(str)
_SHAPES: dict[type, Shape] = {
    TextField: _TEXT,
    URLField: _TEXT,
    HTMLField: _TEXT,
    ElementField: _TEXT,
    BoolField: Shape(bool),
    IntField: Shape(int),
    FloatField: Shape(float),
    DecimalField: Shape(Decimal),
    DateField: Shape(date),
    DateTimeField: Shape(datetime),
    TextRowField: Shape(dict, {"key": _TEXT, "item": _TEXT}),
}


def shape_of_document(document: type[Document]) -> Shape:
    """The record of a class's fields."""
    return Shape(Record, {name: _shape_of(field) for name, field in document._fields.items()})


def _shape_of(field: Field[Any]) -> Shape:
    shape = _converted(field)
    for processor in field._postprocessors:
        # None passes by the later postprocessors.
        may_be_none = shape.nullable or shape.is_guess
        shape = _returned(processor.function, shape)
        shape = shape._replace(nullable=shape.nullable or may_be_none)
    for handler in field._error_handlers:
        shape = _either(shape, handler.function)
    takes_default = field._missing_if_empty if isinstance(field, Collection) else True
    if field._default is MISSING or not takes_default:
        return shape
    if field._default is None:
        return shape._replace(nullable=True)
    return shape._replace(default=field._default)


def _converted(field: Field[Any]) -> Shape:
    parts = {name: _shape_of(part) for name, part in field._parts.items()}
    if isinstance(field, StructuredField):
        return Shape(Record, parts)
    if isinstance(field, ListField):
        return Shape(list, parts)
    if isinstance(field, DictField):
        name = field._key_name
        key = parts["key"] if name is None else _shape_of(field._parts["item"]._parts[name])
        return Shape(dict, {"key": key._replace(nullable=False), "item": parts["item"]})
    shape = next((_SHAPES[base] for base in type(field).__mro__ if base in _SHAPES), UNKNOWN)
    is_users = not type(field).convert.__module__.startswith("structominer.")
    return _returned(type(field).convert, shape) if is_users else shape


def _returned(function: Callable[..., Any], given: Shape) -> Shape:
    """What a function says that it returns, or else a guess that it keeps the shape."""
    stated = shape_of_hint(_return_hint(function))
    is_vague = stated == UNKNOWN or (stated.kind is given.kind and stated.has_guess)
    return given._replace(is_guess=True) if is_vague else stated


def _either(shape: Shape, handler: Callable[..., Any]) -> Shape:
    hint = _return_hint(handler)
    if hint is type(None):
        return shape._replace(nullable=True)
    handled = shape_of_hint(hint)
    if (handled.kind, handled.parts) == (shape.kind, shape.parts):
        return shape._replace(nullable=shape.nullable or handled.nullable)
    return shape._replace(is_guess=True) if handled.has_guess else Shape()


def _return_hint(function: Callable[..., Any]) -> Any:
    return function if isinstance(function, type) else hints_of(function).get("return", Any)
