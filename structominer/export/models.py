"""Loads values into a dataclass or a pydantic model."""

from __future__ import annotations

import dataclasses
import types
import typing
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, TypeVar, cast

from structominer.errors import SchemaError
from structominer.export.shapes import SCALARS, basic, hints_of, kind_of
from structominer.plain import plain

T = TypeVar("T")


def to_model(values: Mapping[str, Any], model: type[T]) -> T:
    """An instance made from the values that the model names.

    A pydantic model validates by its own rules. A dataclass takes each value as it is, so one of
    another type than its annotation raises `SchemaError`.
    """
    if not isinstance(model, type) or not (dataclasses.is_dataclass(model) or _is_pydantic(model)):
        raise SchemaError(f"a model is a dataclass or a pydantic model, not {model!r}")
    return cast("T", _load(plain(values), model, model.__name__))


def _is_pydantic(model: type) -> bool:
    return hasattr(model, "__pydantic_validator__")


def _load(value: Any, hint: Any, path: str) -> Any:
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if origin in (typing.Union, types.UnionType):
        return _load_any_of(value, hint, path)
    if origin is typing.Literal and value not in arguments:
        raise _mismatch(value, hint, path)
    if origin is Any or not isinstance(origin, type):
        return value
    is_model = _is_pydantic(origin) or dataclasses.is_dataclass(origin)
    if is_model and dataclasses.is_dataclass(type(value)) and not isinstance(value, origin):
        value = basic(value)  # Such as Money, for a model that has a class of its own for it.
    if _is_pydantic(origin):
        return cast("Any", origin).__pydantic_validator__.validate_python(value, by_name=True)
    if isinstance(value, dict):
        if dataclasses.is_dataclass(origin):
            return _load_dataclass(value, origin, path)
        if origin in (dict, Mapping) and arguments:
            key, item = arguments
            return {_load(k, key, path): _load(v, item, f"{path}[{k!r}]") for k, v in value.items()}
    if isinstance(value, list) and origin in (list, tuple, set, frozenset, Sequence):
        return _load_items(value, hint, path)
    return _load_single(value, origin, path)


def _load_any_of(value: Any, hint: Any, path: str) -> Any:
    failures = []
    for choice in typing.get_args(hint):
        try:
            return _load(value, choice, path)
        except ValueError as error:
            failures.append(error)
    raise failures[0]


def _load_dataclass(values: dict[str, Any], model: type, path: str) -> Any:
    hints = hints_of(model)
    arguments = {}
    for field in dataclasses.fields(model):
        name, hint = field.name, hints.get(field.name, field.type)
        if field.init and name in values:
            if isinstance(hint, str) and isinstance(values[name], list | dict):
                raise SchemaError(f"{path}.{name}: define {hint!r} at the top level of its module")
            arguments[name] = _load(values[name], hint, f"{path}.{name}")
        elif field.init and field.default is field.default_factory is dataclasses.MISSING:
            raise SchemaError(f"{path}.{name} has no value; there are {', '.join(values)}")
    return model(**arguments)


def _load_items(values: list[Any], hint: Any, path: str) -> Any:
    origin, hints = typing.get_origin(hint) or hint, typing.get_args(hint) or (Any, ...)
    if origin is not tuple or hints[-1] is ...:
        hints = hints[:1] * len(values)
    if len(hints) != len(values):
        raise _mismatch(values, hint, path)
    items = [_load(value, hints[at], f"{path}[{at}]") for at, value in enumerate(values)]
    return items if origin is Sequence else origin(items)


def _load_single(value: Any, kind: type, path: str) -> Any:
    if issubclass(kind, Enum) and value in [member.value for member in kind]:
        return kind(value)
    if kind in SCALARS:
        # To Python a datetime is a date and a bool an int; and, to a type checker, an int a float.
        fits = kind_of(value) is kind or (kind is float and type(value) is int)
    else:
        fits = isinstance(value, dict if typing.is_typeddict(kind) else kind)
    if not fits:
        raise _mismatch(value, kind, path)
    return value


def _mismatch(value: Any, hint: Any, path: str) -> SchemaError:
    wanted = hint.__name__ if isinstance(hint, type) else hint
    return SchemaError(
        f"{path} is annotated as {wanted}, but its value is {value!r:.80}; "
        "change the annotation or the field"
    )
