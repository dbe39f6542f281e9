"""The type of a value, as told by its field, by an annotation, or by sample values."""

from __future__ import annotations

import dataclasses
import types
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from datetime import date, datetime, timedelta
from decimal import Decimal
from enum import Enum, Flag
from typing import Any, NamedTuple

from lxml import etree

from structominer.fields.definition import MISSING
from structominer.fields.description import (
    Declared,
    FieldInfo,
    describe,
)
from structominer.plain import jsonable

SCALARS = (str, bool, int, float, Decimal, datetime, date, timedelta)
"""Subclasses come before their bases."""
_PART_NAMES: dict[type, tuple[str, ...]] = {list: ("item",), dict: ("key", "item")}
_MAX_NAMES_IN_A_RECORD = 64


class Record:
    """The kind of a dict whose keys are known."""


class Shape(NamedTuple):
    kind: type = object
    """One of `SCALARS`, `list`, `dict` or `Record`; `object` is anything."""
    parts: Mapping[str, Shape] = {}
    """A record's children, a list's `item`, or a dict's `key` and `item`."""
    nullable: bool = False
    is_guess: bool = False
    """Whether the user's code may return another kind."""
    default: Any = MISSING
    choices: tuple[Any, ...] = ()
    """All the values that it can have, if they are known."""

    @property
    def has_guess(self) -> bool:
        return self.is_guess or any(part.has_guess for part in self.parts.values())


UNKNOWN = Shape(is_guess=True)


def shape_of_hint(hint: Any, within: tuple[Any, ...] = ()) -> Shape:
    """The shape of an annotation."""
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        others = [one for one in arguments if one is not type(None)]
        shape = shape_of_hint(others[0], within) if len(others) == 1 else Shape()
        return shape._replace(nullable=shape.nullable or len(others) < len(arguments))
    if origin is typing.Literal:
        return _shape_of_choices(arguments)
    if origin in SCALARS:
        return Shape(origin)
    if not isinstance(origin, type) or origin in within:
        return UNKNOWN
    if issubclass(origin, Enum):
        # Flags combine into values that are not members.
        shape = _shape_of_choices(list(origin))
        return shape._replace(choices=()) if issubclass(origin, Flag) else shape
    if dataclasses.is_dataclass(origin) or typing.is_typeddict(origin):
        return _shape_of_class(origin, (*within, origin))
    parts = [shape_of_hint(one, within) for one in arguments if one is not ...]
    if issubclass(origin, Mapping) and len(parts) == 2:
        return Shape(dict, {"key": parts[0], "item": parts[1]})
    if origin in (list, tuple, set, frozenset, Sequence, Set):
        is_uniform = parts and all(part == parts[0] for part in parts)
        return Shape(list, {"item": parts[0] if is_uniform else UNKNOWN})
    return UNKNOWN


def _shape_of_choices(choices: Sequence[Any]) -> Shape:
    values = [choice.value if isinstance(choice, Enum) else choice for choice in choices]
    shape = _shape_of_values(values, UNKNOWN)
    return shape._replace(nullable=None in values, choices=tuple(_basic_values(values)))


def _shape_of_class(cls: type, within: tuple[Any, ...]) -> Shape:
    hints = hints_of(cls)
    if dataclasses.is_dataclass(cls):
        hints = {field.name: hints.get(field.name) for field in dataclasses.fields(cls)}
    parts = {name: shape_of_hint(hint, within) for name, hint in hints.items()}
    return Shape(Record, parts, is_guess=not parts or bool(getattr(cls, "__optional_keys__", ())))


def hints_of(annotated: Any) -> dict[str, Any]:
    """A function's or class's annotations, or none if their names cannot be found."""
    try:
        return typing.get_type_hints(annotated)
    except (NameError, TypeError, AttributeError):
        return {}


def basic(value: Any) -> Any:
    """The value as one of `SCALARS`, a list, a mapping or `None`. Its parts stay as they are."""
    if isinstance(value, Enum):
        return basic(value.value)
    if value is None or isinstance(value, (*SCALARS, list, Mapping)):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Set):
        return sorted(value, key=lambda member: repr(jsonable(member)))
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return jsonable(value)


def kind_of(value: Any) -> type:
    """The kind of a value that is `basic`. Every mapping is a `dict`."""
    return next((kind for kind in (*SCALARS, list) if isinstance(value, kind)), dict)


def infer_shape(shape: Shape, values: Iterable[Any]) -> Shape:
    """The shape, with each guess replaced by what the values show."""
    if shape.is_guess:
        return _shape_of_values(values, shape)
    if not shape.has_guess:
        return shape
    held = [one for one in _basic_values(values) if kind_of(one) is _python_kind(shape)]
    parts = {
        name: infer_shape(part, _child_values(shape, held, name))
        for name, part in shape.parts.items()
    }
    return shape._replace(parts=parts)


