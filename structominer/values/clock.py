"""Times of day as pages write them."""

from __future__ import annotations

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint
from structominer.values.zones import ZONE, in_zone

# Stands where the date was, in the text that `read_moment` is given.
DATE_MARK = "\0"

_AM = (
    r"a\.? ?m\b\.?|in the morning|morgens|vormittags|du matin|de la mañana|da manhã|утра"
    r"|π\.?μ\.?|ص\b|صباح\w*|(?-i:SA)\b|sáng|午前|上午|凌晨|早上|오전|새벽|ÖÖ|पूर्वाह्न|सुबह|(?<=:\d\d)a\b"
)
_PM = (
    r"p\.? ?m\b\.?|noon|in the (?:afternoon|evening)|abends|nachmittags|du soir|de l'après-midi"
    r"|de la tarde|da tarde|вечера|дня|μ\.?μ\.?|م\b|مساء\w*|(?-i:CH)\b|chiều|tối"
    r"|午後|下午|傍晚|오후|저녁|ÖS|अपराह्न|शाम|下晝|شام|ب\.ظ|بعدازظهر|m\.d\.|ptg\b|(?<=:\d\d)p\b"
)
_NIGHT = r"at night|midnight|nachts|de la noche|da noite|ночи|晚上|晚間|晚间|밤|रात"
HALF_DAY = f"(?i:{_AM}|{_PM})"
_PERIOD = f"(?i:{_AM}|{_PM}|{_NIGHT})"
_UNIT = r"(?i:uhr|uur|hrs?|hs|horas|hours|hod|h|o'clock)\b\.?|น\."
_WITH_MARKS = (
    r"(?P<mark>[:.]| ?[hH] ?| : | Uhr )(?P<minute>\d\d)"
    r"(?:(?:[:m]|(?P=mark))(?P<second>\d\d)(?:[.,](?P<fraction>\d{1,9}))?| ?min\b)?(?!:?\d)"
)
_WITH_SIGNS = (
    r" ?(?P<sign>[時时点點시])(?![間间간])"
    r"(?: ?(?P<signed_minute>\d\d?|[半반])[分분]?(?: ?(?P<signed_second>\d\d?)[秒초])?)?"
)
_HOUR_ALONE = rf"(?= ?(?:{_PERIOD}|Uhr|uur|o'clock|h\b(?! ago)))"
_CLOCK = re.compile(
    rf"(?:(?=[^\0-\x7f]|[AP]M \d\d?:)(?P<before>{_PERIOD}) ?)?"
    r"(?<![\d:+])(?<!\d[.,])(?P<hour>\d\d?)"
    rf"(?:{_WITH_MARKS}|{_WITH_SIGNS}|{_HOUR_ALONE})"
    rf"(?: ?(?P<unit>{_UNIT}))?(?: ?(?P<after>{_PERIOD}))?"
    rf"(?:(?P<gap>(?:[ ,(\[|]|- (?=[A-Z]{{3}})|(?:(?:on|-) )?{DATE_MARK}){{0,6}})(?P<zone>{ZONE}))?"
)
# Rare spellings, made plain first: a sign of each, its pattern and its replacement.
_REWRITES: list[tuple[str, re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (f"{DATE_MARK}-", re.compile(rf"(?<=^{DATE_MARK})-(?:0\d|1[0-2]):00$"), ""),
    (
        f"{DATE_MARK}T",
        re.compile(rf"(?<={DATE_MARK})T(\d\d)(?:(\d\d)(\d\d)?)?(?![\d:])"),
        lambda basic: " " + ":".join(basic.groups("00")),
    ),
    (f"{DATE_MARK}:", re.compile(rf"(?<={DATE_MARK}):(?=\d\d:\d\d:)"), " "),
    ("um ", re.compile(rf"(?<=\bum )([\d:.]+(?: Uhr)?) am(?= {DATE_MARK})"), r"\1"),
    ("oon", re.compile(r"(?<![\d ]) ?\b[Nn]oon\b|(?<=\D )[Nn]oon\b"), " 12:00"),
    (
        "T ",
        re.compile(r"(?<![\dM] )\b([A-Z]{1,2}[MSD]T) (\d\d?:[\d:]+(?: ?[APap][Mm])?)$"),
        r"\2 \1",
    ),
]
_LEADS_TO_TIME = re.compile(
    rf"(?:{DATE_MARK}[ ,.|/-]*|\b(?:at|um|om|kl|klo|klokken|ore|alle|pukul|godz|las|às|à)\.? ?)$",
    re.IGNORECASE,
)
_RANGE_START = re.compile(r"(?<![\d:.])\d\d? ?(?:-|~|to|bis|à) ?$")
_RANGE_END = re.compile(r"-(\d\d?)(?:[:.]\d\d)?")
_IS_PM = re.compile(f"{_PM}|p$", re.IGNORECASE)
_IS_NIGHT = re.compile(_NIGHT, re.IGNORECASE)
NARROW_HINT = "narrow the source, or cut the text with pre="


def read_moment(day: date, text: str, locale: LocaleHint) -> datetime | None:
    """The day at the one time that the text states, or None if it states none."""
    for sign, pattern, replacement in _REWRITES:
        if sign in text:
            text = pattern.sub(replacement, text)
    moments = [_moment(day, clock, locale) for clock in _CLOCK.finditer(text) if _is_time(clock)]
    if len(moments) > 1 and len(set(moments)) > 1:
        raise ConversionError("the text has several times of day", NARROW_HINT)
    return moments[0] if moments else None


def at_time(day: date, hour: int, minute: int, second: int, fraction: str | None) -> datetime:
    """The day at a time on the 24-hour clock, where 24:00 is the midnight that ends it."""
    microsecond = int(fraction[:6].ljust(6, "0")) if fraction else 0
    try:
        if (hour, minute, second, microsecond) == (24, 0, 0, 0):
            return datetime(day.year, day.month, day.day) + timedelta(days=1)
        return datetime(day.year, day.month, day.day, hour, minute, second, microsecond)
    except (ValueError, OverflowError):
        raise ConversionError(f"{hour}:{minute:02}:{second:02} is not a time of day") from None


def hour_of_day(hour: int, period: str) -> int:
    """The hour on the 24-hour clock, given a word such as "PM"."""
    if _IS_NIGHT.match(period):
        if hour == 12:
            raise ConversionError(f"12 {period!r} may begin the day or end it", NARROW_HINT)
        return hour + 12 if 6 <= hour < 12 else hour
    is_pm = bool(_IS_PM.match(period))
    if (hour > 12 and not is_pm) or (hour == 0 and period[0] in "pP"):
        raise ConversionError(f"hour {hour} contradicts {period!r}")
    return hour if hour > 12 else hour % 12 + 12 * is_pm


def _is_time(clock: re.Match[str]) -> bool:
    """Whether a match is a time: "14.35" and "3h" are as often a price and a duration."""
    if clock["sign"] or clock["after"] or clock["before"] or ":" in (clock["mark"] or ""):
        return True
    if _LEADS_TO_TIME.search(clock.string[max(clock.start() - 12, 0) : clock.start()]):
        return not re.match(r" ?(?:[%€$£]|[kKMG]B|km|kg|EUR|USD)", clock.string[clock.end() :])
    if clock["minute"]:
        return bool(clock["unit"] or clock["zone"] or clock["mark"] != ".")
    return clock["unit"] in ("Uhr", "uur", "o'clock")


def _moment(day: date, clock: re.Match[str], locale: LocaleHint) -> datetime:
    hour = int(clock["hour"])
    if period := clock["after"] or clock["before"]:
        hour = hour_of_day(hour, period)
    minute = clock["minute"] or clock["signed_minute"] or "0"
    second = clock["second"] or clock["signed_second"] or "0"
    if _is_range(clock):
        raise ConversionError("the text has a range of times", NARROW_HINT)
    moment = at_time(
        day, hour, int(minute) if minute.isdigit() else 30, int(second), clock["fraction"]
    )
    return in_zone(moment, clock["zone"], locale) if clock["zone"] else moment


def _is_range(clock: re.Match[str]) -> bool:
    """Whether the time ends a range, or what looks like its offset does, as in 09:00-11:00."""
    if _RANGE_START.search(clock.string, max(clock.start() - 10, 0), clock.start()):
        return True
    end = clock["zone"] and _RANGE_END.fullmatch(clock["zone"])
    if not end or clock["second"] or clock["gap"]:
        return False
    is_iso = clock.string[clock.start() - 1 : clock.start()] == "T"
    return not is_iso and int(end[1]) >= int(clock["hour"]) % 12
