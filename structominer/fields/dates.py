"""The fields for dates and times."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date, datetime
from typing import Any, TypeVar, Unpack

from lxml import etree

from structominer.analysis.visibility import is_rendered, visible_text
from structominer.errors import ConversionError, SchemaError
from structominer.fields.definition import Setting, Sources
from structominer.fields.single import Absent, LocalizedField, SingleOptions
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Found, MachineText, Match, text_of
from structominer.values.dates import parse_date, parse_datetime
from structominer.values.locales import LocaleHint
from structominer.values.text import Element

T_co = TypeVar("T_co", covariant=True)


class StampedField(LocalizedField[T_co, Absent]):
    """A field that prefers a `datetime` or `content` attribute, unless only the text converts."""

    def convert(self, text: str) -> T_co:
        return self._value(text, self._locale, None)

    def _value(self, text: str, locale: LocaleHint, fetched: datetime | None) -> T_co:
        raise NotImplementedError

    def _read(self, match: Match, page: Page) -> str:
        if not isinstance(match, etree._Element):
            return text_of(match, page)
        if stamp := _stamp_of(match):
            return stamp
        text = text_of(match, page)
        return (len(match) and _stamp_inside(match, text)) or text

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not StampedField.convert:
            return self.convert(str(text))
        locale = self._locale_at(match, page)
        try:
            return self._value(text, locale, page.fetched)
        except ConversionError:
            is_whole_stamp = isinstance(text, MachineText) and not (self._preprocessors or self._re)
            if is_whole_stamp and isinstance(match, etree._Element):
                # The attribute may be broken or say less than the text: a day with no time.
                with suppress(ConversionError):
                    return self._value(text_of(match, page), locale, page.fetched)
            raise

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        value_of, locale, fetched = self._value, self._locale_of_column(matches, page), page.fetched
        values = {text: value_of(text, locale, fetched) for text in set(texts)}
        return [values[text] for text in texts]


class CalendarField(StampedField[T_co, Absent]):
    _parse: Callable[..., T_co]
    _has_time = False

    def __init__(
        self,
        source: Sources = None,
        *,
        format: str | None = None,
        locale: str | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, locale=locale, **options)
        self._format = None if format is None else _checked(format)

    def _value(self, text: str, locale: LocaleHint, fetched: datetime | None) -> T_co:
        try:
            return self._parse(text, locale, format=self._format, fetched=fetched)
        except ConversionError:
            if self._format is not None and isinstance(text, MachineText):
                # A format describes what readers see; the attribute beside it has its own.
                with suppress(ConversionError):
                    return self._parse(text, locale)
            raise

    def _implied_source(self, setting: Setting) -> Source:
        if setting.parent is not None:
            return super()._implied_source(setting)
        from structominer.sources.dates import Published

        return Published(locale=self._locale or setting.meta.locale)

    def _read(self, match: Match, page: Page) -> str:
        if self._has_time and isinstance(match, Found):
            return match.timed_text
        return super()._read(match, page)


class DateField(CalendarField[date, Absent]):
    """A day. At the top level, with no source, it is the page's publication date.

    Args:
        format: `strptime` codes for a spelling that is not recognised.
        locale: Says whether the day or the month comes first in `05/08/2021`.
    """

    _parse = staticmethod(parse_date)


class DateTimeField(CalendarField[datetime, Absent]):
    """A day and a time, with the offset if the page gives one. It takes `DateField`'s options."""

    _parse = staticmethod(parse_datetime)
    _has_time = True


def _checked(format: str) -> str:
    from structominer.values.date_formats import split_format

    if not isinstance(format, str) or "%" not in format:
        raise SchemaError(f"format= takes strptime codes, such as '%d/%m/%Y', not {format!r}")
    try:
        split_format(format)
    except ConversionError as error:
        raise SchemaError(f"{error.reason}; {error.hint}") from None
    return format


def _stamp_of(element: Element) -> str:
    return MachineText((element.get("datetime") or element.get("content") or "").strip())


def _stamp_inside(element: Element, text: str) -> str:
    """The stamp of the element's only `<time>`, unless the text around it could be another date."""
    times = list(element.iterdescendants("time"))
    if len(times) != 1 or not is_rendered(times[0]) or (own := visible_text(times[0])) not in text:
        return ""
    return "" if any(map(str.isdigit, text.replace(own, "", 1))) else _stamp_of(times[0])