def _shape_of_values(values: Iterable[Any], expected: Shape) -> Shape:
    """The narrowest shape that holds the values. With none to go by, it is `expected`."""
    values = _basic_values(values)
    kinds = set(map(kind_of, values))
    if int in kinds and kinds - {int} in ({float}, {Decimal}):
        kinds.remove(int)
    if len(kinds) != 1:
        return Shape() if kinds else expected
    shape = Shape(kinds.pop())
    if shape.kind is _python_kind(expected):
        shape = Shape(expected.kind, expected.parts)
    names: Iterable[str] = _PART_NAMES.get(shape.kind, ())
    if _python_kind(shape) is dict and expected.kind is not dict:
        keys = dict.fromkeys(key for value in values for key in value)
        is_regular = shape.kind is Record or all(len(value) == len(keys) for value in values)
        is_named = 0 < len(keys) <= _MAX_NAMES_IN_A_RECORD and all(type(k) is str for k in keys)
        if shape.kind is Record or (is_regular and is_named):
            shape, names = shape._replace(kind=Record), keys or shape.parts
    parts = {
        name: _shape_of_values(_child_values(shape, values, name), shape.parts.get(name, UNKNOWN))
        for name in names
    }
    return shape._replace(parts=parts)


def _basic_values(values: Iterable[Any]) -> list[Any]:
    held = []
    for value in values:
        try:
            held.append(basic(value))
        except TypeError:  # It cannot be stored at all, and will fail its own page.
            continue
    return [value for value in held if value is not None]


def _python_kind(shape: Shape) -> type:
    return dict if shape.kind is Record else shape.kind


def _child_values(shape: Shape, values: list[Any], name: str) -> Iterable[Any]:
    if shape.kind is Record:
        return (value.get(name) for value in values)
    takes_values = shape.kind is dict and name == "item"
    return (part for value in values for part in (value.values() if takes_values else value))


def shape_of_document(document: type[Declared]) -> Shape:
    """The record of a class's fields."""
    fields = describe(document).fields
    return Shape(Record, {name: _shape_of_field(field) for name, field in fields.items()})


def _shape_of_field(field: FieldInfo) -> Shape:
    shape = _shape_before_processors(field)
    for processor in field.processors_of("postprocessor"):
        # Postprocessors are skipped for None.
        may_be_none = shape.nullable or shape.is_guess
        shape = _shape_returned_by(processor.function, shape)
        shape = shape._replace(nullable=shape.nullable or may_be_none)
    for handler in field.processors_of("error_handler"):
        shape = _with_error_handler(shape, handler.function)
    if not field.uses_default:
        return shape
    if field.default is None:
        return shape._replace(nullable=True)
    return shape._replace(default=field.default)


def _shape_before_processors(field: FieldInfo) -> Shape:
    parts = {name: _shape_of_field(child) for name, child in field.children.items()}
    if field.kind == "record":
        return Shape(Record, parts)
    if field.kind == "list":
        return Shape(list, parts)
    if field.kind == "dict":
        key = parts.get("key") or _shape_of_field(
            field.children["item"].children[field.options["key"]]
        )
        return Shape(dict, {"key": key._replace(nullable=False), "item": parts["item"]})
    shape = Shape(str) if field.value_type is etree._Element else shape_of_hint(field.value_type)
    convert = type(field.definition).convert
    is_users = not convert.__module__.startswith("structominer.")
    return _shape_returned_by(convert, shape) if is_users else shape


def _shape_returned_by(function: Callable[..., Any], given: Shape) -> Shape:
    """What a function says that it returns, or else a guess that it keeps the shape."""
    stated = shape_of_hint(_return_hint(function))
    is_vague = stated == UNKNOWN or (stated.kind is given.kind and stated.has_guess)
    return given._replace(is_guess=True) if is_vague else stated


def _with_error_handler(shape: Shape, handler: Callable[..., Any]) -> Shape:
    hint = _return_hint(handler)
    if hint is type(None):
        return shape._replace(nullable=True)
    handled = shape_of_hint(hint)
    if (handled.kind, handled.parts) == (shape.kind, shape.parts):
        return shape._replace(nullable=shape.nullable or handled.nullable)
    return shape._replace(is_guess=True) if handled.has_guess else Shape()


def _return_hint(function: Callable[..., Any]) -> Any:
    return function if isinstance(function, type) else hints_of(function).get("return", Any)
