"""Lengths of time: ISO 8601, `1:02:03`, and numbers with units in any of CLDR's languages."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Sequence
from datetime import timedelta
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.lexicon import Lexicon, fold, leading_phrases, trailing_phrases
from structominer.values.locales import LocaleHint, load_locale, locale_name
from structominer.values.number_words import FRACTION, LIMIT, OR, TENS, UNTIL

if TYPE_CHECKING:
    from babel import Locale

DurationUnit: TypeAlias = Literal["days", "hours", "minutes", "seconds"]
Bound: TypeAlias = Literal["lower", "upper"]

_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3600, "minute": 60, "second": 1}
_LENGTHS = {unit: Fraction(n) for unit, n in _SECONDS.items()} | {"millisecond": Fraction(1, 1000)}
_BEYOND_CLDR = {
    "year": "周年",
    "day": "tagen сутки суток",
    "hour": "hs godzinę sejam 个小时 個小時",
    "minute": "mn 分",
}
_AMOUNT = r"\d{1,12}(?:[.,]\d{1,9})?"
_ISO = re.compile(
    rf"([-+]?)P(?=.*\d)(?:({_AMOUNT})Y)?(?:({_AMOUNT})M)?(?:({_AMOUNT})W)?(?:({_AMOUNT})D)?"
    rf"(?:T(?:({_AMOUNT})H)?(?:({_AMOUNT})M)?(?:({_AMOUNT})S)?)?",
    re.IGNORECASE,
)
_LOOKS_LIKE_ISO = re.compile(r"[-+]?P[\dT][\dTYMWDHS.,-]*$")
_CLOCK = re.compile(r"(?<![\d:.])(\d{1,6}):([0-5]\d)(?::([0-5]\d))?([.,]\d{1,6})?(?![\d:])")
_NUMBER = re.compile(
    r"(?:(?P<whole>\d{1,12})[ -])?(?P<above>[1-7])(?:⁄|/(?=[2-4]))(?P<below>[2-9]|10)(?!\d)"
    r"|(?P<digits>\d+(?:[.,]\d+)*|(?<!\w)\.\d+)"
)
# `1.30 h` is as often an hour and a half as 1.3 hours.
_MAY_BE_CLOCK = re.compile(r"\d\d?[.,](?:[1-4]0|[01345]5)")
_FRACTION_SIGN = re.compile("(?=[¼-¾⅐-⅞])")
_ARTICLE = re.compile(
    r"\b(?<!and a )(half an? |half[ -]|an? |one )(?=(?:second|minute|hour|day|week|month|year)\b)",
    re.IGNORECASE,
)
_RANGE = re.compile(rf"[-‐-―~〜/]|{UNTIL}|{OR}")
_AND = re.compile(r"[,+&:]? ?(?:and|und|et|a|y|e|en|och|og|i|ja|и|و|dan|ve|και|és|și|na)?", re.I)
_ADDS = re.compile(
    rf"{FRACTION}|{TENS}|\b(?i:plus|overnight|twice)\b"
    r"|[一二两兩三四五六七八九十\d](?:[个個ヶか]月|[个個]?小[时時]|時間)|[한두세네] ?시간"
)
_BOUNDED = re.compile(rf"{LIMIT}|\d\+|\+(?! ?\d)")
# What the text before a number ends with, where another number is in words: `two to 3 hours`.
_CONTINUES = re.compile(rf"(?:\b(?!a )(?:{UNTIL}|{OR}|and|und|et|и) |(?<!\w)و ?)$", re.IGNORECASE)
# A unit that may be part of a name, or have another sense: `SM58S`, `3D`, `1980s`, `0.5m`, `9 SEK`.
_OTHER_USE = re.compile(
    r"(?<![A-Za-z])[A-Za-z]{1,3}[\d.,]+[A-Za-z]\b|\d ?[DWgΩ]\b|\d(?: m| ?M)[ +-]+(?!read|ago)[a-z]"
    r"|(?:\b[12]\d\d0|\d['’])s\b|\d-(?i:time|[a-z])\b|(?:\d[.,]\d+|\d{4}|[2-9]\d\d) ?[mMw]\b"
    r"|[A-Za-z]\d+[sS]\b|\d SEK\b"
)
_AREA = re.compile(r"\d ?m[²³]")
_TIME_OF_DAY = re.compile(r" ?(?:[ap]\.?m|uhr)\b", re.IGNORECASE)
_NEXT_WORD = re.compile(r" ([^\W\d]{2,}+)\.?")
_LONG_WORD = re.compile(r"[^\W\d_]{3,}")
_LONGEST_TEXT = 1000
_WRITE_OUT = "write it out with pre="


def unit_names(locale: Locale) -> Iterator[tuple[str, str]]:
    """The locale's names for units of time, with the English name of each unit."""
    return ((before + after, unit) for before, after, unit in _unit_patterns(locale))


