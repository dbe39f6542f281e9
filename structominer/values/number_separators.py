"""Which of the marks among a number's digits group them, and which is the decimal mark."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import TYPE_CHECKING

from structominer.errors import ConversionError
from structominer.values.cldr import cldr_table
from structominer.values.currencies import Currency
from structominer.values.locales import LocaleHint, load_locale, locale_name

if TYPE_CHECKING:
    from babel import Locale

_MARK = re.compile(r"[^0-9]")
_TWO_WAYS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")
# Threes, or the Indian twos before a last three.
_GROUPED = re.compile(
    r"[1-9][0-9]{0,2}([.,' ٬])[0-9]{3}(?:\1[0-9]{3})*|[1-9][0-9]?(?:[,٬][0-9]{2})+[,٬][0-9]{3}"
)


def reads_two_ways(digits: str) -> bool:
    """Whether the digits have one mark, which could group them or start the decimals."""
    return _TWO_WAYS.fullmatch(digits) is not None


def split_digits(digits: str) -> tuple[str, str]:
    """The whole part and the decimals. A mark that reads two ways is taken to group."""
    if digits.isdecimal():
        return digits, ""
    if _GROUPED.fullmatch(digits):
        return _MARK.sub("", digits), ""
    cut = max(map(digits.rfind, ".,٫"))
    whole, mark, decimals = digits[:cut], digits[cut], digits[cut + 1 :]
    if cut >= 0 and decimals.isdecimal():
        if not whole or whole.isdecimal():
            return whole or "0", decimals
        if mark not in whole and _GROUPED.fullmatch(whole):
            return _MARK.sub("", whole), decimals
    raise ConversionError(
        f"the separators in {digits[:40]!r} fit no way of writing a number",
        "select one number, or repair the text with pre=",
    )


def locale_groups(mark: str, locale: LocaleHint) -> bool | None:
    """Whether the locale groups digits with the mark, or `None` if it does not say."""
    name = locale_name(locale)
    return _groups_in_named(name, mark) if name else None


def groups_by_space(locale: LocaleHint) -> bool:
    """Whether the locale is known to write a thousand as `1 000`."""
    known = load_locale(locale)
    return known is not None and known.number_symbols["latn"]["group"].isspace()


@lru_cache(maxsize=256)
def _groups_in_named(name: str, mark: str) -> bool | None:
    # Common locales need not wait for Babel.
    key = name.lower().replace("-", "_")
    for group, names in cldr_table("numbers")["groups_with"].items():
        if key in names.split():
            return bool(group == mark)
    locale = load_locale(name)
    return None if locale is None else groups_in(locale, mark)


def groups_in(locale: Locale, mark: str) -> bool | None:
    symbols = locale.number_symbols["latn"]
    if mark == symbols["decimal"]:
        return False
    # The Swiss group with an apostrophe, and use either mark for decimals.
    return None if symbols["group"] in "'’" else True


def currency_groups(digits: str, currency: Currency, leads: bool, is_rate: bool) -> bool | None:
    """Whether prices in the currency group at the mark in `digits`, or `None` if they vary."""
    mark = digits[-4]
    if currency.decimals == 3:
        return False if mark == "." else None
    if currency.decimals == 0 or digits.endswith("000"):
        return True
    # Québec writes 9,970 $ for less than ten dollars.
    if not currency.decimal_mark or (currency.name == "$" and not leads):
        return None
    if mark != currency.decimal_mark:
        return True
    # $3.499 a gallon is in dollars, but a bare $3.499 is as likely to be in pesos.
    is_in_doubt = mark == "," or digits.endswith("0") or (currency.name == "$" and not is_rate)
    return None if is_in_doubt else False
