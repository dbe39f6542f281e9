"""The base of single-valued fields. Its types tell checkers what a missing value becomes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Generic, Never, Protocol, TypedDict, TypeVar, Unpack

from structominer.fields.base import PENDING, Field, Settled
from structominer.fields.definition import MISSING, Callables, Setting, Sources
from structominer.page import Page
from structominer.sources.matches import Match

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
        pre: Callables
        post: Callables
else:
    Absent = TypeVar("Absent", covariant=True)
    SingleOptions = dict


class SingleField(Field[T_co | Absent], Generic[T_co, Absent]):
    if TYPE_CHECKING:

        def __init__(self, source: Sources = None, **options: Unpack[SingleOptions[Absent]]): ...

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        is_ours = type(self).__module__.startswith("structominer.")
        self._runs_user_code = not is_ours or bool(self._preprocessors or self._postprocessors)

    def _settle(self, scopes: Sequence[Match], page: Page) -> Settled:
        if self._runs_user_code:
            return super()._settle(scopes, page)
        read, convert = self._read, self._convert
        has_fallback = len(self._sources) > 1
        values: list[Any] = []
        gaps = []
        match: Any
        for matches in self._sources[0].find_each(scopes, page):
            try:
                if has_fallback or len(matches) > 1:
                    match, raw = self._pick(scopes[len(values)], page)
                else:
                    raw = read(match := matches[0], page) if matches else ""
                value = convert(raw, match, page) if raw else MISSING
            except Exception:  # `_extract` meets it again, and knows what to do.
                raw, value = "", PENDING
            if not raw:
                gaps.append(len(values))
            values.append(value)
        return values, gaps
