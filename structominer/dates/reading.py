"""Dates in stamps and lines of text, read as a DateField reads them but without its errors."""

from __future__ import annotations

import re
from collections.abc import Iterator
from datetime import date

from structominer.dates.evidence import Reading
from structominer.errors import ConversionError
from structominer.values.clock import DATE_MARK, read_moment
from structominer.values.date_formats import from_unix_time
from structominer.values.date_mentions import Mention, find_mentions, normalize
from structominer.values.date_readings import possible_days
from structominer.values.locales import LocaleHint

_UNIX_TIME = re.compile(r"(?:/Date\()?(1\d{9}(?:\d{3})?)(?:\.\d+|\)/)?")
_COMPACT_MOMENT = re.compile(r"^(20\d{6});?(\d\d)(\d\d)(?:\d\d){0,2}(?=$|[Z+-])")
_IN_VERSION = re.compile(r"\d[-.]$")
_LONGEST_STAMP = 80


def read_other_stamp(text: str, locale: LocaleHint) -> Reading | None:
    """The date in a stamp that is not ISO 8601."""
    if seconds := _UNIX_TIME.fullmatch(text):
        in_utc = from_unix_time(seconds[1])
        return Reading((in_utc.date(),), text, in_utc)
    if len(text) > _LONGEST_STAMP:
        return None
    text = normalize(_COMPACT_MOMENT.sub(r"\1 \2:\3", text))
    for mention, days in read_line(text, locale):
        if _IN_VERSION.search(text, 0, mention.start):
            break
        try:
            rest = text[: mention.start] + DATE_MARK + text[mention.end :]
            moment = read_moment(days[0], rest, locale) if len(days) == 1 else None
        except ConversionError:
            moment = None
        return Reading(days, text, moment)
    return None


def read_line(text: str, locale: LocaleHint) -> Iterator[tuple[Mention, tuple[date, ...]]]:
    """Each date in a normalized text, with the days that it can mean."""
    for mention in find_mentions(text, locale):
        try:
            yield mention, tuple(possible_days(text, mention, locale, checks_weekday=False))
        except ConversionError:
            continue
