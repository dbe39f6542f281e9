"""Names of months and weekdays. English is built in; other languages come from CLDR on demand."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint, load_locale

if TYPE_CHECKING:
    from babel import Locale

Unit: TypeAlias = Literal["months", "days"]
Names: TypeAlias = Mapping[str, frozenset[int]]

# Read with no locale given. Any other language of CLDR is read when the locale names it.
_COMMON_LOCALES = """af ar ar_DZ ar_MA ar_SY az be bg bn bs ca cs cy da de de_AT el es es_PE et eu
fa fi fil fr ga gl gu he hi hr hu hy id is it ka kk kn lt lv mk ml mr ms nb nl pl pt ro ru sk sl sq
sr sr_Latn sv sw ta te th tr uk ur"""
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_SPELLINGS_BEYOND_CLDR = {"maerz": 3, "mrz": 3, "jaenner": 1, "अक्तूबर": 10, "सितम्बर": 9}
_IGNORED = re.compile(r"^d(?:e |['’])|[\u0300-\u036f\s.॰׳'’-]")


def _english(names: str, first: int, **other_spellings: int) -> Names:
    numbers = {n[:cut]: i for i, n in enumerate(names.split(), first) for cut in (3, None)}
    return {name: frozenset({number}) for name, number in (numbers | other_spellings).items()}


ENGLISH: Mapping[Unit, Names] = {
    "months": _english(_MONTHS, 1, sept=9),
    "days": _english(_WEEKDAYS, 0, tues=1, weds=2, thur=3, thurs=3),
}


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """A name without the case, accents, dots and spaces in which its spellings differ."""
    return _IGNORED.sub("", unicodedata.normalize("NFD", name.casefold())).replace("ı", "i")


def months_named(name: str, locale: LocaleHint) -> frozenset[int]:
    """The months, from 1, that a name can mean: none, one, or more where languages disagree."""
    return _look_up("months", fold(name), locale)


def weekdays_named(name: str, locale: LocaleHint) -> frozenset[int]:
    """The weekdays, from Monday as 0, that a name can mean."""
    return _look_up("days", fold(name), locale)


def only_month(name: str, months: frozenset[int]) -> int:
    """The month that a name means, given those that it can mean."""
    if len(months) > 1:
        choices = " or ".join(_MONTHS.split()[month - 1].title() for month in sorted(months))
        raise ConversionError(f"{name!r} is {choices}, depending on the language", "set locale=")
    return min(months)


def _look_up(unit: Unit, key: str, hint: LocaleHint) -> frozenset[int]:
    if key in ENGLISH[unit]:
        return ENGLISH[unit][key]
    locale = load_locale(hint)
    if locale is not None and key in (own := _names_of(locale, unit)):
        return own[key]
    return _common_names(unit).get(key, frozenset())


@cache
def _names_of(locale: Locale, unit: Unit) -> Names:
    return _index(_spellings(locale, unit, ("wide", "abbreviated")))


@cache
def _common_names(unit: Unit) -> Names:
    from babel import Locale

    locales = [Locale.parse(name) for name in _COMMON_LOCALES.split()]
    full = _index(pair for locale in locales for pair in _spellings(locale, unit, ("wide",)))
    if unit == "days":
        # Short weekdays ("do", "on", "so") are everyday words in other languages.
        return full
    short = _index(pair for loc in locales for pair in _spellings(loc, unit, ("abbreviated",)))
    cut = _index(
        (name[:length], month)
        for name, months in full.items()
        for month in months
        for length in range(4 if name.isascii() else 3, len(name))
    )
    both = {name: months | short.get(name, months) for name, months in full.items()}
    names = {**cut, **_index(iter(_SPELLINGS_BEYOND_CLDR.items())), **short, **both}
    return {name: months for name, months in names.items() if len(name) > 2 or not name.isascii()}


def _spellings(locale: Locale, unit: Unit, widths: tuple[str, ...]) -> Iterator[tuple[str, int]]:
    for context in ("format", "stand-alone"):
        for width in widths:
            for number, name in getattr(locale, unit)[context][width].items():
                yield fold(name), number


def _index(spellings: Iterator[tuple[str, int]]) -> Names:
    names: dict[str, frozenset[int]] = {}
    for name, number in spellings:
        names[name] = names.get(name, frozenset()) | {number}
    return names
