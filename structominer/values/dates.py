"""Dates and times from text. The readers of anything but ISO 8601 load when first needed."""

from __future__ import annotations

from collections.abc import Callable
from datetime import date, datetime
from functools import cache

from structominer.values.locales import LocaleHint

# Years outside these may belong to another calendar, which takes a closer look.
PLAIN_YEARS = range(1500, 2040)


def parse_date(
    text: str,
    locale: LocaleHint = None,
    *,
    format: str | None = None,
    fetched: datetime | None = None,
) -> date:
    """The one day that a text states, as written: an offset never moves it to another day.

    A relative date, such as `yesterday`, counts from `fetched`.
    """
    if format is not None:
        from structominer.values.date_formats import read_formatted

        return read_formatted(text, format, locale, needs_time=False).date()
    if moment := read_iso(text):
        return moment.date()
    return _text_readers()[0](text, locale, fetched)


def parse_datetime(
    text: str,
    locale: LocaleHint = None,
    *,
    format: str | None = None,
    fetched: datetime | None = None,
) -> datetime:
    """The one day and time that a text states, with its offset if it states a zone."""
    if format is not None:
        from structominer.values.date_formats import read_formatted

        return read_formatted(text, format, locale, needs_time=True)
    if len(text) > 10 and (moment := read_iso(text)):
        return moment
    return _text_readers()[1](text, locale, fetched)


def read_iso(text: str) -> datetime | None:
    """A plain ISO 8601 day (at midnight) or moment; None for any other text."""
    # `fromisoformat` alone takes "2020-03-03+01:00" for one o'clock, and 09:00-11:00 for an offset.
    if text[4:17:3] not in ("--", "--T:", "--T::", "-- :", "-- ::", "--T:Z", "--T:+", "--T:-"):
        return None
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:
        return None
    return moment if moment.year in PLAIN_YEARS else None


@cache
def _text_readers() -> tuple[Callable[..., date], Callable[..., datetime]]:
    from structominer.values.date_text import read_date, read_datetime

    return read_date, read_datetime
