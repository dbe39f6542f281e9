"""The one date that a free text states, or the reason why it states none."""

from __future__ import annotations

import re
from datetime import date, datetime, timezone
from typing import NamedTuple

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.calendar_names import ENGLISH, is_in_table, months_named
from structominer.values.calendars import check_numerals
from structominer.values.date_mentions import (
    DATE_MARK,
    Mention,
    find_mentions,
    plain_characters,
    separate_parts,
)
from structominer.values.date_readings import read_day, usual_reading, weekday_beside
from structominer.values.dates import PLAIN_YEARS
from structominer.values.lexicon import LETTER
from structominer.values.locales import LocaleHint, cache_by_locale, language_and_territory
from structominer.values.number_words import OR, UNTIL

_LONGEST_TEXT = 10_000
_TO = (
    rf"(?:[-~〜/&]|(?<=^\d),|(?<=^\d\d),|\b(?:{UNTIL}|{OR}|bis zum|au|al|t/m|s/d|až|по"
    r"|and|und|et|en|och|og|ja|ve|[yeiи])\b)"
)
_RANGE_BEFORE = re.compile(
    rf"(?:(?P<name_before>{LETTER}{{3,}})\.? )?(?<![\d:.,/-])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
    rf"(?:[./]?(?P<month>(?<=[./])\d\d?)\.?| (?:de )?(?P<name>{LETTER}{{3,}})\.?)?"
    rf" ?{_TO} ?(?:{LETTER}{{2,}}\.?,? )?$",
    re.IGNORECASE,
)
_OTHER_DAY = re.compile(r"(?:day|week|month|year)s? (?:before|after) ?$")
_DIGITS = re.compile("[0-9]+")
_SERIAL = re.compile(r"(?:\b(?:N[or]|Issue|Vol)\.?|#) ?$", re.IGNORECASE)
_RANGE_AFTER = re.compile(
    r"(?: ?\(.\))? ?[-~〜至到/・、] ?(?:\d\d?[月월/.-] ?)?\d\d?(?:[日일]|\.?$)"
)
# The forms of ISO 8601 that have a week, a day of the year, or no separators.
_RARE_ISO = re.compile(r"\d{4}(?:-?W\d\d-?\d|-\d{3}|\d{3,4}(?=T))(?:T\d[\d:.,]*(?:Z|[+-][\d:]+)?)?")
# Right after a date, 18.16.22 is a time, as Finnish and Indonesian write it.
_DOTTED_TIME = re.compile(r"\.?,? (?:klo |pukul |[^\0-\x7f]+ )?[0-2]?\d\.[0-5]\d\.[0-5]\d")
_RFC_822_CST = re.compile(r"(?:\w{3}, )?\d\d? \w{3} \d{4} \d\d:\d\d(?::\d\d)? CST")
_TO_ONES = bytes.maketrans(b"0123456789", b"1111111111")
_LONGEST_SHAPE = 100


class _DatePositions(NamedTuple):
    """Where a date and its numbers stand in each text of one shape."""

    start: int
    end: int
    year: slice
    month: slice | int
    day: slice
    weekdays: frozenset[int]


def read_date(text: str, locale: LocaleHint, fetched: datetime | None) -> date:
    """The day that a text states, among any other words."""
    text = _normalized(text)
    if found := _find_day(text, locale):
        return found[0]
    if _RARE_ISO.fullmatch(text):
        return _read_rare_iso(text.partition("T")[0]).date()
    from structominer.values.relative_dates import find_relative

    if relative := find_relative(text, locale):
        return relative.day(fetched)
    raise _why_no_date(text, locale)


def read_datetime(text: str, locale: LocaleHint, fetched: datetime | None) -> datetime:
    """The day and time that a text states, among any other words."""
    text = _normalized(text)
    # RFC 822, which feeds and mail follow, gives CST its American meaning.
    is_rfc_822 = text.endswith(" CST") and _RFC_822_CST.fullmatch(text)
    if is_rfc_822 and language_and_territory(locale)[0] != "zh":
        locale = "en_US"
    if found := _find_day(text, locale):
        from structominer.values.clock import read_moment

        moment = read_moment(*found, locale)
    elif _RARE_ISO.fullmatch(text):
        moment = _read_rare_iso(text) if "T" in text else None
    else:
        from structominer.values.relative_dates import find_relative

        if not (relative := find_relative(text, locale)):
            raise _why_no_date(text, locale)
        moment = relative.moment(fetched, locale)
    if moment is None:
        raise ConversionError("the date has no time of day", "use a DateField")
    return moment


def _normalized(text: str) -> str:
    if len(text) > _LONGEST_TEXT:
        raise ConversionError(f"the text is longer than {_LONGEST_TEXT:,} characters", NARROW_HINT)
    if not text.isascii():
        check_numerals(text)
    return plain_characters(text)


def _find_day(text: str, locale: LocaleHint) -> tuple[date, str] | None:
    """The day that is written in full, and the text with `DATE_MARK` in its place."""
    if len(text) <= _LONGEST_SHAPE:
        shape = text.encode("utf-8", "replace").translate(_TO_ONES)
        if positions := _positions_in(shape, locale):
            start, end, year_at, month, day_at, weekdays = positions
            try:
                month = month if isinstance(month, int) else int(text[month])
                day = date(int(text[year_at]), month, int(text[day_at]))
            except ValueError:
                return _search_day(text, locale)
            if day.year in PLAIN_YEARS and (not weekdays or day.weekday() in weekdays):
                return day, text[:start] + DATE_MARK + text[end:]
    return _search_day(text, locale)


