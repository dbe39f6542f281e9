"""Compares two field definitions in every part."""

from __future__ import annotations

import copyreg
from collections.abc import Mapping
from enum import Enum, EnumType
from types import CodeType, FunctionType
from typing import Any

from structominer.fields.collections import Collection
from structominer.fields.definition import Definition
from structominer.sources.all_of import AllOf
from structominer.sources.base import Source
from structominer.sources.selectors import CSS, XPath

# `_lineage` differs for each copy, and processors are compared in their lists by kind.
_IGNORED = frozenset({"_lineage", "_processors"})


class Comparison:
    def __init__(self) -> None:
        self._seen: dict[tuple[int, int], object] = {}

    def same(self, one: Any, other: Any) -> bool:
        if one is other or (id(one), id(other)) in self._seen:
            return True
        if isinstance(one, Enum | EnumType) and isinstance(other, Enum | EnumType):
            return _enum_repr(one) == _enum_repr(other)
        if type(one) is not type(other) or isinstance(one, type):
            return False
        # Kept alive, since a freed object's id may be given to another.
        self._seen[id(one), id(other)] = one, other
        if isinstance(one, str | bytes | int | set | frozenset):
            return bool(one == other)
        if isinstance(one, float):
            return repr(one) == repr(other)
        ours, theirs = _parts(one), _parts(other)
        return ours is not None and theirs is not None and self._same_parts(ours, theirs)

    def _same_parts(self, ours: list[Any], theirs: list[Any]) -> bool:
        return len(ours) == len(theirs) and all(map(self.same, ours, theirs))


def _enum_repr(value: Any) -> str:
    """What is equal for an `Enum` and its printed copy, which is another class."""
    return repr([value, dict(value.__members__)] if isinstance(value, EnumType) else value)


def _parts(value: Any) -> list[Any] | None:
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, Mapping):
        return list(value.items())
    if isinstance(value, Definition):
        # A collection hands its preprocessors to its item.
        ignored = _IGNORED | {"_preprocessors"} if isinstance(value, Collection) else _IGNORED
        return sorted(item for item in vars(value).items() if item[0] not in ignored)
    if type(value) in (CSS, XPath):
        return [repr(value), sorted(value.namespaces.items())]
    if isinstance(value, Source) and type(value).__module__.startswith("structominer."):
        # A `repr` leaves out the namespaces of the selectors inside.
        inner = [one for one in vars(value).values() if isinstance(one, Source)]
        return [repr(value), value.sources if isinstance(value, AllOf) else inner]
    if isinstance(value, FunctionType):
        return [value.__code__, value.__defaults__, value.__kwdefaults__]
    if isinstance(value, CodeType):
        return [value.co_code, value.co_names, value.co_varnames, _constants(value)]
    try:
        return _reduced(value)
    except TypeError:
        return None


def _reduced(value: Any) -> list[Any]:
    """What pickle would store."""
    reducer = copyreg.dispatch_table.get(type(value))
    parts = reducer(value) if reducer else value.__reduce_ex__(4)
    if isinstance(parts, str):
        raise TypeError
    return [*parts[:3], *(list(members or ()) for members in parts[3:5])]


def _constants(code: CodeType) -> list[Any]:
    """The code's constants, with the docstring's indentation removed."""
    first, *rest = code.co_consts or (None,)
    is_doc = isinstance(first, str) and code.co_name.isidentifier()
    return [first.split() if is_doc else first, *rest]
