"""The field for a length of time."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from typing import Any, Unpack, get_args

from lxml import etree

from structominer.errors import ConversionError, SchemaError
from structominer.fields.dates import stamp_or_text
from structominer.fields.definition import Sources
from structominer.fields.single import Absent, LocalizedField, SingleOptions
from structominer.page import Page
from structominer.sources.matches import MachineText, Match, text_of
from structominer.values.durations import Bound, DurationUnit, parse_duration


class DurationField(LocalizedField[timedelta, Absent]):
    """A length of time, from ISO 8601, `1:02:03`, or words such as `1 hr 15 mins`.

    Args:
        unit: The unit of a bare number, and of the last part of `12:30`.
        bound: Which end of a range such as `20-25 minutes` to take.
        locale: The language of the words, if the page does not say.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        unit: DurationUnit | None = None,
        bound: Bound | None = None,
        locale: str | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, locale=locale, **options)
        for name, value, kind in (("unit", unit, DurationUnit), ("bound", bound, Bound)):
            if value is not None and value not in get_args(kind):
                choices = ", ".join(map(repr, get_args(kind)))
                raise SchemaError(f"{name}= is one of {choices}, not {value!r}")
        self._unit = unit
        self._bound = bound

    def convert(self, text: str) -> timedelta:
        return parse_duration(text, self._locale, unit=self._unit, bound=self._bound)

    def _read(self, match: Match, page: Page) -> str:
        return stamp_or_text(match, page)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not DurationField.convert:
            return self.convert(str(text))
        locale = self._locale_at(match, page)
        unit, bound = self._unit, self._bound
        try:
            return parse_duration(text, locale, unit=unit, bound=bound)
        except ConversionError:
            is_whole_stamp = isinstance(text, MachineText) and not (self._preprocessors or self._re)
            if is_whole_stamp and isinstance(match, etree._Element):
                with suppress(ConversionError):
                    return parse_duration(text_of(match, page), locale, unit=unit, bound=bound)
            raise

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        locale = self._locale_of_column(matches, page)
        unit, bound = self._unit, self._bound
        values = {text: parse_duration(text, locale, unit=unit, bound=bound) for text in set(texts)}
        return [values[text] for text in texts]
