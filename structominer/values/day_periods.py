"""Words for a part of the day, such as `PM`, `abends` and `午後`, and the hours that they cover."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.cldr import cldr_table
from structominer.values.lexicon import Lexicon, fold
from structominer.values.locales import LocaleHint, is_english

if TYPE_CHECKING:
    from babel import Locale


_AM, _PM, _NIGHT = range(12), range(12, 24), (*range(19, 24), *range(6))
_BEYOND_CLDR = {
    _AM: "早,早晨,今早,今晨,утром,صباحاً,ق.ظ,पूर्वाह्न",
    _PM: "晚,今晚,昨晚,晚间,晚間,傍晚,下晝,вечером,днём,مساءً,ب.ظ,بعدازظهر,شام,अपराह्न",
    _NIGHT: "夜,深夜,夜间,tonight,ночью",
}
_TOLERANCE = 3  # People say "2 at noon" and "6 at night", a little outside CLDR's bounds.


def period_names(locale: Locale, *periods: str) -> Iterator[tuple[str, str]]:
    """Each of the locale's names for a part of the day, with CLDR's key for that part."""
    for context in ("format", "stand-alone"):
        for width in ("wide", "abbreviated"):
            for period, name in locale.day_periods[context][width].items():
                if not periods or period in periods:
                    yield name, period


def period_hours(locale: Locale) -> Iterator[tuple[str, int]]:
    """Each of the locale's names for a part of the day, with each hour in that part."""
    hours: dict[str, Sequence[int]] = {"am": _AM, "pm": _PM, "noon": [12], "midnight": [0]}
    for period, rules in locale._data.get("day_period_rules", {}).get(None, {}).items():
        if "from" in rules[0]:
            first, end = rules[0]["from"] // 3600, rules[0]["before"] // 3600
            hours[period] = [hour % 24 for hour in range(first, end + 24 * (end < first))]
    for name, period in period_names(locale):
        yield from ((name, hour) for hour in hours.get(period, ()))


PERIODS = Lexicon(
    "day_periods",
    period_hours,
    (
        (name, hour)
        for hours, names in _BEYOND_CLDR.items()
        for name in names.split(",")
        for hour in hours
    ),
)


def hours_in(period: str, locale: LocaleHint) -> Sequence[int]:
    """The hours that a phrase covers; none if it is no part of the day."""
    key = fold(period)
    if hours := PERIODS.local(key, locale):
        return hours
    if key.isascii() and not is_english(locale):
        return ()
    # Away from its language, a short word counts only as CLDR writes it: `du.`, but not `du`.
    return PERIODS.common(key) or cldr_table("day_periods")["short"].get(period, ())


def is_noon(phrase: str) -> bool:
    return fold(phrase) in cldr_table("day_periods")["noon"]


def hour_of_day(hour: int, period: str, locale: LocaleHint) -> int:
    """The hour on the 24-hour clock, given a phrase such as `PM`."""
    half = fold(period)
    if half in ("a", "am", "p", "pm") and 0 < hour <= 12:
        return hour % 12 + 12 * (half[0] == "p")
    hours = hours_in(period, locale) or {"a": _AM, "p": _PM}.get(half, ())
    if hour == 12 and 0 in hours and (23 in hours or len(hours) == 1):
        raise ConversionError(f"12 {period!r} may begin the day or end it", NARROW_HINT)
    # Japanese counts from 0, so that 午後0:30 is just after noon.
    choices = (
        [hour] if hour > 12 or (not hour and period.isascii()) else [hour % 12, hour % 12 + 12]
    )
    if min(hours, default=0) >= 12:  # "9 in the afternoon" is late for it, but is no morning.
        choices = [h for h in choices if not 6 <= h <= 10]
    for slack in range(1 if len(hours) >= 12 else _TOLERANCE + 1):
        fitting = [h for h in choices if (h - slack) % 24 in hours or (h + slack) % 24 in hours]
        if len(fitting) == 1:
            return fitting[0]
        if fitting:
            raise ConversionError(f"{period!r} leaves the half of the day open", "set locale=")
    raise ConversionError(f"hour {hour} contradicts {period!r}")
