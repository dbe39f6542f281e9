"""Which day a mention means: the calendar, the weekday beside it and the locale decide."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias

from structominer.errors import ConversionError
from structominer.values.calendar_names import ENGLISH, only_month, weekdays_named
from structominer.values.calendars import calendar_named, check_is_gregorian, gregorian_years
from structominer.values.cldr import cldr_table
from structominer.values.date_mentions import DateParts, Mention
from structominer.values.lexicon import LETTER
from structominer.values.locales import LocaleHint, load_locale, locale_name

if TYPE_CHECKING:
    from babel import Locale

_AM_OR_PM = re.compile(r":\d\d ?[ap]\.?m\b", re.IGNORECASE)
_WORD_BEFORE = re.compile(
    rf"(?<!{LETTER})({LETTER}{{2,15}}(?:-feira)?)\.?(,?) (?:(?:the|den|der|dem|le|el|d\.) )?$"
)
_NAME_BEFORE = re.compile(
    r"(?<![A-Za-z])(?!(?i:date|datum|due|stand|vom) )"
    r"(?:[RHSVv]\.?|([A-Z][A-Za-z]{2,}+(?<!ed)|version) )$"
)
_UNPADDED = re.compile(r"[1-9]\d?\.\d\.\d\d")
_WORD_AFTER = re.compile(rf"\.?,? ?\(?({LETTER}{{3,15}})\)?(?=$|,? \d)")
_WEEKDAY_SIGNS = ("月월一", "火화二", "水수三", "木목四", "金금五", "土토六", "日일天")
_SIGN_AFTER = re.compile(
    rf" ?(?:\(?(?:星期|[周週])|\((?=.\))|\(?(?=.(?:曜|요일)))([{''.join(_WEEKDAY_SIGNS)}])"
)

_Days: TypeAlias = list[tuple[DateParts, date]]


def read_day(text: str, mention: Mention, locale: LocaleHint) -> date:
    """The one day that a mention in the text means."""
    days = possible_days(text, mention, locale)
    if len(days) == 1:
        day = days[0]
        if not (day.month != day.day <= 12 and _may_be_american(text, mention, locale)):
            return day
        days.append(day.replace(month=day.day, day=day.month))
    written = text[mention.start : mention.end]
    if mention.month_name:
        only_month(mention.month_name, frozenset(day.month for day in days))
    choices = " or ".join(map(str, days))
    if len({(day.month, day.day) for day in days}) == 1:
        raise ConversionError(f"{written!r} has no century: it is {choices}", "set format= with %y")
    raise ConversionError(
        f"{written!r} is ambiguous: it is {choices}",
        "set locale= (such as 'en_US' or 'en_GB') or format= (such as '%d/%m/%Y')",
    )


def usual_reading(text: str, mention: Mention, locale: LocaleHint) -> DateParts | None:
    """The preferred reading of a mention with a full year, before its day is checked."""
    readings = mention.readings
    if _may_be_american(text, mention, locale) or calendar_named(text, mention.start, mention.end):
        return None
    if len(readings) > 1 and not mention.month_name:
        order = "DMY" if "." in text[mention.start : mention.end] else _order_for(locale)
        readings = tuple(reading for reading in readings if reading.order == order)
    return readings[0] if len(readings) == 1 and len(readings[0].year) == 4 else None


def _may_be_american(text: str, mention: Mention, locale: LocaleHint) -> bool:
    """Dotted dates are day first, but American blogs write `06.01.23 at 5:25 pm` for June."""
    if mention.month_name or len(mention.readings) == 1:
        return False
    if "." not in text[mention.start : mention.end] or not _AM_OR_PM.search(text):
        return False
    return _order_for(locale) == "MDY" and not weekday_beside(text, mention, True, locale)[1]


def _may_be_version(text: str, mention: Mention, locale: LocaleHint) -> bool:
    """Whether a date with a short year stands as those in `R6.3.12` and `Python 2.7.13` do."""
    if mention.month_name or not mention.start or len(mention.readings[0].year) != 2:
        return False
    lead = _NAME_BEFORE.search(text, max(mention.start - 20, 0), mention.start)
    if not lead or not lead[1]:
        return bool(lead)
    is_bare = _UNPADDED.fullmatch(text, mention.start, mention.end)
    return bool(is_bare) and ":" not in text[mention.end :] and not weekdays_named(lead[1], locale)


def possible_days(
    text: str, mention: Mention, locale: LocaleHint, checks_weekday: bool = True
) -> list[date]:
    """The days that a mention can mean, given the weekday beside it and the locale.

    Without `checks_weekday`, the weekday is used only to choose among several days.
    """
    written = text[mention.start : mention.end]
    if name := calendar_named(text, mention.start, mention.end):
        raise ConversionError(f"{name!r} marks a date of another calendar", "convert it with pre=")
    if _may_be_version(text, mention, locale):
        raise ConversionError(
            f"{written!r} may be a version, or have a year of a Japanese era",
            "pick the date out with re=, or set locale='ja' for the era",
        )
    days = [pair for reading in mention.readings for pair in _days(reading, written, locale)]
    if not days:
        raise ConversionError(f"{written!r} is not a day of the calendar")
    if len(days) > 1 and not mention.month_name and "." in written:
        days = _dotted(days, locale)
    if checks_weekday or len(days) > 1:
        days = _on_weekday(days, text, mention, locale)
    if len(days) > 1 and not mention.month_name and len({day for _, day in days}) > 1:
        days = _in_order(days, _order_for(locale))
    for reading, day in days:
        if day.year % 100 == int(reading.year) % 100:
            check_is_gregorian(reading.year, written, locale)
    return list(dict.fromkeys(day for _, day in days))


def _days(reading: DateParts, written: str, locale: LocaleHint) -> _Days:
    years = gregorian_years(reading.year, written, locale)
    try:
        return [(reading, date(year, reading.month, reading.day)) for year in years]
    except ValueError:
        return []


def _dotted(days: _Days, hint: LocaleHint) -> _Days:
    """Dotted dates are day first, but for short years where the year comes first, as in Korea."""
    is_year_first = any(reading.order == "YMD" for reading, _ in days) and _order_for(hint) == "YMD"
    return _in_order(days, "YMD" if is_year_first else "DMY")


def _in_order(days: _Days, orders: str) -> _Days:
    return [(reading, day) for reading, day in days if reading.order in orders] or days


def _order_for(hint: LocaleHint) -> str:
    name = locale_name(hint)
    return _order_named(name.lower().replace("-", "_")) if name else ""


@lru_cache(maxsize=256)
def _order_named(name: str) -> str:
    """The order of numeric dates in a locale: none if it is unknown, and two for bare English."""
    if name == "en":
        return "DMY MDY"
    for order, names in cldr_table("calendar")["orders"].items():
        if name in names.split():
            return str(order)
    locale = load_locale(name)
    if locale is None:
        return ""
    return _order_named("en") if str(locale) == "en" else order_in(locale)


def order_in(locale: Locale) -> str:
    letters = re.findall("[yMd]", locale.date_formats["short"].pattern)
    return "".join(dict.fromkeys(letters)).upper()


def _on_weekday(days: _Days, text: str, mention: Mention, locale: LocaleHint) -> _Days:
    if mention.end - mention.start == len(text):
        return days
    name, weekdays = weekday_beside(text, mention, len(days) > 1, locale)
    if not weekdays:
        return days
    fitting = [pair for pair in days if pair[1].weekday() in weekdays]
    if not fitting:
        raise ConversionError(
            f"the weekday {name!r} contradicts {text[mention.start : mention.end]!r}",
            "if the date is right, cut the weekday with pre=",
        )
    return fitting


@lru_cache(maxsize=256)
def _word_ending(text: str) -> re.Match[str] | None:
    return _WORD_BEFORE.search(text)


def weekday_beside(
    text: str, mention: Mention, is_needed: bool, locale: LocaleHint
) -> tuple[str, frozenset[int]]:
    if sign := _SIGN_AFTER.match(text, mention.end):
        return sign[1], frozenset(i for i, signs in enumerate(_WEEKDAY_SIGNS) if sign[1] in signs)
    before = _word_ending(text[max(mention.start - 30, 0) : mention.start])
    after = _WORD_AFTER.match(text, mention.end)
    # Other languages may need the locale, so they are asked only where a weekday is likely.
    is_foreign = is_needed or (
        mention.month_name.lower() not in ENGLISH["months"]
        if mention.month_name
        else bool(before and before[2])
    )
    for word in filter(None, (before, after)):
        name = word[1]
        # "Sun" and "mar." are also a newspaper and a French Tuesday; "do" and "on" are words.
        is_set_apart = word is after or not word.string[: word.start()][-2:].strip().isalpha()
        if len(name) > 5 or is_set_apart:
            english = ENGLISH["days"].get(name.lower(), frozenset())
            if weekdays := weekdays_named(name, locale) if is_foreign else english:
                return name, weekdays
    return "", frozenset()
