"""Dates that count from the time of the download: `3 hours ago`, `gestern`, `in 2 days`."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, date, datetime
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from dateutil.relativedelta import relativedelta

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.clock import read_moment
from structominer.values.clock_context import FILLERS
from structominer.values.date_mentions import DATE_MARK
from structominer.values.day_periods import hours_in
from structominer.values.durations import check_words_around, with_digits
from structominer.values.lexicon import Lexicon, fold, leading_phrases, trailing_phrases
from structominer.values.locales import LocaleHint, is_english, locale_name
from structominer.values.number_words import LIMIT

if TYPE_CHECKING:
    from babel import Locale

_UNITS = ("second", "minute", "hour", "day", "week", "month", "year")
_BEYOND_CLDR = {
    "second 0": ("just now", "刚刚", "gerade eben"),
    "minute -1": ("# minutos atrás", "منذ # دقيقة", "منذ # دقائق"),
    "hour -1": ("# horas atrás", "منذ # ساعة", "منذ # ساعات"),
    "day -1": ("# dias atrás", "منذ # يوم", "منذ # أيام"),
    "day -2": (
        *("day before yesterday", "antes de ayer", "antes de ontem"),
        *("altro ieri", "ieri l'altro", "kemarin lusa"),
    ),
    "day 2": ("day after tomorrow",),
}
_NUMBER = re.compile(r"(?<![\d.,:/-])(?!(?<=\d )\d{3})\d{1,6}(?![\d:]|[.,/]\d)")
_CLOCK = re.compile(
    r"\d\d?(?:(?:[:.h]\d\d)+|(?= ?(?i:[ap]\.?m|uhr))| ?[時时点시](?: ?\d\d?[分분]?)?)"
    r"(?: ?(?i:[ap]\.?m\.?|uhr))?(?: ?(?:[A-Z]{2,5}\b)?(?:[+-][\d:]+)?)"
)
_INEXACT = re.compile(rf"(?:{LIMIT}|\b(?:than|to|or)) ?$", re.IGNORECASE)
_LABEL = re.compile(r"(?:^|: ?|[|·•-] ?|\b\w+ed (?:on )?)$")
_NEXT_WORD = re.compile(r"^ ?([^\W\d]+)")
_WORD_START = re.compile(r"(?<!\w)(?=[^\W\d])")
# The `1h` of `1h 20m ago`, and the `30` of `il y a 1h30`.
_OTHER_LENGTH = re.compile(
    rf"\d ?[^\W\d]{{1,2}}\.?,? ?{DATE_MARK}|{DATE_MARK} ?\d+ ?[^\W\d]{{1,2}}\b"
    rf"|{DATE_MARK}(?:\d| [0-5]\d$)"
)
_REACH = 40
_LONGEST_TEXT = 300


def relative_phrases(locale: Locale) -> Iterator[tuple[str, str]]:
    """The locale's phrases, with `#` for the number. `hour -1` means an hour back for each."""
    fields = locale._data["date_fields"]
    for unit in _UNITS:
        for field in (fields.get(unit + width, {}) for width in ("", "-short", "-narrow")):
            for direction, step in (("past", -1), ("future", 1)):
                for plural, pattern in field.get(direction, {}).items():
                    # Arabic and Hebrew have phrases for one and two that hold no number.
                    count = 1 if "{0}" in pattern else {"one": 1, "two": 2}.get(plural)
                    if count and not re.search("[-+−]" + re.escape("{0}"), pattern[:5]):
                        yield pattern.replace("{0}", "#"), f"{unit} {step * count}"
            for count, phrase in field.get("relative", {}).items():
                if unit not in ("minute", "hour"):
                    yield phrase, f"{unit} {count}"


RELATIVE = Lexicon(
    "relative_dates",
    relative_phrases,
    ((phrase, meaning) for meaning, phrases in _BEYOND_CLDR.items() for phrase in phrases),
)


class RelativeDate(NamedTuple):
    """So many units from the download. `rest` is the text, with `DATE_MARK` for the phrase."""

    unit: str
    steps: int
    rest: str

    def day(self, fetched: datetime | None) -> date:
        return self._shifted(fetched).date()

    def moment(self, fetched: datetime | None, locale: LocaleHint) -> datetime | None:
        """`None` if the text gives only a day."""
        shifted = self._shifted(fetched)
        return read_moment(shifted.date(), self.rest, locale) if self.unit == "day" else shifted

    def _shifted(self, fetched: datetime | None) -> datetime:
        hint = "select an attribute that holds the full date, such as datetime or title"
        if self.unit in ("week", "month", "year"):
            raise ConversionError(f"the date is relative, in {self.unit}s, so it has no day", hint)
        if fetched is None:
            raise ConversionError(
                "the date is relative, and the time of the download is not known",
                f"pass fetched= with the page, or {hint}",
            )
        units: dict[str, Any] = {f"{self.unit}s": self.steps}
        try:
            if self.unit == "day" or fetched.tzinfo is None:
                return fetched + relativedelta(**units)
            # Hours are elapsed time, also on the night when the clocks change.
            return (fetched.astimezone(UTC) + relativedelta(**units)).astimezone(fetched.tzinfo)
        except OverflowError:
            raise ConversionError("the date is outside the calendar") from None