def _unit_patterns(locale: Locale) -> Iterator[tuple[str, str, str]]:
    """The words before and after the number in each of the locale's lengths, and their unit."""
    for unit in (*_LENGTHS, "month", "year"):
        for patterns in locale._data["unit_patterns"].get(f"duration-{unit}", {}).values():
            for plural, pattern in patterns.items():
                before, _, after = str(pattern).partition("{0}")
                if plural != "per" and not (before.strip() and after.strip()):
                    yield before, after, unit


UNITS = Lexicon(
    "duration_units",
    unit_names,
    ((name, unit) for unit, names in _BEYOND_CLDR.items() for name in names.split()),
)


class _Term(NamedTuple):
    """A number with its unit, if it has one, in `text[start:end]`."""

    amount: Fraction
    unit: str | None
    start: int
    end: int


def parse_duration(
    text: str,
    locale: LocaleHint = None,
    *,
    unit: DurationUnit | None = None,
    bound: Bound | None = None,
) -> timedelta:
    """The one length of time in a text.

    `unit` is that of a bare number and of the last part of `12:30`. `bound` picks a range's end.
    """
    if len(text) > _LONGEST_TEXT:
        raise ConversionError(f"the text is longer than {_LONGEST_TEXT:,} characters", NARROW_HINT)
    # Pages repeat a few lengths many times over.
    return _read(
        text, None if text.startswith("P") and text.isupper() else locale_name(locale), unit, bound
    )


@lru_cache(maxsize=4096)
def _read(text: str, locale: str | None, unit: str | None, bound: Bound | None) -> timedelta:
    text = text.strip()
    unit = unit and unit.removesuffix("s")
    if iso := _ISO.fullmatch(text):
        seconds = _iso_seconds(iso)
    elif _LOOKS_LIKE_ISO.match(text):
        raise ConversionError("the text is not a valid ISO 8601 duration", "repair it with pre=")
    else:
        if _AREA.search(text):
            raise ConversionError("the text is an area or a volume", NARROW_HINT)
        text = with_digits(unicodedata.normalize("NFKC", _FRACTION_SIGN.sub(" ", text)))
        if _BOUNDED.search(text):
            raise ConversionError("the text gives a limit, not a length of time", NARROW_HINT)
        clock = _CLOCK.search(text)
        seconds = (
            _clock_seconds(clock, locale, unit) if clock else _worded(text, locale, unit, bound)
        )
    try:
        return timedelta(microseconds=round(seconds * 1_000_000))
    except OverflowError:
        raise ConversionError("the duration is too long for a timedelta", "use TextField") from None


def with_digits(text: str) -> str:
    """The text with single spaces, and with `1` for the article in `an hour`."""
    text = " ".join(text.split())
    return _ARTICLE.sub(lambda found: "1/2 " if found[1][0] in "hH" else "1 ", text)


def check_words_around(before: str, after: str, locale: LocaleHint) -> None:
    """Refuse words beside a length of time that add to it: `half`, or a unit with no digits."""
    # Larger units come first, so only the last word before is looked up in every language.
    last = fold("".join(_LONG_WORD.findall(before)[-1:]))
    # Danish counts hours in `time` and `timer`.
    words = [last] if len(last) > 3 and last not in ("time", "timer") and UNITS.common(last) else []
    words += _ADDS.findall(f"{before} {after}")
    words += [
        word
        for word in _LONG_WORD.findall(f"{before} {after}")
        if fold(word) != "min" and UNITS.local(fold(word), locale)
    ]
    if words:
        raise ConversionError(f"{words[0]!r} may add to the length of time", NARROW_HINT)


