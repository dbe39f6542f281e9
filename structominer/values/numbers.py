"""Text to `int`, `float` and `Decimal`.

The commonest spellings are read here. `number_reading` has the rest, and loads on first use.
"""

from __future__ import annotations

import math
import re
from decimal import Decimal

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint

# A dot before three digits may group them, so that spelling is not plain.
_plain = re.compile(r"(?:[$€£] ?)?([0-9]{1,18}(?:\.[0-9]{1,2})?)|-[0-9]{1,18}(?:\.[0-9]{1,2})?")
_SHORT = 19


def parse_int(text: str, locale: LocaleHint = None, *, machine: bool = False) -> int:
    """The one whole number in a text."""
    if text.isdecimal() and len(text) < _SHORT:
        return int(text)
    number = _read(text, locale, machine, whole=True)
    whole = int(number)
    if whole != number:
        raise ConversionError(f"{number} is not a whole number", "use FloatField or DecimalField")
    return whole


def parse_float(text: str, locale: LocaleHint = None, *, machine: bool = False) -> float:
    """The one number in a text, or the only one with a currency sign."""
    if plain := _plain.fullmatch(text):
        return float(plain[1] or text)
    number = _read(text, locale, machine, whole=False)
    value = float(number)
    if math.isinf(value) or (number and not value):
        raise ConversionError(f"{number:.3e} is out of a float's range", "use DecimalField")
    return value


def parse_decimal(text: str, locale: LocaleHint = None, *, machine: bool = False) -> Decimal:
    """The one number in a text, or the only one with a currency sign, with every digit kept."""
    if plain := _plain.fullmatch(text):
        return Decimal(plain[1] or text)
    return _read(text, locale, machine, whole=False)


def _read(text: str, locale: LocaleHint, machine: bool, whole: bool) -> Decimal:
    from structominer.values.number_reading import read_number

    return read_number(text, locale, machine, whole)
