"""A quick way through texts that are one ordinary number among a few words.

Pages repeat the words (`5 left`, `1,204 points`, `12,99 €`), so the full reader is asked once what
they do to a number, and its answer is cached.
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from structominer.errors import ConversionError
from structominer.values.currencies import Currency
from structominer.values.locales import LocaleHint, locale_name
from structominer.values.number_reading import Amount, read_number
from structominer.values.number_separators import locale_groups

_USUAL = re.compile(
    r"""([^\d\#¼-¾⅐-⅞]{0,24}+)
        (?: ([0-9]{1,18}+ (?:[.,][0-9]{1,2}+)?+)
          | ([1-9][0-9]{0,2}+ [.,] [0-9]{3})
          | ([1-9][0-9]{0,2}+ (?:,[0-9]{3}){1,5}+ (?:\.[0-9]{1,2})?)
          | ([1-9][0-9]{0,2}+ (?:\.[0-9]{3}){1,5}+ (?:,[0-9]{1,2})?)
        )
        ([^\d¼-¾⅐-⅞]{0,24})""",
    re.VERBOSE,
)
_PROBES = ("7", "1.5", "12.25", "1.234")


class _Affixes(NamedTuple):
    """What the words around a number add to it."""

    sign: str
    currency: Currency | None


_NO_AFFIXES = _Affixes("", None)


def number_and_currency(
    text: str, locale: LocaleHint, machine: bool, whole: bool
) -> tuple[str, Currency | None]:
    """The number in a text, as Python writes it. The arguments are those of `read_number`."""
    if usual := _USUAL.fullmatch(text):
        before, short, two_ways, commas, dots, after = usual.groups()
        affixes = _affixes(before, after, None) if before or after else _NO_AFFIXES
        if affixes is None and locale:
            affixes = _affixes(before, after, locale_name(locale) or "")
        if affixes is not None:
            sign, currency = affixes
            if short:
                return sign + short.replace(",", "."), currency
            if commas:
                return sign + commas.replace(",", ""), currency
            if dots:
                return sign + dots.replace(".", "").replace(",", "."), currency
            mark = two_ways[-4]
            groups = not machine and locale_groups(mark, locale)
            if groups or (groups is None and mark == "," and _comma_groups(before, after, whole)):
                return sign + two_ways.replace(mark, ""), currency
    value, currency = read_number(text, locale, machine, whole)
    return str(value), currency


@lru_cache(maxsize=2048)
def _affixes(before: str, after: str, locale: str | None) -> _Affixes | None:
    """`None` if the words do more than give a sign, or if they depend on a locale not given."""
    asked = []

    def ask() -> str | None:
        asked.append(True)
        return locale

    hints: tuple[LocaleHint, ...] = (ask, ask, ask, "en")
    amounts = [_probe(before + n + after, hint) for n, hint in zip(_PROBES, hints, strict=True)]
    if amounts[0] is None or (asked and locale is None):
        return None
    sign = "-" if amounts[0].value < 0 else ""
    is_kept = [amount and str(amount.value) for amount in amounts] == [sign + n for n in _PROBES]
    return _Affixes(sign, amounts[0].currency) if is_kept else None


@lru_cache(maxsize=1024)
def _comma_groups(before: str, after: str, whole: bool) -> bool:
    amount = _probe(f"{before}1,234{after}", None, whole)
    return amount is not None and amount.value in (1234, -1234)


def _probe(text: str, locale: LocaleHint, whole: bool = False) -> Amount | None:
    try:
        return read_number(text, locale, False, whole)
    except ConversionError:
        return None
