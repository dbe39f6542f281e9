"""Names of months and weekdays. Common languages are built in; Babel has the locale's own."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint, load_locale, locale_name

if TYPE_CHECKING:
    from babel import Locale

Unit: TypeAlias = Literal["months", "days"]
Names: TypeAlias = Mapping[str, frozenset[int]]

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_SPELLINGS_BEYOND_CLDR = {"maerz": 3, "mrz": 3, "jaenner": 1, "अक्तूबर": 10, "सितम्बर": 9}
_NUMBERS_ITS_MONTHS = ("ja", "ko")
_NONE: frozenset[int] = frozenset()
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


def spellings(locale: Locale, unit: Unit, *widths: str) -> Iterator[tuple[str, int]]:
    """Each of a locale's names, folded, with its number."""
    for context in ("format", "stand-alone"):
        for width in widths:
            for number, name in getattr(locale, unit)[context][width].items():
                yield fold(name), number


def _look_up(unit: Unit, key: str, hint: LocaleHint) -> frozenset[int]:
    numbers = ENGLISH[unit].get(key) or _full_names(unit).get(key, _NONE)
    if len(numbers) == 1:
        return numbers
    if unit == "months" and not numbers and _is_built_in(hint):
        numbers = _short_months().get(key, _NONE)
        if len(numbers) <= 1:
            return numbers
    locale = load_locale(hint)
    if locale is not None and key in (own := _names_of(locale, unit)):
        return own[key]
    # Short weekdays ("do", "on", "so") are everyday words in other languages.
    return numbers or (_short_months().get(key, _NONE) if unit == "months" else _NONE)


def _is_built_in(hint: LocaleHint) -> bool:
    """Whether the table has the locale's language, which saves loading it."""
    from structominer.values.calendar_table import LANGUAGES

    language = (locale_name(hint) or "en").lower().replace("-", "_").partition("_")[0]
    return language in LANGUAGES.split() or language in _NUMBERS_ITS_MONTHS


@cache
def _names_of(locale: Locale, unit: Unit) -> Names:
    return _index(spellings(locale, unit, "wide", "abbreviated"))


@cache
def _full_names(unit: Unit) -> Names:
    from structominer.values.calendar_table import MONTHS, WEEKDAYS

    return _index(_pairs(MONTHS if unit == "months" else WEEKDAYS))


@cache
def _short_months() -> Names:
    """The abbreviations of CLDR, and then any start of a name."""
    from structominer.values.calendar_table import MONTHS, SHORT_MONTHS

    starts = _index(
        (name[:length], month)
        for name, month in _pairs(MONTHS)
        for length in range(4 if name.isascii() else 3, len(name))
    )
    short = _index(pair for pair in _pairs(SHORT_MONTHS) if len(pair[0].encode()) > 2)
    return {**starts, **_index(_SPELLINGS_BEYOND_CLDR.items()), **short}


def _pairs(table: Mapping[int, str]) -> Iterator[tuple[str, int]]:
    return ((name, number) for number, names in table.items() for name in names.split())


def _index(pairs: Iterable[tuple[str, int]]) -> Names:
    names: dict[str, frozenset[int]] = {}
    for name, number in pairs:
        names[name] = names.get(name, frozenset()) | {number}
    return names
