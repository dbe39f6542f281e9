"""Names of months and weekdays. Common languages are in a table; Babel has the locale's own."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal, TypeAlias

from structominer.errors import ConversionError
from structominer.values.cldr import cldr_table
from structominer.values.lexicon import fold, index
from structominer.values.locales import LocaleHint, language_and_territory, load_locale, locale_name

if TYPE_CHECKING:
    from babel import Locale

CalendarUnit: TypeAlias = Literal["months", "days"]
Names: TypeAlias = Mapping[str, Sequence[int]]

_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday"
_VIETNAMESE = "một,hai,ba,tư,năm,sáu,bảy,tám,chín,mười,mười một,mười hai"
_SPELLINGS_BEYOND_CLDR = {
    "jaenner": 1, "pebruari": 2, "maerz": 3, "mrz": 3, "يونيه": 6, "يوليه": 7,
    "अक्तूबर": 10, "nopember": 11,
} | {f"tháng {name}": month for month, name in enumerate(_VIETNAMESE.split(","), 1)}  # fmt: skip
_PREPOSITION = re.compile(r"^d(?:e |['’])", re.IGNORECASE)  # Catalan: de març, d'abril


def _english(names: str, first: int, **other_spellings: int) -> Mapping[str, frozenset[int]]:
    numbers = {n[:cut]: i for i, n in enumerate(names.split(), first) for cut in (3, None)}
    return {name: frozenset({number}) for name, number in (numbers | other_spellings).items()}


ENGLISH: Mapping[CalendarUnit, Mapping[str, frozenset[int]]] = {
    "months": _english(_MONTHS, 1, sept=9),
    "days": _english(_WEEKDAYS, 0, tues=1, weds=2, thur=3, thurs=3),
}


def months_named(name: str, locale: LocaleHint) -> frozenset[int]:
    """The months, from 1, that a name can mean: none, one, or more where languages disagree."""
    key, months, other_users = _common_month(name)
    if len(months) == 1:
        if not other_users or language_and_territory(locale)[0] not in other_users:
            return months
    elif not months and is_in_table(locale):
        return months
    return frozenset(_own_names(load_locale(locale), "months").get(key, months))


def weekdays_named(name: str, locale: LocaleHint) -> frozenset[int]:
    """The weekdays, from Monday as 0, that a name can mean."""
    key = fold(name)
    table = cldr_table("calendar")
    days = ENGLISH["days"].get(key) or table["weekdays"].get(key, ())
    if len(days) == 1 and key not in table["false_friends"]:
        return frozenset(days)
    if len(days) <= 1 and is_in_table(locale):
        # Short weekdays ("do", "on", "so") are everyday words in other languages.
        short = table["short_weekdays"].get(language_and_territory(locale)[0], {})
        return frozenset(short.get(key, days))
    return frozenset(_own_names(load_locale(locale), "days").get(key, days))


def is_in_table(locale: LocaleHint) -> bool:
    """Whether the table has all of a locale's months, which saves loading it."""
    return (locale_name(locale) or "en").lower().replace("-", "_") in _locales_in_table()


def only_month(name: str, months: frozenset[int]) -> int:
    """The month that a name means, given those that it can mean."""
    if len(months) > 1:
        choices = " or ".join(_MONTHS.split()[month - 1].title() for month in sorted(months))
        raise ConversionError(f"{name!r} is {choices}, depending on the language", "set locale=")
    return min(months)


def spellings(locale: Locale, unit: CalendarUnit, *widths: str) -> Iterator[tuple[str, int]]:
    """Each of a locale's names, with its number."""
    for context in ("format", "stand-alone"):
        for width in widths:
            for number, name in getattr(locale, unit)[context][width].items():
                yield _PREPOSITION.sub("", name), number


@lru_cache(maxsize=4096)
def _common_month(name: str) -> tuple[str, frozenset[int], list[str]]:
    """A name folded, its months in common languages, and the languages that mean another."""
    key = fold(_PREPOSITION.sub("", name))
    table = cldr_table("calendar")
    months = ENGLISH["months"].get(key) or table["months"].get(key) or _short_months().get(key, ())
    return key, frozenset(months), table["false_friends"].get(key, "").split()


@cache
def _locales_in_table() -> frozenset[str]:
    return frozenset(cldr_table("calendar")["locales"].split())


@lru_cache(maxsize=256)
def _own_names(locale: Locale | None, unit: CalendarUnit) -> Names:
    return index(spellings(locale, unit, "wide", "abbreviated")) if locale else {}


@cache
def _short_months() -> Names:
    """The abbreviations of CLDR, and then any start of a name."""
    table = cldr_table("calendar")
    starts: dict[str, set[int]] = {}
    for name, months in table["months"].items():
        for length in range(4 if name.isascii() else 2 if "а" <= name < "ѐ" else 3, len(name)):
            starts.setdefault(name[:length], set()).update(months)
    names = {start: sorted(months) for start, months in starts.items()}
    return names | index(_SPELLINGS_BEYOND_CLDR.items()) | dict(table["short_months"])