@cache_by_locale
def _positions_in(shape: bytes, locale: LocaleHint) -> _DatePositions | None:
    """The one date in a text whose digits are all ones. A column's texts have few such shapes."""
    text = shape.decode()
    if text.count(" 1111") > 1 or separate_parts(text) != text:
        return None
    mentions = list(find_mentions(text, locale))
    if len(mentions) != 1 or _may_be_part_of_name(mentions[0].month_name, locale):
        return None
    mention = mentions[0]
    if _OTHER_DAY.search(text, 0, mention.start):
        return None
    reading = usual_reading(text, mention, locale)
    # Ranges are checked with the latest possible day.
    if not reading or is_range(text, mention, date.max, locale):
        return None
    roles = reading.order.replace("M", "") if mention.month_name else reading.order
    numbers = [slice(*n.span()) for n in _DIGITS.finditer(text, mention.start, mention.end)]
    if len(numbers) != len(roles) or "1" * 8 in text:
        return None
    at = dict(zip(roles, numbers, strict=True))
    weekdays = weekday_beside(text, mention, len(mention.readings) > 1, locale)[1]
    month = at.get("M", reading.month)
    return _DatePositions(mention.start, mention.end, at["Y"], month, at["D"], weekdays)


def _search_day(text: str, locale: LocaleHint) -> tuple[date, str] | None:
    text = separate_parts(text)
    mentions = list(find_mentions(text, locale))
    if not mentions or _may_be_part_of_name(mentions[0].month_name, locale):
        from structominer.values.date_patterns import find_local_mentions

        mentions = find_local_mentions(text, locale) or mentions
    if not mentions:
        return None
    first = mentions[0]
    if len(mentions) == 2 and _DOTTED_TIME.fullmatch(text, first.end, mentions[1].end):
        mentions.pop()
    day = read_day(text, first, locale)
    if first.end - first.start == len(text):
        return day, DATE_MARK
    for mention in mentions[1:]:
        if (other := read_day(text, mention, locale)) != day:
            raise ConversionError(f"the text has several dates: {day} and {other}", NARROW_HINT)
    if other_day := _OTHER_DAY.search(text, 0, first.start):
        raise ConversionError(f"{other_day[0].strip()!r} makes the date another day", NARROW_HINT)
    if is_range(text, first, day, locale):
        raise ConversionError("the text is a range of dates", NARROW_HINT)
    for mention in reversed(mentions):
        text = text[: mention.start] + DATE_MARK + text[mention.end :]
    return day, text


def _may_be_part_of_name(month: str, locale: LocaleHint) -> bool:
    """Whether a month's name may end a longer one, as `Kudo` ends Afar's `Ciggilta Kudo`."""
    is_foreign = bool(month) and month.lower() not in ENGLISH["months"]
    return is_foreign and not is_in_table(locale)


def is_range(text: str, mention: Mention, day: date, locale: LocaleHint) -> bool:
    """Whether the mention is one end of a range whose other end is cut short: 3-5 May 2020."""
    if mention.readings[0].order == "YMD" and _RANGE_AFTER.match(text, mention.end):
        return True
    reach = max(mention.start - 50, 0)
    if not _DIGITS.search(text, reach, mention.start):
        return False
    start = _RANGE_BEFORE.search(text, reach, mention.start)
    if (
        not start
        or int(start["month"] or 0) > 12
        or _SERIAL.search(text[: start.start("day")][-12:])
    ):
        return False
    if start["name"]:
        return bool(months_named(start["name"], locale))
    if start["month"] or int(start["day"]) < day.day:
        return True
    return bool(start["name_before"] and months_named(start["name_before"], locale))


def _read_rare_iso(text: str) -> datetime:
    from dateutil.parser import isoparse

    try:
        moment = isoparse(text)
    except (ValueError, OverflowError):
        moment = None
    # `isoparse` carries week 53 of a year that has 52 into the next.
    if moment is None or ("W" in text and moment.isocalendar().year != int(text[:4])):
        raise ConversionError(f"{text!r} is not a day of the calendar")
    offset = moment.utcoffset()
    return moment if offset is None else moment.replace(tzinfo=timezone(offset))


def _why_no_date(text: str, locale: LocaleHint) -> ConversionError:
    if re.fullmatch(r"\d{10}|\d{13}", text):
        return ConversionError("the text is a bare number", "for Unix time, set format='%s'")
    if re.search(rf"\d(?:st|nd|rd|th)? ?{_TO} ?\d\d?(?:st|nd|rd|th)?, \d{{4}}", text):
        return ConversionError("the text is a range of dates", NARROW_HINT)
    has_year = re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)
    has_month = re.search(r"\d[-/.年月]", text) or any(
        months_named(word, locale) for word in re.findall(rf"{LETTER}{{3,}}", text)
    )
    numbers = re.findall(r"\d+", re.sub(r"\d+(?::\d\d)+", "", text))
    if has_month and has_year and len(numbers) <= 1 + bool(re.search(r"\d[-/.年] ?\d", text)):
        return ConversionError(
            "the date has no day", "to mean the first of the month, set format= (such as '%B %Y')"
        )
    if has_month and numbers and not has_year:
        return ConversionError("the date has no year", "add the year with pre=")
    return ConversionError(
        "the text has no date with a year, a month and a day", "set format= or locale="
    )
