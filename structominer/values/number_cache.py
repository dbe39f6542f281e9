"""A quick way through texts that are one ordinary number among a few words.

Pages repeat the words (`5 left`, `1,204 points`, `12,99 €`), so the full reader is asked once about
each shape of text, and its answer is cached.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from structominer.errors import ConversionError
from structominer.values.count_letters import is_surely_count
from structominer.values.currencies import Currency
from structominer.values.locales import LocaleHint, cache_by_locale
from structominer.values.number_reading import Amount, read_number

# The groups are the text before, the number in one of two kinds, and the text after. The first kind
# reads alike whatever its digits. In the second, zeros matter: `$12.990` and `$12.999` differ.
_USUAL = re.compile(
    r"""( [^\d\#]{0,32}+ | [^$€£\#]{1,32}[a-z:]\ [$€£] )
        (?: ( [0-9]{1,18}+ (?:[.,][0-9]{1,2}+)?+
            | [1-9][0-9]{0,2}+ [.,][0-9]{3} (?:[.,][0-9]{1,3}+){1,5}+ )
          | ( [1-9][0-9]{0,2}+ (?:[.,\ \xa0\u202f'’][0-9]{3}){1,5}+ (?:[.,][0-9]{1,2})? )
        )
        (\D{0,32})""",
    re.VERBOSE,
)
_THOUSANDS = re.compile(r"\W?[kK](?![a-zA-Z])(.*)", re.DOTALL)
_LONGEST = 100
_TO_VALUES = bytes.maketrans(b"07", bytes([0, 7]))
_TO_SEVENS = bytes.maketrans(b"123456789", b"777777777")


class _Recipe(NamedTuple):
    """How to write the number: the sign, `text[digits]` less its marks, and `000` or `e-2`."""

    sign: str
    digits: slice
    marks: str
    scale: str
    currency: Currency | None


def number_and_currency(
    text: str, locale: LocaleHint, machine: bool, whole: bool
) -> tuple[str, Currency | None]:
    """The number in a text, as Python writes it. The arguments are those of `read_number`."""
    if len(text) <= _LONGEST:
        shape = text.encode("utf-8", "replace").translate(_TO_SEVENS)
        if recipe := _recipe((shape, machine, whole), locale):
            sign, span, marks, scale, currency = recipe
            digits = text[span]
            for mark in marks:
                digits = digits.replace(mark, "")
            return f"{sign}{digits}{scale}", currency
    value, currency = read_number(text, locale, machine, whole)
    return str(value), currency


@cache_by_locale
def _recipe(request: tuple[bytes, bool, bool], locale: LocaleHint) -> _Recipe | None:
    """The recipe for a text whose digits are all sevens and zeros, if it has an ordinary number."""
    shape, machine, whole = request
    usual = _USUAL.fullmatch(shape.decode())
    if not usual:
        return None
    before, plain, with_zeros, after = usual.groups()
    if (thousands := _THOUSANDS.match(after)) and not is_surely_count(before, thousands[1]):
        return None  # The digits matter: `4K in stock` may be a screen, unlike `37K in stock`.
    sample = with_zeros or plain.replace("0", "7")
    amount = _read_sample((before + sample + after, machine, whole), locale)
    if amount is None:
        return None
    is_negative, digits, exponent = amount.value.as_tuple()
    marks = sample.replace("7", "").replace("0", "")
    zeros = "0" * (len(digits) - len(sample) + len(marks))
    if bytes(digits) != (sample + zeros).encode().translate(_TO_VALUES, marks.encode()):
        return None  # The words add digits, as a fraction does, or the marks part two numbers.
    scale = f"{zeros}e{exponent}" if exponent else zeros
    span = slice(len(before), len(before) + len(sample))
    return _Recipe("-" * is_negative, span, "".join(set(marks)), scale, amount.currency)


@cache_by_locale
def _read_sample(request: tuple[str, bool, bool], locale: LocaleHint) -> Amount | None:
    text, machine, whole = request
    try:
        return read_number(text, locale, machine, whole)
    except ConversionError:
        return None
