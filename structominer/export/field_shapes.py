"""The type of the values that a field gives."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from lxml import etree

from structominer.export.shapes import UNKNOWN, Record, Shape, hints_of, shape_of_hint
from structominer.fields.description import (
    Declared,
    FieldInfo,
    describe,
)

_TEXT = Shape(str)


def shape_of_document(document: type[Declared]) -> Shape:
    """The record of a class's fields."""
    fields = describe(document).fields
    return Shape(Record, {name: _shape_of(field) for name, field in fields.items()})


def _shape_of(field: FieldInfo) -> Shape:
    shape = _converted(field)
    for processor in field.processors_of("postprocessor"):
        # None passes by the later postprocessors.
        may_be_none = shape.nullable or shape.is_guess
        shape = _returned(processor.function, shape)
        shape = shape._replace(nullable=shape.nullable or may_be_none)
    for handler in field.processors_of("error_handler"):
        shape = _either(shape, handler.function)
    if not field.uses_default:
        return shape
    if field.default is None:
        return shape._replace(nullable=True)
    return shape._replace(default=field.default)


def _converted(field: FieldInfo) -> Shape:
    parts = {name: _shape_of(child) for name, child in field.children.items()}
    if field.kind == "record":
        return Shape(Record, parts)
    if field.kind == "list":
        return Shape(list, parts)
    if field.kind == "dict":
        key = parts.get("key") or _shape_of(field.children["item"].children[field.options["key"]])
        return Shape(dict, {"key": key._replace(nullable=False), "item": parts["item"]})
    shape = _TEXT if field.value_type is etree._Element else shape_of_hint(field.value_type)
    convert = type(field.definition).convert
    is_users = not convert.__module__.startswith("structominer.")
    return _returned(convert, shape) if is_users else shape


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