def _iso_seconds(iso: re.Match[str]) -> Fraction:
    years, months, *amounts = (Fraction(part.replace(",", ".")) for part in iso.groups("0")[1:])
    if years or months:
        raise _no_fixed_length()
    seconds = sum(map(Fraction.__mul__, amounts, _SECONDS.values()), Fraction())
    return -seconds if iso[1] == "-" else seconds


def _no_fixed_length() -> ConversionError:
    return ConversionError("months and years have no fixed length", "use an IntField or TextField")


def _clock_seconds(clock: re.Match[str], locale: str | None, unit: str | None) -> Fraction:
    """`1:02:03`, or two parts that a unit settles: `1:30 h`, `3:45 min`."""
    first, second, third, decimals = clock.groups()
    before, after = clock.string[: clock.start()], clock.string[clock.end() :]
    named, length = _unit_after(after, locale)
    days = _worded(before, locale, None, None) if re.search(r"\d", before) else Fraction()
    if re.search(r"\d", after) or days % _SECONDS["day"] or _TIME_OF_DAY.match(after):
        raise ConversionError("the text holds several numbers, or a time of day", NARROW_HINT)
    check_words_around("" if days else before, after[length:], locale)
    last = "second" if third else {"hour": "minute", "minute": "second"}.get(named or "", unit)
    if last not in ("minute", "second"):
        raise ConversionError(
            f"{clock[0]!r} may be hours and minutes, or minutes and seconds",
            "name its last part, with unit='minutes' or unit='seconds'",
        )
    count = Fraction((decimals or "0").replace(",", "."))
    count += sum(int(part) * 60**i for i, part in enumerate(filter(None, (third, second, first))))
    return (-1 if before == "-" else 1) * (days + count * _SECONDS[last])


def _worded(text: str, locale: str | None, unit: str | None, bound: Bound | None) -> Fraction:
    terms = _terms(text, locale)
    if not terms:
        raise ConversionError("the text has no duration in digits", NARROW_HINT)
    check_words_around(text[: terms[0].start], text[terms[-1].end :], locale)
    if _CONTINUES.search(text, 0, terms[0].start):
        raise ConversionError("the text gives a limit, or a part of a length of time", NARROW_HINT)
    if len(terms) == 1 and (other := _OTHER_USE.search(text)):
        raise ConversionError(f"the letter in {other[0]!r} may be no unit of time", NARROW_HINT)
    ends: list[list[_Term]] = [[terms[0]]]
    for left, right in pairwise(terms):
        gap = text[left.end : right.start].strip()
        is_smaller = left.unit and right.unit and _length(right.unit) < _length(left.unit)
        # `a` is "to" in Spanish and "and" in Czech.
        if _RANGE.fullmatch(gap) and not (gap == "a" and is_smaller):
            ends.append([right])
        elif _AND.fullmatch(gap) and (is_smaller or (left.unit and not right.unit and not gap)):
            ends[-1].append(right)
        else:
            raise ConversionError("the text holds several numbers or durations", NARROW_HINT)
    if len(ends) == 1:
        return (-1 if text[: terms[0].start] in ("-", "−") else 1) * _sum(terms, unit)
    if len(ends) > 2 or bound is None:
        raise ConversionError("the text is a range", "pick an end, with bound='lower' or 'upper'")
    lengths = _sum(ends[0], ends[1][0].unit or unit), _sum(ends[1], unit)
    return min(lengths) if bound == "lower" else max(lengths)


def _sum(terms: Sequence[_Term], bare_unit: str | None) -> Fraction:
    """The seconds in some terms. The bare number in `1h30` is in the next smaller unit."""
    seconds = Fraction()
    for position, (amount, unit, _, _) in enumerate(terms):
        if unit is None and position:
            is_sixtieths = amount < 60 and amount.denominator == 1
            smaller = {"hour": "minute", "minute": "second"} if is_sixtieths else {}
            unit = smaller.get(terms[position - 1].unit or "")
        elif unit is None:
            unit = bare_unit
        if unit is None:
            raise ConversionError(
                "a number has no unit of time", "set unit=, such as 'minutes', or locale="
            )
        seconds += amount * _length(unit)
    return seconds


