"""What the words on either side of a clock time say about it: the part of the day and the zone."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING

from structominer.values.date_mentions import DATE_MARK, normalize
from structominer.values.day_periods import hours_in
from structominer.values.lexicon import (
    LETTER,
    Lexicon,
    fold,
    is_unspaced,
    leading_phrases,
    trailing_phrases,
)
from structominer.values.zones import (
    CLEAR_ABBREVIATIONS,
    OFFSET,
    UNKNOWN_ZONE,
    ZONE_CODE,
    zones_named,
)

if TYPE_CHECKING:
    from babel import Locale

# Words that lead to a time or go on from one, and say nothing about it.
_FILLERS_BEYOND_CLDR = """about after am and around at before by doors for from in local of on
posted published since start starts the until updated via year ab um vom von à du le par vers al
alle ao às da de del di el em il la las per por door om op af av kl klo kell ob u v ve godz o przez
plkst στις в о об от у года року lúc vào pukul בשעה في الساعة เวลา को সাল"""
_GAP_AFTER = re.compile(
    rf"(?:[ ,(\[|]|- (?=[A-Z]{{3}})|(?:(?:on|-) )?{DATE_MARK}"
    rf"|(?:[·•/]|in |U\.?S\.? ) ?(?=(?:{'|'.join(sorted(CLEAR_ABBREVIATIONS))}|[ECMP]T"
    r"|Eastern|Central|Mountain|Pacific)(?:[-+)]|$| [Tt]ime))){0,6}"
)
_LOCAL_TIME = re.compile(r"local time|ortszeit|heure locale|hora local|ora locale", re.IGNORECASE)
_LAST_WORDS = re.compile(rf" ?{LETTER}+(?: (?![A-Z]){LETTER}+)?\.?")
_ZONE_AFTER = re.compile(ZONE_CODE)
_ZONE_BEFORE = re.compile(
    rf"(?<![\w:/])(?:(?=[A-Z]{{3}}|\w+/){ZONE_CODE}|[+-]\d\d:?\d\d(?= ?{LETTER}*$))$"
)
_OFFSET = re.compile(rf" ?\(?({OFFSET})")
_WORD_AFTER = re.compile(rf" ?({LETTER}++)(?!\.?:)")
_WORD_BEFORE = re.compile(rf"({LETTER}+)\.? ?$")
# `Central` is a zone after a time, but not in `Central Library`, nor before one.
_AS_ADJECTIVE = re.compile(r"[A-Z][a-z]{1,7}[ -]\w$")
_AS_NOUN = re.compile(r"[A-Z]{2}|[A-Z][a-z]{1,7}")
_AS_MODIFIER = re.compile(r"(?i:morning|afternoon|evening|night) [A-Za-z][a-z]")  # Evening News
_UTC = "standard Etc/UTC"


def filler_words(locale: Locale) -> Iterator[tuple[str, int]]:
    """A locale's weekdays, era and word for hour, and the literal words of its patterns."""
    from babel.dates import tokenize_pattern

    from structominer.values.durations import unit_names

    formats = (locale.date_formats, locale.time_formats, locale.datetime_formats)
    tokens = (token for by in formats for p in by.values() for token in tokenize_pattern(str(p)))
    texts = [text for _, text in tokens if isinstance(text, str)]
    for width in ("wide", "abbreviated"):
        texts += [*locale.days["format"][width].values(), locale.eras[width][1]]
    texts += [name for name, unit in unit_names(locale) if unit == "hour"]
    return ((word, 1) for text in texts for word in re.findall(f"{LETTER}+", normalize(text)))


FILLERS = Lexicon("fillers", filler_words, ((word, 1) for word in _FILLERS_BEYOND_CLDR.split()))


@dataclass(slots=True)
class ClockContext:
    """The phrases beside a time, as they are written. `unknown` is a word that is neither."""

    period: str = ""
    zone: str = ""
    unknown: str = ""
    is_last: bool = False
    """Whether the unknown word ends the text, as a part of the day would."""


@lru_cache(maxsize=1024)
def read_context(before: str, after: str, locale: str | None) -> ClockContext:
    """What the texts before and after a time say. The result is shared, so it must not change."""
    context = ClockContext()
    _read_after(context, after, locale)
    if before:
        _read_before(context, before, locale)
    return context


