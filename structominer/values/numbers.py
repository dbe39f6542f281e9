"""Text to `int`, `float` and `Decimal`.

Bare numbers and prices are read here. The modules for all the rest load on first use.
"""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import cache

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint

# A dot before three digits may group them, so that spelling is not plain.
_plain = re.compile(r"(?:[$€£] ?)?([0-9]{1,18}(?:\.[0-9]{1,2})?)|-[0-9]{1,18}(?:\.[0-9]{1,2})?")
_SHORT = 19


def parse_int(text: str, locale: LocaleHint = None, *, machine: bool = False) -> int:
    """The one whole number in a text."""
    if text.isdecimal() and len(text) < _SHORT:
        return int(text)
    literal = _reader()(text, locale, machine, True)[0]
    if literal.isdecimal():
        return int(literal)
    number = Decimal(literal)
    whole = int(number)
    if whole != number:
        raise ConversionError(f"{number} is not a whole number", "use FloatField or DecimalField")
    return whole


def plain_ints(texts: Sequence[str]) -> list[int] | None:
    """`parse_int` for a column at once, if all of its texts are bare digits."""
    is_plain = all(map(str.isdecimal, texts)) and max(map(len, texts), default=0) < _SHORT
    return list(map(int, texts)) if is_plain else None


def parse_float(text: str, locale: LocaleHint = None, *, machine: bool = False) -> float:
    """The one number in a text, or the only one with a currency sign."""
    if plain := _plain.fullmatch(text):
        return float(plain[1] or text)
    literal = _reader()(text, locale, machine, False)[0]
    value = float(literal)
    if math.isinf(value) or (not value and Decimal(literal)):
        raise ConversionError(
            f"{Decimal(literal):.3e} is out of a float's range", "use DecimalField"
        )
    return value


def parse_decimal(text: str, locale: LocaleHint = None, *, machine: bool = False) -> Decimal:
    """The one number in a text, or the only one with a currency sign, with every digit kept."""
    if plain := _plain.fullmatch(text):
        return Decimal(plain[1] or text)
    return Decimal(_reader()(text, locale, machine, False)[0])


@cache
def _reader() -> Callable[[str, LocaleHint, bool, bool], tuple[str, object]]:
    from structominer.values.number_cache import number_and_currency

    return number_and_currency
