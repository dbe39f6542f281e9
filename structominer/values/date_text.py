"""The one date that a free text states, or the reason why it states none."""

from __future__ import annotations

import re
from datetime import date, datetime

from structominer.errors import ConversionError
from structominer.values.calendar_names import months_named
from structominer.values.clock import DATE_MARK, NARROW_HINT, read_moment
from structominer.values.date_mentions import LETTER, Mention, find_mentions, normalize
from structominer.values.date_readings import read_day
from structominer.values.locales import LocaleHint

_LONGEST_TEXT = 10_000
_TO = r"(?:[-~〜/&]|\b(?:to|till|until|through|and|or|bis(?: zum)?|und|au|et|al?|y|e|t/m|по|и)\b)"
_RANGE_BEFORE = re.compile(
    rf"(?:(?P<name_before>{LETTER}{{3,}})\.? )?(?<![\d:.,/-])(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
    rf"(?:[./]?(?P<month>(?<=[./])\d\d?)\.?| (?:de )?(?P<name>{LETTER}{{3,}})\.?)?"
    rf" ?{_TO} ?(?:{LETTER}{{2,}}\.?,? )?$",
    re.IGNORECASE,
)
_SERIAL = re.compile(r"(?:\b(?:N[or]|Issue|Vol)\.?|#) ?$", re.IGNORECASE)
_RANGE_AFTER = re.compile(r"(?: ?\(.\))? ?[-~〜至到/] ?(?:\d\d?[月월/.-] ?)?\d\d?(?:[日일]|\.?$)")
_RELATIVE = re.compile(
    r"\b(?:ago|today|yesterday|tomorrow|now|last|next|vor|heute|gestern|il y a|hier|aujourd'hui"
    r"|hace|hoy|ayer|há|ontem|fa|ieri|oggi|geleden|назад|вчера|сегодня)\b|前|昨|今|전",
    re.IGNORECASE,
)
_WEEK_DATE = re.compile(r"\d{4}-?W\d\d-?\d")


def read_date(text: str, locale: LocaleHint) -> date:
    """The day that a text states, among any other words."""
    return _split(text, locale)[0]


def read_datetime(text: str, locale: LocaleHint) -> datetime:
    """The day and time that a text states, among any other words."""
    moment = read_moment(*_split(text, locale), locale)
    if moment is None:
        raise ConversionError("the date has no time of day", "use a DateField")
    return moment


def _split(text: str, locale: LocaleHint) -> tuple[date, str]:
    """The day, and the text around it."""
    if len(text) > _LONGEST_TEXT:
        raise ConversionError(f"the text is longer than {_LONGEST_TEXT:,} characters", NARROW_HINT)
    text = normalize(text)
    mentions = list(find_mentions(text, locale))
    if not mentions:
        return _week_date(text, locale), ""
    days = list(dict.fromkeys(read_day(text, mention, locale) for mention in mentions))
    if len(days) > 1:
        raise ConversionError(f"the text has several dates: {days[0]} and {days[1]}", NARROW_HINT)
    if is_range(text, mentions[0], days[0], locale):
        raise ConversionError("the text is a range of dates", NARROW_HINT)
    for mention in reversed(mentions):
        text = text[: mention.start] + DATE_MARK + text[mention.end :]
    return days[0], text


def is_range(text: str, mention: Mention, day: date, locale: LocaleHint) -> bool:
    """Whether the mention is one end of a range whose other end is cut short: 3-5 May 2020."""
    if mention.readings[0].order == "YMD" and _RANGE_AFTER.match(text, mention.end):
        return True
    start = _RANGE_BEFORE.search(text, max(mention.start - 50, 0), mention.start)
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


def _week_date(text: str, locale: LocaleHint) -> date:
    if not _WEEK_DATE.fullmatch(text):
        raise _why_no_date(text, locale)
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ConversionError(f"{text!r} is not a day of the calendar") from None


def _why_no_date(text: str, locale: LocaleHint) -> ConversionError:
    if re.fullmatch(r"\d{10}|\d{13}", text):
        return ConversionError("the text is a bare number", "for Unix time, set format='%s'")
    if re.search(rf"\d(?:st|nd|rd|th)? ?{_TO} ?\d\d?(?:st|nd|rd|th)?, \d{{4}}", text):
        return ConversionError("the text is a range of dates", NARROW_HINT)
    has_year = re.search(r"(?<!\d)[12]\d{3}(?!\d)", text)
    if not has_year and _RELATIVE.search(text):
        return ConversionError(
            "the date is relative to a moment that the text does not state",
            "select an attribute that holds the full date, such as datetime or title",
        )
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