def _read_after(context: ClockContext, text: str, locale: str | None) -> None:
    while text:
        gap = _GAP_AFTER.match(text)
        rest = text[gap.end() :] if gap else text
        if not rest:
            break
        phrases = leading_phrases(rest)
        period = "" if context.period else _period_in(phrases, locale)
        zone = None if context.zone else _zone_starting(rest, phrases, locale)
        if zone and len(rest) - len(zone[1]) > len(period):
            context.zone, text = zone
        elif _AS_MODIFIER.match(rest):
            context.unknown = period
            return
        elif period:
            context.period, text = period, rest[len(period) :]
        else:
            break
    word = _WORD_AFTER.match(text)
    # In the scripts that have no spaces, the part of the day comes before the time.
    if word and not is_unspaced(word[1]) and _is_unknown(word[1], locale):
        context.unknown, context.is_last = word[1], bool(_LAST_WORDS.fullmatch(text))


def _zone_starting(text: str, phrases: list[str], locale: str | None) -> tuple[str, str] | None:
    """The zone that a text starts with, and the text after it."""
    if _LOCAL_TIME.match(text):
        return "local time", ""
    zone = code[0] if (code := _ZONE_AFTER.match(text)) else ""
    names = (
        name
        for name in phrases
        if len(name.rstrip(".")) > len(zone)
        and zones_named(name, locale)
        and not _AS_ADJECTIVE.match(text[: len(name) + 2])
    )
    zone = next(names, zone)
    if unknown := UNKNOWN_ZONE.match(text):
        zone = max(zone, unknown[0].rstrip(")]."), key=len)
    if not zone:
        return None
    rest = text[len(zone) :]
    # An offset says more than the name before it: `CST (UTC+8)`, `Гринуич+02:00`.
    offset = _OFFSET.match(rest)
    if offset and (offset[1][0].isalpha() or _UTC in zones_named(zone, locale)):
        return offset[1], rest[offset.end() :]
    return zone, rest


def _read_before(context: ClockContext, text: str, locale: str | None) -> None:
    is_adjacent = True
    for _ in range(4):  # At most a filler, the part of the day, another filler and the zone.
        near = text.rstrip(" ")
        far = text.rstrip(f" ,)]{DATE_MARK}")
        if not far:
            return
        phrases = [phrase for phrase in trailing_phrases(near) if _can_lead(phrase)]
        word = _WORD_BEFORE.search(near)
        if not context.period and (period := _period_in(phrases, locale)):
            context.period, text = period, near[: -len(period)]
        elif not context.zone and (found := _zone_ending(far, locale)):
            context.zone, text = found
        elif word and _is_filler(word[1], locale):
            text = near[: word.start()]
        else:
            # Before the date, a word is a label. Between the date and the time, it is their own.
            if word and is_adjacent and DATE_MARK in near and _is_unknown(word[1], locale):
                context.unknown = context.unknown or word[1]
            elif far != near:  # `Friday evening, March 5, 8:15`, or a headline that ends so.
                phrases = trailing_phrases(far.removesuffix(" of"))
                phrases = [phrase for phrase in phrases if len(phrase) > 3]  # Not German `am`.
                context.unknown = context.unknown or _period_in(phrases, locale)
            return
        is_adjacent = False


def _zone_ending(text: str, locale: str | None) -> tuple[str, str] | None:
    """The zone that a text ends with, and the text before it."""
    phrases = (name for name in trailing_phrases(text) if not _AS_NOUN.fullmatch(name))
    names = (name for name in phrases if zones_named(name, locale))
    code = _ZONE_BEFORE.search(text)
    zone = max(
        code[0] if code and _is_known_code(code[0], locale) else "", next(names, ""), key=len
    )
    return (zone, text[: -len(zone)]) if zone else None


def _is_known_code(code: str, locale: str | None) -> bool:
    return not code.isalpha() or code in CLEAR_ABBREVIATIONS or bool(zones_named(code, locale))


def _can_lead(phrase: str) -> bool:
    """Before a time, one Arabic letter is the year's era, but one ideograph may be `evening`."""
    return len(fold(phrase)) > 1 or is_unspaced(phrase)


def _period_in(phrases: list[str], locale: str | None) -> str:
    return next((phrase for phrase in phrases if hours_in(phrase, locale)), "")


def _is_unknown(word: str, locale: str | None) -> bool:
    """Whether a word could be a part of the day that is not known. A name could not."""
    return not word[0].isupper() and not _is_filler(word, locale)


def _is_filler(word: str, locale: str | None) -> bool:
    key = fold(word)
    return bool(FILLERS.common(key) or FILLERS.local(key, None) or FILLERS.local(key, locale))
