"""Reads dates as a `DateField` does, but skips those that it would refuse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import TYPE_CHECKING

from structominer.dates.evidence import DateCandidate, WrittenDate
from structominer.errors import ConversionError
from structominer.values.dates import parse_datetime, read_iso

if TYPE_CHECKING:
    from structominer.values.date_mentions import Mention

_UNIX_TIME = re.compile(r"(?:/Date\()?(1\d{9}(?:\d{3})?)(?:\.\d+|\)/)?")
_COMPACT_MOMENT = re.compile(r"^(20\d{6});?(\d\d)(\d\d)(?:\d\d){0,2}(?=$|[Z+-])")
_IN_VERSION = re.compile(r"\d[-.]$")
_IN_UTC = re.compile(r"Z\b|UTC?|GMT|[+-]00:?00")
_YEAR_LAST = re.compile(r"(?<![\d./-])(\d\d?)([./-])(\d\d?)\2\d\d")
_LONGEST_STAMP = 80


class DateReader:
    """Reads the dates of one page. Most are ISO 8601, so the other formats load when first needed.

    Args:
        locale: The page's locale.
        is_certain: Whether the user gave the locale. Many sites keep their theme's by mistake.
    """

    def __init__(self, locale: str | None, is_certain: bool) -> None:
        self.locale = locale
        self._is_certain = is_certain

    def stamp(self, text: str) -> WrittenDate | None:
        """The date in an attribute or a JSON value."""
        text = text.strip()
        if moment := read_iso(text):
            return WrittenDate(text, (moment.date(),), moment)
        if len(text) > _LONGEST_STAMP or not any(map(str.isdigit, text)):
            return None
        from structominer.values.date_formats import from_unix_time
        from structominer.values.date_mentions import normalize

        if seconds := _UNIX_TIME.fullmatch(text):
            moment = from_unix_time(seconds[1])
            return WrittenDate(text, (moment.date(),), moment)
        text = normalize(_COMPACT_MOMENT.sub(r"\1 \2:\3", text))
        for mention, written in self.dates_in(text):
            if not _IN_VERSION.search(text, 0, mention.start):
                moment = self._parse_moment(text) if _IN_UTC.search(text) else None
                return written._replace(text=text, moment=moment)
        return None

    def dates_in(self, text: str) -> Iterator[tuple[Mention, WrittenDate]]:
        """Each date in a normalized text."""
        from structominer.values.date_mentions import find_mentions
        from structominer.values.date_readings import possible_days

        locale = self.locale or "en"  # English, like most of the web, puts a two-digit year last.
        for mention in find_mentions(text, self.locale):
            try:
                days = tuple(possible_days(text, mention, locale, checks_weekday=False))
            except ConversionError:
                continue
            shown = text[mention.start : mention.end]
            swapped = self._swapped(shown, days[0]) if len(days) == 1 else None
            yield mention, WrittenDate(shown, days, None, swapped)

    def moment_of(self, candidate: DateCandidate) -> datetime | None:
        """The day and time, if a time is stated. Exactly midnight in a stamp counts as no time."""
        written = candidate.written
        moment = written.moment or self._parse_moment(written.text)
        if moment is None or (candidate.kind != "text" and moment.time() == time()):
            return None
        is_swapped = candidate.day == written.swapped
        return datetime.combine(candidate.day, moment.timetz()) if is_swapped else moment

    def _parse_moment(self, text: str) -> datetime | None:
        try:
            return parse_datetime(text, self.locale)
        except ConversionError:
            return None

    def _swapped(self, text: str, day: date) -> date | None:
        if self._is_certain or day.day > 12 or day.day == day.month:
            return None
        order = numeric_order(text, day)
        # Only Americans put the month first in a dotted date.
        if not order or (order[0] == "." and not (self.locale or "").lower().startswith("en")):
            return None
        return date(day.year, day.day, day.month)


def numeric_order(text: str, day: date) -> tuple[str, bool] | None:
    """The separator of a date such as 05/08/2021, and whether `day` reads it day first."""
    written = _YEAR_LAST.search(text)
    if written and {int(written[1]), int(written[3])} == {day.day, day.month}:
        return written[2], int(written[1]) == day.day
    return None
