"""The base of fields whose text is spelt differently from one locale to the next."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeVar, Unpack

from structominer.fields.definition import Setting, Sources
from structominer.fields.single import Absent, SingleField, SingleOptions
from structominer.meta import check_locale
from structominer.page import Page
from structominer.sources.columns import languages_of
from structominer.sources.matches import Match, element_of
from structominer.values.locales import LocaleHint

T_co = TypeVar("T_co", covariant=True)


class LocalizedField(SingleField[T_co, Absent]):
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
