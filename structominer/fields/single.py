"""The bases of single-valued fields. Their types tell checkers what a missing value becomes."""

from __future__ import annotations

from collections.abc import Sequence
from re import Pattern
from typing import TYPE_CHECKING, Generic, Never, Protocol, TypedDict, TypeVar, Unpack

from structominer.fields.base import Field
from structominer.fields.definition import Callables, Setting, Sources
from structominer.meta import check_locale
from structominer.page import Page
from structominer.sources.columns import languages_of
from structominer.sources.matches import Match, element_of
from structominer.values.locales import LocaleHint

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


class LocalizedField(SingleField[T_co, Absent]):
    """A field whose text is spelt differently from one locale to the next."""

    def __init__(
        self,
        source: Sources = None,
        *,
        locale: str | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **options)
        self._locale = check_locale(locale)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._locale = self._locale or setting.meta.locale

    def _locale_at(self, match: Match, page: Page) -> LocaleHint:
        return self._locale or (lambda: page.language(element_of(match)))

    def _locale_of_column(self, matches: Sequence[Match], page: Page) -> LocaleHint:
        """As `_locale_at`. If the language is needed and varies, asking for it raises."""
        found: list[str | None] = []

        def language() -> str | None:
            if not found:
                found.extend(languages_of(matches, page))
            if len(found) > 1:
                raise LookupError("the language depends on the match")
            return found[0]

        return self._locale or language
