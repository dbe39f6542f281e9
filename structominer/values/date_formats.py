"""Dates in a stated `strptime` format, read the same whatever the process's locale."""

from __future__ import annotations

import re
from datetime import UTC, date, datetime, timedelta
from functools import lru_cache

from structominer.errors import ConversionError
from structominer.values.calendar_names import months_named, only_month, weekdays_named
from structominer.values.clock import at_time
from structominer.values.date_mentions import normalize
from structominer.values.day_periods import hour_of_day
from structominer.values.lexicon import LETTER
from structominer.values.locales import LocaleHint
from structominer.values.zones import ZONE_CODE, in_zone

_NAME = rf"{LETTER}{{1,15}}(?:[ .-]{LETTER}{{1,10}})??\.?"
_PHRASE = r"[^\d\s]\D{0,60}?"
_DIRECTIVES = {
    "Y": r"\d{4}",
    "y": r"\d\d",
    "m": r"1[0-2]|0?[1-9]",
    "d": r"3[01]|[12]\d|0?[1-9]",
    "j": r"\d{1,3}",
    "B": _NAME,
    "A": _NAME,
    "H": r"2[0-4]|[01]?\d",
    "I": r"1[0-2]|0?[1-9]",
    "M": r"[0-5]?\d",
    "S": r"[0-5]?\d",
    "f": r"\d{1,9}",
    "p": _PHRASE,
    "z": f"{ZONE_CODE}|{_PHRASE}",
    "Z": f"{ZONE_CODE}|{_PHRASE}",
    "s": r"\d{13}|-?\d{1,10}(?:\.\d+)?",
}
_SYNONYMS = {"b": "%B", "h": "%B", "a": "%A", "e": "%d", "F": "%Y-%m-%d", "T": "%H:%M:%S"}
_DIRECTIVE = re.compile(r"%[-:]?(.?)")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def read_formatted(text: str, format: str, locale: LocaleHint, needs_time: bool) -> datetime:
    """Read a whole text. A format without a day or month means the first; a year is required."""
    match = _compile(format).fullmatch(normalize(text))
    if not match:
        raise ConversionError(
            f"the text does not fit the format {format!r}", "change format=, or leave it out"
        )
    parts = match.groupdict()
    if "s" in parts:
        return from_unix_time(parts["s"])
    if needs_time and not parts.keys() & {"H", "I"}:
        raise ConversionError(f"the format {format!r} has no time of day", "use a DateField")
    day = _day(parts, locale)
    if "A" in parts and day.weekday() not in (weekdays_named(parts["A"], locale) or range(7)):
        raise ConversionError(f"the weekday {parts['A']!r} contradicts {day}", "check format=")
    if not needs_time:
        return datetime(day.year, day.month, day.day)
    moment = at_time(
        day, _hour(parts, locale), int(parts.get("M", 0)), int(parts.get("S", 0)), parts.get("f")
    )
    zone = parts.get("z") or parts.get("Z")
    return in_zone(moment, zone, locale) if zone else moment


def from_unix_time(digits: str) -> datetime:
    """The moment in UTC of a Unix time: seconds or, with 13 digits, milliseconds."""
    if len(digits) == 13 and digits.isdigit():
        return _EPOCH + timedelta(milliseconds=int(digits))
    return _EPOCH + timedelta(seconds=float(digits))


def split_format(format: str) -> list[str]:
    """A format's literal texts, with the letter of a known directive between each two."""
    spelled_out = _DIRECTIVE.sub(lambda found: _SYNONYMS.get(found[1], found[0]), normalize(format))
    pieces = _DIRECTIVE.split(spelled_out)
    letters = [letter for letter in pieces[1::2] if letter != "%"]
    if not set(letters) <= _DIRECTIVES.keys() or len(set(letters)) < len(letters):
        known = " ".join(f"%{letter}" for letter in [*_DIRECTIVES, *_SYNONYMS])
        raise ConversionError(
            f"the format {format!r} has an unknown or repeated directive", f"use {known}"
        )
    return pieces


@lru_cache(maxsize=256)
def _compile(format: str) -> re.Pattern[str]:
    pieces = split_format(format)
    if not set(pieces[1::2]) & set("Yys"):
        raise ConversionError(f"the format {format!r} has no year", "add the year with pre=")
    pieces[::2] = [f"(?i:{re.escape(literal)})" for literal in pieces[::2]]
    pieces[1::2] = [f"(?P<{x}>{_DIRECTIVES[x]})" if x != "%" else x for x in pieces[1::2]]
    return re.compile("".join(pieces))


def _day(parts: dict[str, str], locale: LocaleHint) -> date:
    if "Y" in parts:
        year = int(parts["Y"])
    else:
        year = int(parts["y"]) + (2000 if int(parts["y"]) < 69 else 1900)
    month = _month(parts["B"], locale) if "B" in parts else int(parts.get("m", 1))
    try:
        day = date(year, month, int(parts.get("d", 1)))
        if "j" in parts:
            day = date(year, 1, 1) + timedelta(days=int(parts["j"]) - 1)
        if day.year == year:
            return day
    except (ValueError, OverflowError):
        pass
    raise ConversionError("the text is not a day of the calendar")


def _month(name: str, locale: LocaleHint) -> int:
    if months := months_named(name, locale):
        return only_month(name, months)
    raise ConversionError(f"{name!r} is not the name of a month", "set locale= to its language")


def _hour(parts: dict[str, str], locale: LocaleHint) -> int:
    if "p" in parts:
        return hour_of_day(int(parts.get("I") or parts["H"]), parts["p"], locale)
    if "I" in parts:
        raise ConversionError("%I without %p leaves the half of the day open", "use %H, or add %p")
    return int(parts["H"])
