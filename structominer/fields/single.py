"""The base of single-valued fields. Its types tell checkers what a missing value becomes."""

from __future__ import annotations

from re import Pattern
from typing import TYPE_CHECKING, Generic, Never, Protocol, TypedDict, TypeVar, Unpack

from structominer.fields.base import Field
from structominer.fields.definition import Callables, Sources

T_co = TypeVar("T_co", covariant=True)

if TYPE_CHECKING:
    import typing_extensions

    Absent = typing_extensions.TypeVar("Absent", covariant=True, default=Never)
    """The type of the default: `None` for an optional field, and nothing for a required one."""

    class _Flag(Protocol[Absent]):
        """Fits `True`, whose `__delattr__` returns `None`: so `optional=True` infers `None`."""

        def __delattr__(self, name: str, /) -> Absent: ...  # type: ignore[override]

    class SingleOptions(TypedDict, Generic[Absent], total=False):
        css: str | None
        optional: _Flag[Absent]
        default: Absent
        re: str | Pattern[str] | None
        pre: Callables
        post: Callables
else:
    Absent = TypeVar("Absent", covariant=True)
    SingleOptions = dict


class SingleField(Field[T_co | Absent], Generic[T_co, Absent]):
    if TYPE_CHECKING:

        def __init__(self, source: Sources = None, **options: Unpack[SingleOptions[Absent]]): ...
