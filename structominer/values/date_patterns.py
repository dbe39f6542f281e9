"""Dates in a locale's own CLDR patterns, for the spellings that no common shape covers."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from structominer.values.date_mentions import DateParts, Mention, normalize
from structominer.values.lexicon import LETTER, fold, index
from structominer.values.locales import LocaleHint, is_english, load_locale

if TYPE_CHECKING:
    from babel import Locale

_ROLES = {"y": "Y", "Y": "Y", "M": "M", "L": "M", "d": "D"}
_HAS_TWO_NUMBERS = re.compile(r"\d\D+\d")


def find_local_mentions(text: str, hint: LocaleHint) -> list[Mention]:
    """Each day in a normalized text, by the first of the locale's patterns that finds any."""
    if not _HAS_TWO_NUMBERS.search(text) or (text.isascii() and is_english(hint)):
        return []
    locale = load_locale(hint)
    if locale is None:
        return []
    months, patterns = _patterns_of(locale)
    for order, pattern in patterns:
        if mentions := [_mention(found, order, months) for found in pattern.finditer(text)]:
            return mentions
    return []


def _mention(found: re.Match[str], order: str, months: dict[str, list[int]]) -> Mention:
    month = found["M"]
    numbers = [int(month)] if month.isdecimal() else months.get(fold(month), [])
    readings = tuple(DateParts(order, found["Y"], number, int(found["D"])) for number in numbers)
    return Mention(*found.span(), readings, "" if month.isdecimal() else month)


@lru_cache(maxsize=64)
def _patterns_of(locale: Locale) -> tuple[dict[str, list[int]], list[tuple[str, re.Pattern[str]]]]:
    """The locale's months by name, and its date patterns, each with the order of its parts."""
    from babel.dates import tokenize_pattern

    names = [
        (normalize(name), number)
        for by_width in locale.months.values()
        for width in ("wide", "abbreviated")
        for number, name in by_width[width].items()
    ]
    any_name = "|".join(re.escape(name) for name, _ in sorted(names, key=lambda n: -len(n[0])))
    patterns = []
    for width in ("full", "long", "medium", "short"):
        tokens = tokenize_pattern(locale.date_formats[width].pattern)
        roles = {
            i: _ROLES[v[0]]
            for i, (kind, v) in enumerate(tokens)
            if kind == "field" and v[0] in _ROLES
        }
        if sorted(roles.values()) == ["D", "M", "Y"]:
            # A weekday or an era at either end is left to the text around the date.
            pieces = (_piece(value, any_name) for _, value in tokens[min(roles) : max(roles) + 1])
            pattern = re.compile(rf"(?<![\d:]){''.join(pieces)}(?!\d|:\d)", re.IGNORECASE)
            patterns.append(("".join(roles.values()), pattern))
    return index(names), patterns


def _piece(token: str | tuple[str, int], any_name: str) -> str:
    """The expression for one literal text or one field of a pattern."""
    if isinstance(token, str):
        literal = normalize(f"|{token}|")[1:-1]
        return " " if literal == " " else " ?".join(map(re.escape, literal.split(" ")))
    role, length = _ROLES.get(token[0]), token[1]
    if role == "Y":
        return r"(?P<Y>\d{4}|\d\d)" if length == 2 else r"(?P<Y>\d{4})"
    if role == "M" and length > 2:
        return f"(?P<M>{any_name})"
    return rf"(?P<{role}>\d\d?)" if role else rf"(?:{LETTER}|[ .]){{1,30}}"
