"""Times of day as pages write them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from typing import TypeAlias

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.clock_context import ClockContext, read_context
from structominer.values.date_mentions import DATE_MARK
from structominer.values.day_periods import hour_of_day, is_noon
from structominer.values.lexicon import LETTER
from structominer.values.locales import (
    LocaleHint,
    cache_by_locale,
    language_and_territory,
    locale_name,
)
from structominer.values.number_words import AND_FRACTION, FRACTION, OR, TENS, UNTIL
from structominer.values.zones import ZONE_CODE, in_zone

# Irish names of zones start with "Am".
_AM_PM = r"(?!Am [A-Z])(?i:[ap]\.? ?m\b\.?|(?<=:\d\d)[ap]\b|(?<=:\d\d )[ap]$)"
_UNIT = r"(?i:uhr|uur|hrs?|hs|horas|hours|hodź?|h|ч|o'clock)\b\.?|น\.|बजे"
_WITH_MARKS = (
    r"(?P<mark>[:.u]| ?[hH] ?| : | Uhr | heures? |,(?=\d\d Uhr)| སྐར་མ་ )"
    r"(?P<minute>\d\d|(?<=:)\d(?=:\d))"
    r"(?:(?:[:m]|(?P=mark)| ?min )(?P<second>\d\d|(?<=:)\d)(?:[.,](?P<fraction>\d{1,9})| s\b)?"
    r"| ?min\b)?(?!:?\d)"
)
_WITH_WORDS = (
    r" ?(?P<hour_word>[時时点點시](?![間间간])|นาฬิกา|ໂມງ|час[аов]*\b|гадзін\w*|годин\w*)"
    r"(?: ?(?P<worded_minute>\d\d?|[半반])(?: ?(?:[分분]|นาที|ນາທີ|мин\w*|хв\w*))?"
    r"(?: ?(?P<worded_second>\d\d?) ?(?:[秒초]|วินาที|ວິນາທີ|сек\w*))?)?"
)
_HOUR = r"(?<![\d:+])(?<!\d[.,])(?P<hour>\d\d?)"
_CLOCK = re.compile(
    rf"{_HOUR}(?:{_WITH_MARKS}|{_WITH_WORDS}|(?= ?(?:{_AM_PM}|Uhr|uur|o'clock|बजे|h\b(?! ago))))"
    rf"(?: ?(?P<unit>{_UNIT}))?(?:\.? ?(?P<am_pm>{_AM_PM}))?"
)
_BARE_HOUR = re.compile(rf"{_HOUR}(?= ?{LETTER})")
_WORD = re.compile(rf"{LETTER}+(?:-{LETTER}+)?")
# A label, a weekday and the date.
_PLAIN_BEFORE = re.compile(
    rf"(?:(?:\w+ed:? )?(?:on )?(?:(?:[MTWFS][a-z]+day|[MTWFS][a-z]{{2}}),? )?"
    rf"{DATE_MARK}[Tt ,|-]*(?:at )?)?"
)
_PLAIN_AFTER = re.compile(rf"(?:,? (?:on )?{DATE_MARK})?(?: ?({ZONE_CODE}))?")
# Rare spellings, made plain first: a day with an offset, ISO's basic form, a server's log, and
# the German "am" that means "on".
_REWRITES: list[tuple[re.Pattern[str], str | Callable[[re.Match[str]], str]]] = [
    (re.compile(rf"(?<=^{DATE_MARK})-(?:0\d|1[0-2]):00$"), ""),
    (
        re.compile(rf"(?<={DATE_MARK})T(\d\d)(?:(\d\d)(\d\d)?)?(?![\d:])"),
        lambda basic: "T" + ":".join(basic.groups("00")),
    ),
    (re.compile(rf"(?<={DATE_MARK}):(?=\d\d:\d\d:)"), " "),
    (re.compile(rf"(?<=\bum )([\d:.]+(?: Uhr)?) am(?= {DATE_MARK})"), r"\1"),
]
_MAY_NEED_REWRITE = re.compile(f"{DATE_MARK}(?:[-T:]|(?<=am .))")
_LEADING_WORD = r"\b(?:at|um|om|kl|klo|klokken|ore|alle|pukul|godz|las|às|à|ao|al|u|в|у|о)\.? ?"
_AFTER_LEADING_WORD = re.compile(rf"{_LEADING_WORD}$", re.IGNORECASE)
_LEADS_TO_TIME = re.compile(rf"(?:{DATE_MARK}[ ,.|/-]*|{_LEADING_WORD})$", re.IGNORECASE)
_MEASURE = re.compile(r" ?(?:[%€$£]|[kKMG]B|km|kg|EUR|USD)")
_TO = rf"(?:[~〜]|{UNTIL}|{OR}|and)"
# The other end of a range, or minutes that the clock has not taken in.
_MORE_BEFORE = re.compile(
    rf"(?:(?:(?<![\d:.])\d\d?(?: ?h)?|\b(?i:noon)|{TENS}|{FRACTION}) ?(?:-|{_TO}|vor|nach)"
    r"|\bpast|\bhal[bfv]|viertel) ?$"
)
_MORE_AFTER = re.compile(
    rf" ?(?:{_TO} ?(?:\d\d?\b|noon|midnight)|{AND_FRACTION}|moins|(?<=h ){TENS})"
    r"|(?<=[時时点點])[一二三四五十]|(?<=分)前"
)
_HOUR_BEFORE = re.compile(r"(?<![\w:./#-])[012]?\d[ ;']$")
_OFFSET_OR_END = re.compile(r"-(\d\d?)(?:[:.]\d\d)?")
_RANGE_REASON = "the text has a range of times, or minutes in words"
_REACH = 80  # No name of a zone or of a part of the day is as long.
# One time among words. Right after the date, `-05:00` may be its offset.
_USUAL = re.compile(
    rf"(\D{{0,40}}+)(?<!{DATE_MARK}-)(1?\d|0\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?"
    r"(\D{0,40}(?:(?<=[+-])\d{4})?)"
)

_TimeInZone: TypeAlias = tuple[datetime, str]


def read_moment(day: date, text: str, locale: LocaleHint) -> datetime | None:
    """The day at the one time that the text states, or None if it states none.

    The text has `DATE_MARK` where the day was written.
    """
    if usual := _USUAL.fullmatch(text):
        before, hour, minute, second, after = usual.groups()
        if context := _usual_context(f"{before}11:59{':59' if second else ''}{after}", locale):
            time = _hour(hour, context, locale), int(minute), int(second or 0)
            moment = datetime(day.year, day.month, day.day, *time)
            return in_zone(moment, context.zone, locale) if context.zone else moment
    times = _find_times(day, text, locale) or _find_hour_in_words(day, text, locale)
    moments = [in_zone(moment, zone, locale) if zone else moment for moment, zone in times]
    if len(set(moments)) > 1:
        raise ConversionError("the text has several times of day", NARROW_HINT)
    return moments[0] if moments else None


@cache_by_locale
def _usual_context(sample: str, locale: LocaleHint) -> ClockContext | None:
    """What is said about a time that was set to 11:59. It holds for any other time there."""
    clocks = list(_find_clocks(sample, locale))
    if len(clocks) != 1:
        return None
    clock, context = clocks[0]
    return context if clock["minute"] == "59" and not _is_range(clock, context.zone) else None


def _find_times(day: date, text: str, locale: LocaleHint) -> list[_TimeInZone]:
    return [
        (_moment(day, clock, context, locale), context.zone)
        for clock, context in _find_clocks(text, locale)
    ]


def _find_clocks(text: str, locale: LocaleHint) -> Iterator[tuple[re.Match[str], ClockContext]]:
    if _MAY_NEED_REWRITE.search(text):
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    taken = 0
    for clock in _CLOCK.finditer(text):
        if clock.start() < taken or _is_offset(clock):
            continue
        context = _context(clock, locale)
        if not _is_time(clock, context):
            continue
        am_pm = clock["am_pm"]
        if am_pm and not (am_pm == "am" and _is_german_preposition(clock, locale)):
            context = ClockContext(am_pm, context.zone)
        yield clock, context
        if context.zone and (at := text.find(context.zone, clock.end())) >= 0:
            taken = at + len(context.zone) if context.zone[-1].isdigit() else 0


def at_time(day: date, hour: int, minute: int, second: int, fraction: str | None) -> datetime:
    """The day at a time on the 24-hour clock, where 24:00 is the midnight that ends it."""
    microsecond = int(fraction[:6].ljust(6, "0")) if fraction else 0
    try:
        if (hour, minute, second, microsecond) == (24, 0, 0, 0):
            return datetime(day.year, day.month, day.day) + timedelta(days=1)
        return datetime(day.year, day.month, day.day, hour, minute, second, microsecond)
    except (ValueError, OverflowError):
        raise ConversionError(f"{hour}:{minute:02}:{second:02} is not a time of day") from None


def _is_offset(clock: re.Match[str]) -> bool:
    """Whether the digits are those of `GMT-07:00`, which may stand before the time."""
    start = clock.start()
    return start > 3 and clock.string[start - 4 : start].upper() in ("GMT-", "UTC-")


def _context(clock: re.Match[str], locale: LocaleHint) -> ClockContext:
    text, (start, end) = clock.string, clock.span()
    before, after = text[max(start - _REACH, 0) : start], text[end : end + _REACH]
    # What most times have around them needs no look at the locale or at CLDR.
    if _PLAIN_BEFORE.fullmatch(before):
        if plain := _PLAIN_AFTER.fullmatch(after):
            return ClockContext(zone=plain[1] or "")
        before = ""
    return read_context(before, after, locale_name(locale))


def _is_time(clock: re.Match[str], context: ClockContext) -> bool:
    """Whether a match is a time: "14.35" and "3h" are as often a price and a duration."""
    if clock["am_pm"] or context.period or ":" in (clock["mark"] or ""):
        return True
    # Slavic words for the hour name lengths of time too.
    if clock["hour_word"] and not "а" <= clock["hour_word"] <= "я":
        return True
    if _LEADS_TO_TIME.search(clock.string, max(clock.start() - 12, 0), clock.start()):
        return not _MEASURE.match(clock.string, clock.end())
    if clock["minute"]:
        return bool(clock["unit"] or clock["second"] or context.zone or clock["mark"] != ".")
    return clock["unit"] in ("Uhr", "uur", "o'clock", "बजे")


def _moment(day: date, clock: re.Match[str], context: ClockContext, locale: LocaleHint) -> datetime:
    hour = _hour(clock["hour"], context, locale)
    minute = clock["minute"] or clock["worded_minute"] or "0"
    second = clock["second"] or clock["worded_second"] or "0"
    if _is_range(clock, context.zone):
        raise ConversionError(_RANGE_REASON, NARROW_HINT)
    minutes = int(minute) if minute.isdigit() else 30
    return at_time(day, hour, minutes, int(second), clock["fraction"])


def _hour(written: str, context: ClockContext, locale: LocaleHint) -> int:
    hour = int(written)
    if context.period:
        return hour_of_day(hour, context.period, locale)
    if context.unknown and 0 < hour <= 12 and (written[0] != "0" or context.is_last):
        raise ConversionError(
            f"{context.unknown!r} beside the time may say which half of the day it is",
            f"set locale= to its language, or {NARROW_HINT}",
        )
    return hour


def _is_german_preposition(clock: re.Match[str], locale: LocaleHint) -> bool:
    """Whether `am` leads to the next word, as in `12:30 Uhr am Montag` and `8:15 am Abend`."""
    word = re.match(r" ([^\W\d][a-zäöü]{3})", clock.string[clock.end() : clock.end() + 5])
    return bool(word and (clock["unit"] or language_and_territory(locale)[0] in ("de", "gsw")))


def _is_range(clock: re.Match[str], zone: str = "") -> bool:
    """Whether the time is one end of a range. In 09:00-11:00, the other looks like an offset."""
    text, (start, end) = clock.string, clock.span()
    follows_date = text[start - 2 : start - 1] == DATE_MARK
    if not follows_date and _MORE_BEFORE.search(text, max(start - 18, 0), start):
        return True
    # In `20 15 Uhr`, what looks like the hour is the minutes.
    if not clock.groupdict().get("minute") and _HOUR_BEFORE.search(text, max(start - 4, 0), start):
        return True
    if not zone:
        return end < len(text) and bool(_MORE_AFTER.match(text, end))
    other = text.startswith(zone, end) and _OFFSET_OR_END.fullmatch(zone)
    if not other or clock["second"] or text[start - 1 : start] == "T":
        return False
    return int(other[1]) >= int(clock["hour"]) % 12


def _find_hour_in_words(day: date, text: str, locale: LocaleHint) -> list[_TimeInZone]:
    """A time that only a part of the day marks as one: `at 8 in the evening`, `at noon`."""
    for number in _BARE_HOUR.finditer(text):
        start, end = number.span()
        context = read_context("", text[end : end + _REACH], locale_name(locale))
        # "1 night" is no time, but "12 noon" and "8 de la tarde" are.
        is_led = _AFTER_LEADING_WORD.search(text, max(start - 12, 0), start)
        if context.period and (is_led or " " in context.period or number[0] == "12"):
            if _is_range(number):
                raise ConversionError(_RANGE_REASON, NARROW_HINT)
            hour = hour_of_day(int(number[0]), context.period, locale)
            return [(at_time(day, hour, 0, 0, None), context.zone)]
    for word in _WORD.finditer(text):
        start, end = word.span()
        if is_noon(word[0]) and _LEADS_TO_TIME.search(text, max(start - 12, 0), start):
            return _find_times(day, f"{text[:start]}12:00{text[end:]}", locale)
    return []
