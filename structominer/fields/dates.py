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
from structominer.values.text import Element

T_co = TypeVar("T_co", covariant=True)


class CalendarField(LocalizedField[T_co, Absent]):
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

    def convert(self, text: str) -> T_co:
        return self._parse(text, self._locale, format=self._format)

    def _implied_source(self, setting: Setting) -> Source:
        if setting.parent is not None:
            return super()._implied_source(setting)
        from structominer.sources.dates import Published

        return Published(locale=self._locale or setting.meta.locale)

    def _read(self, match: Match, page: Page) -> str:
        if self._has_time and isinstance(match, Found):
            return match.timed_text
        return stamp_or_text(match, page)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not CalendarField.convert:
            return self.convert(str(text))
        locale = self._locale_at(match, page)
        try:
            return self._parse(text, locale, format=self._format, fetched=page.fetched)
        except ConversionError:
            if not isinstance(text, MachineText):
                raise
            if self._format is not None:
                # A format describes what readers see; the attribute beside it has its own.
                with suppress(ConversionError):
                    return self._parse(text, locale)
            if isinstance(match, etree._Element) and not (self._preprocessors or self._re):
                # The attribute may say less than the text: a month, or a day with no time.
                with suppress(ConversionError):
                    return self._parse(
                        text_of(match, page), locale, format=self._format, fetched=page.fetched
                    )
            raise

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        parse, locale = self._parse, self._locale_of_column(matches, page)
        format, fetched = self._format, page.fetched
        values = {text: parse(text, locale, format=format, fetched=fetched) for text in set(texts)}
        return [values[text] for text in texts]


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


def stamp_or_text(match: Match, page: Page) -> str:
    """The `datetime` or `content` of an element or of its only `<time>`, or else its text."""
    if not isinstance(match, etree._Element):
        return text_of(match, page)
    if stamp := machine_stamp(match):
        return stamp
    text = text_of(match, page)
    return (len(match) and _stamp_inside(match, text)) or text


def machine_stamp(element: Element) -> str:
    return MachineText((element.get("datetime") or element.get("content") or "").strip())


def _stamp_inside(element: Element, text: str) -> str:
    """The stamp of the element's only `<time>`, unless the text around it could be another date."""
    times = list(element.iterdescendants("time"))
    if len(times) != 1 or not is_rendered(times[0]) or (own := visible_text(times[0])) not in text:
        return ""
    return "" if any(map(str.isdigit, text.replace(own, "", 1))) else machine_stamp(times[0])