def _length(unit: str) -> Fraction:
    if unit not in _LENGTHS:
        raise _no_fixed_length()
    return _LENGTHS[unit]


def _terms(text: str, locale: str | None) -> list[_Term]:
    """Each number with its unit. Swahili and a few others put units first: `saa 1 dakika 30`."""
    numbers = list(_NUMBER.finditer(text))
    units_lead = bool(numbers) and not _unit_after(text[numbers[-1].end() :], locale)[0]
    units_lead = units_lead and _unit_before(text[: numbers[0].start()], locale)[0] is not None
    terms = []
    for number in numbers:
        start, end = number.span()
        if units_lead:
            unit, length = _unit_before(text[:start], locale)
            start -= length
        else:
            unit, length = _unit_after(text[end:], locale)
            end += length
            # Recipes name a unit twice, for screen readers and for the eye: `5 minutes mins`.
            if unit and (again := _NEXT_WORD.match(text, end)):
                end = again.end() if unit in UNITS.meanings(again[1], locale) else end
        # A word that is no unit of time may be what the number counts: `4 servings`.
        if unit is None and re.match(r" ?[^\W\d]", text[end:]) and number is numbers[-1]:
            raise ConversionError(f"{text[start : end + 20]!r} is no length of time", NARROW_HINT)
        if unit in ("hour", "minute") and _MAY_BE_CLOCK.fullmatch(number[0]):
            raise ConversionError(
                f"{number[0]!r} may have decimals, or be a clock's two parts", _WRITE_OUT
            )
        terms.append(_Term(_amount(number, locale), unit, start, end))
    return terms


def _amount(number: re.Match[str], locale: str | None) -> Fraction:
    from structominer.values.numbers import parse_decimal

    if number["digits"]:
        return Fraction(parse_decimal(number["digits"], locale))
    fraction = Fraction(int(number["above"]), int(number["below"]))
    # Shops write `2/3 days` for two or three.
    if "/" in number[0] and (fraction >= 1 or (number["above"] != "1" and not number["whole"])):
        raise ConversionError(f"{number[0]!r} may be a fraction or a range", _WRITE_OUT)
    return int(number["whole"] or 0) + fraction


def _unit_after(text: str, locale: str | None) -> tuple[str | None, int]:
    """The unit that a text starts with, and how many characters it takes."""
    is_ordinal = text.startswith((".", ":"))  # `3. Tag` is the third day, `Tipp 1: Den` no day.
    return _first_unit([] if is_ordinal else leading_phrases(text[:30]), locale)


def _unit_before(text: str, locale: str | None) -> tuple[str | None, int]:
    phrases = [p for p in trailing_phrases(text[-30:]) if len(p) > 1]  # `H2` is a name.
    leading = _leading_names(locale or "sw")
    return _first_unit([p for p in phrases if fold(p) in leading or _is_label(p, locale)], locale)


def _is_label(phrase: str, locale: str | None) -> bool:
    """`Time (minutes): 30` names its unit, but `Week: 43` is a date."""
    units = UNITS.local(fold(phrase), locale) if ":" in phrase and len(fold(phrase)) > 2 else ()
    return bool(units) and units[0] in ("hour", "minute", "second")


@lru_cache(maxsize=64)
def _leading_names(name: str) -> frozenset[str]:
    """The units that a locale puts before their number. English has none: `Day 2` is no length."""
    locale = load_locale(name)
    patterns = _unit_patterns(locale) if locale else ()
    return frozenset(fold(before) for before, _, _ in patterns if before.strip())


def _first_unit(phrases: list[str], locale: str | None) -> tuple[str | None, int]:
    for phrase in phrases:
        units = UNITS.meanings(phrase, locale)
        if len(units) > 1 and fold(phrase) == "m":  # Minutes, though CLDR shortens months so too.
            units = ["minute"]
        if len(units) > 1:
            raise ConversionError(
                f"{phrase.strip()!r} may be {units[0]}s or {units[1]}s", _WRITE_OUT
            )
        if units:
            return units[0], len(phrase)
    return None, 0