def find_relative(text: str, locale: LocaleHint) -> RelativeDate | None:
    """The one relative date in a normalized text."""
    return _find(text, locale_name(locale)) if len(text) <= _LONGEST_TEXT else None


@lru_cache(maxsize=4096)
def _find(text: str, locale: str | None) -> RelativeDate | None:
    text = with_digits(text)
    found = list(_counted(text, locale)) or list(_named(text, locale))
    if not found:
        return None
    if len({relative[:2] for relative in found}) > 1:
        raise ConversionError("the text has several relative dates", NARROW_HINT)
    before, _, after = found[0].rest.partition(DATE_MARK)
    check_words_around(before, after, locale)
    if not _CLOCK.search(found[0].rest) and _OTHER_LENGTH.search(found[0].rest):
        raise ConversionError("the relative date has several units", NARROW_HINT)
    return found[0]


def _counted(text: str, locale: str | None) -> Iterator[RelativeDate]:
    """Phrases around a number."""
    for number in _NUMBER.finditer(text):
        start, end = number.span()
        befores = [*trailing_phrases(text[max(start - _REACH, 0) : start]), ""]
        afters = [*leading_phrases(text[end : end + _REACH]), ""]
        for before, after in ((before, after) for after in afters for before in befores):
            phrase = f"{before}#{after}"
            if meanings := RELATIVE.meanings(phrase, locale):
                lead = text[: start - len(before)]
                if before and lead[-1:].isdigit():
                    continue  # The `h` of `9h à 17h` starts no phrase.
                if before[-1:].isupper():
                    continue  # A model, such as `EN124S`.
                # `Over 60 min` is "in 60 minutes" only in Dutch.
                is_limit = _INEXACT.match(before) and not RELATIVE.own(fold(phrase), locale)
                if is_limit or _INEXACT.search(lead) or _INEXACT.search(lead.rstrip("0123456789 ")):
                    raise ConversionError("the relative date is a limit or a range", NARROW_HINT)
                if after.strip(" .") == "M":
                    raise ConversionError("'M' may be minutes or months", "write it out with pre=")
                unit, step = _only(meanings, before + number[0] + after)
                rest = lead + DATE_MARK + text[end + len(after) :]
                yield RelativeDate(unit, step * int(number[0]), rest)
                break


def _named(text: str, locale: str | None) -> Iterator[RelativeDate]:
    """Phrases such as `yesterday`, which are dates only where the other words let them be."""
    taken = 0
    for word in _WORD_START.finditer(text):
        start = word.start()
        for phrase in leading_phrases(text[start : start + _REACH]) if start >= taken else ():
            key = fold(phrase)
            own = () if is_english(locale) else RELATIVE.own(key, locale)
            # `hier` is yesterday in French, but not on a German page.
            may_be_foreign = is_english(locale) or not key.isascii()
            if meanings := RELATIVE.local(key, locale) or (may_be_foreign and RELATIVE.common(key)):
                before, after = text[:start], text[start + len(phrase) :]
                unit, steps = _only(meanings, phrase)
                # `mañana` and `Morgen` are also the morning, which other words lead to.
                is_morning = not _LABEL.search(before) and hours_in(phrase, locale)
                is_own = bool(own) and unit != "second"
                if not is_morning and _stands_as_date(before, after, locale, is_own):
                    yield RelativeDate(unit, steps, before + DATE_MARK + after)
                taken = start + len(phrase)
                break


def _stands_as_date(before: str, after: str, locale: str | None, is_own: bool) -> bool:
    """`Posted today by Ann` is a date. `USA Today`, `Buy now` and `Today's deal, May 5` are not."""
    before, after = _CLOCK.sub("", before), _CLOCK.sub("", after)
    if re.search(r"\d", before + after) or after[:1] in ("'", "’"):
        return False
    # Labels are known only in English, so in the page's own language any two words may be one.
    is_labelled = _LABEL.search(before.lstrip()) or (is_own and len(before.split()) <= 2)
    words = [*re.findall(r"[^\W\d]+", "" if is_labelled else before), *_NEXT_WORD.findall(after)]
    return all(FILLERS.local(fold(word), locale) or hours_in(word, locale) for word in words)


def _only(meanings: Sequence[str], phrase: str) -> tuple[str, int]:
    if len(meanings) > 1:
        raise ConversionError(f"the relative date {phrase!r} has several meanings", "set locale=")
    unit, step = meanings[0].split()
    return unit, int(step)
