"""Which day a mention means: the calendar, the weekday beside it and the locale decide."""

from __future__ import annotations

import re
from datetime import date
from functools import lru_cache
from typing import TYPE_CHECKING

from structominer.errors import ConversionError
from structominer.values.calendar_names import ENGLISH, only_month, weekdays_named
from structominer.values.cldr import cldr_table
from structominer.values.date_mentions import DateParts, Mention
from structominer.values.lexicon import LETTER
from structominer.values.locales import LocaleHint, load_locale, locale_name

if TYPE_CHECKING:
    from babel import Locale

BUDDHIST_YEARS = range(2400, 2700)
HIJRI_YEARS = range(1300, 1500)
_BUDDHIST_ERA = 543
_THAI = re.compile("[ก-๛]")
_AM_OR_PM = re.compile(r":\d\d ?[ap]\.?m\b", re.IGNORECASE)
_WORD_BEFORE = re.compile(
    rf"(?<!{LETTER})({LETTER}{{2,15}}(?:-feira)?)\.?(,?) (?:(?:the|den|der|dem|le|el|d\.) )?$"
)
_WORD_AFTER = re.compile(rf"\.?,? ?\(?({LETTER}{{3,15}})\)?(?=$|,? \d)")
_WEEKDAY_SIGNS = ("月월一", "火화二", "水수三", "木목四", "金금五", "土토六", "日일天")
_SIGN_AFTER = re.compile(
    rf" ?(?:\(?(?:星期|[周週])|\((?=.\))|\(?(?=.(?:曜|요일)))([{''.join(_WEEKDAY_SIGNS)}])"
)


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
    if _may_be_american(text, mention, locale):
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


def possible_days(
    text: str, mention: Mention, locale: LocaleHint, checks_weekday: bool = True
) -> list[date]:
    """The days that a mention can mean, given the weekday beside it and the locale.

    Without `checks_weekday`, the weekday is used only to choose among several days.
    """
    written = text[mention.start : mention.end]
    days = [
        (reading.order, day)
        for reading in mention.readings
        for day in _days(reading, written, bool(mention.month_name), locale)
    ]
    if not days:
        raise ConversionError(f"{written!r} is not a day of the calendar")
    if len(days) > 1 and not mention.month_name and "." in written:
        days = _dotted(days, locale)
    if checks_weekday or len(days) > 1:
        days = _on_weekday(days, text, mention, locale)
    if len(days) == 1:
        return [days[0][1]]
    if not mention.month_name and len({day for _, day in days}) > 1:
        days = _in_local_order(days, locale)
    return list(dict.fromkeys(day for _, day in days))


def _days(reading: DateParts, written: str, is_named: bool, locale: LocaleHint) -> list[date]:
    try:
        years = _years(reading.year, written, is_named, locale)
        return [date(year, reading.month, reading.day) for year in years]
    except ConversionError:
        raise
    except ValueError:
        return []


def _years(digits: str, written: str, is_named: bool, locale: LocaleHint) -> tuple[int, ...]:
    year = int(digits)
    if len(digits) == 2:
        if year >= 40 and _is_thai(written, locale):
            return (2500 + year - _BUDDHIST_ERA,)
        if 40 <= year < 70:
            return (1900 + year, 2000 + year)
        return (year + (2000 if year < 40 else 1900),)
    if year in BUDDHIST_YEARS:
        if _is_thai(written, locale):
            return (year - _BUDDHIST_ERA,)
        raise ConversionError(
            f"{year} looks like a year of the Buddhist era",
            "set locale='th', or format= to take it as it stands",
        )
    if year in HIJRI_YEARS and not is_named:
        raise ConversionError(
            f"{year} looks like a year of the Persian or Islamic calendar, which is not converted",
            "set format= to take it as it stands",
        )
    return (year,)


def _is_thai(written: str, hint: LocaleHint) -> bool:
    if any(map(str.isalpha, written)):
        return bool(_THAI.search(written))
    locale = load_locale(hint)
    return locale is not None and locale.language == "th"


def _dotted(days: list[tuple[str, date]], hint: LocaleHint) -> list[tuple[str, date]]:
    """Dotted dates are day first, but for short years where the year comes first, as in Korea."""
    is_year_first = any(order == "YMD" for order, _ in days) and _order_for(hint) == "YMD"
    order = "YMD" if is_year_first else "DMY"
    return [pair for pair in days if pair[0] == order] or days


def _in_local_order(days: list[tuple[str, date]], hint: LocaleHint) -> list[tuple[str, date]]:
    orders = _order_for(hint).split()
    return [pair for pair in days if pair[0] in orders] or days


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


def _on_weekday(
    days: list[tuple[str, date]], text: str, mention: Mention, locale: LocaleHint
) -> list[tuple[str, date]]:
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
