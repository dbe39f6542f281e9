"""The value of a number as people write it: choose one from the text, then read it."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal

from structominer.errors import ConversionError
from structominer.values import number_words as words
from structominer.values.locales import LocaleHint
from structominer.values.number_scan import RAISED_DIGITS, Mention, find_mentions, normalise
from structominer.values.number_separators import (
    currency_groups,
    groups_by_space,
    locale_groups,
    reads_two_ways,
    split_digits,
    varies_by_region,
)
from structominer.values.number_words import LETTER

MAX_DIGITS = 1000

_NARROW = "select a smaller element, or cut the text with pre="
_REPAIR = "rewrite the text with pre="
_LITERAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?")
_SPREADSHEET_ERROR = re.compile(rf"\s*(?:#¡?{LETTER}+/0|Err:[0-9])")
_LOWERED = str.maketrans(RAISED_DIGITS + "⁻⁺−", "0123456789-+-", "^")
_RANGE = re.compile(r"\s*+(?:[-−~…]+|\.{2,3}|to|and|or|bis|und|à|a|et|tot|till|до|至|到)\s*+", re.I)
_BETWEEN_PIECES = re.compile(r"\s*+[.,·']?\s*+")
_FRACTION = re.compile("[0-9] ?[/⁄] ?[0-9]")
_RAISED_CENTS = re.compile(rf"\.? ?([{RAISED_DIGITS}]{{2}})(?![{RAISED_DIGITS}])")
_RAISED_NUMERATOR = re.compile(f"(?<!m)[{RAISED_DIGITS}][/⁄][0-9₀-₉]")
_WORD_AHEAD = re.compile(rf"\s?(?:{LETTER}|%)")
_MINUS_BEFORE = re.compile(
    rf"(?:−\s?|(?<![\w/-])-|(?:\A|[:=(])\s?-\s|(?<!{LETTER})(?i:minus|negative)\s)(?:[A-Z]{{1,2}})?\Z"
)
_HYPHEN_IN_UNSPACED_SCRIPT = re.compile(r"[\u0e00-\u0e7f\u3040-\u9fff]-\Z")
_PER_MEASURE = re.compile(r" ?(?:/ ?gal|per |a gallon)", re.IGNORECASE)
_LAKH_OR_LITRE = re.compile(r" ?[Ll]\b")
_MINUS_AFTER = re.compile(r"[-−](?![\w-])")


def read_number(text: str, locale: LocaleHint, machine: bool, whole: bool) -> Decimal:
    """The number in a text. `whole` says that an integer is wanted."""
    if machine:
        locale = None
        if literal := _LITERAL.fullmatch(text.strip()):
            sign, units, decimals, exponent = literal.groups()
            return _decimal(sign, units, decimals, _exponent(exponent))
    if _SPREADSHEET_ERROR.match(text):
        raise ConversionError("the text is a spreadsheet's error", "map it to None with pre=")
    text = normalise(text)
    mentions = find_mentions(text)
    if not mentions:
        raise ConversionError(
            "there is no number in the text", "select the number, or map such texts with pre="
        )
    mention = mentions[0] if len(mentions) == 1 else _only_price(text, mentions, whole)
    if _RAISED_NUMERATOR.search(text):
        raise ConversionError("the text holds a fraction", _REPAIR)
    power = _magnitude(mention) + _exponent(mention.parts["exponent"] or mention.parts["power"])
    units, decimals = _digits(mention, locale, whole and not power)
    return _decimal("-" if _is_negative(text, mention) else "", units, decimals, power)


def _decimal(sign: str, units: str, decimals: str, power: int) -> Decimal:
    if len(units) + len(decimals) + abs(power) > MAX_DIGITS:
        raise ConversionError(f"the number has more than {MAX_DIGITS:,} digits", "use TextField")
    # Digits move as text, since Decimal arithmetic rounds to the caller's precision.
    if power > 0:
        decimals = decimals.ljust(power, "0")
        units, decimals, power = units + decimals[:power], decimals[power:], 0
    return Decimal(f"{sign}{units}.{decimals}e{power}")


def _exponent(written: str | None) -> int:
    if not written:
        return 0
    return int(written.translate(_LOWERED)) if len(written) < 10 else MAX_DIGITS


def _only_price(text: str, mentions: list[Mention], whole: bool) -> Mention:
    """The one number with a currency, if its neighbours are no part of the same amount."""
    prices = [mention for mention in mentions if mention.currency]
    # Shops write a price twice: once for the eye and once for screen readers.
    spellings = {(text[price.start : price.end], _is_negative(text, price)) for price in prices}
    if whole or len(spellings) != 1:
        raise _several(text, mentions)
    at = mentions.index(prices[0])
    for left, right in zip(mentions[max(at - 1, 0) : at + 1], mentions[at or 1 :], strict=False):
        if _is_range(text, left, right) or _is_split_amount(text, left, right):
            raise _several(text, mentions)
    return prices[0]


def _several(text: str, mentions: list[Mention]) -> ConversionError:
    if len(mentions) == 2 and "-" in text[mentions[0].end : mentions[1].start][:2]:
        kind = "a range or several numbers"
    elif _FRACTION.search(text):
        kind = "a fraction or several numbers"
    else:
        kind = "several numbers"
    shown = ", ".join(repr(mention.parts[0][:20]) for mention in mentions[:4])
    more = ", ..." if len(mentions) > 4 else ""
    return ConversionError(f"the text holds {kind} ({shown}{more})", _NARROW)


def _is_range(text: str, left: Mention, right: Mention) -> bool:
    """Whether one currency serves both ends, as in `$10-20` and `10 to 20 €`."""
    shared = left.currency_leads if left.currency else not right.currency_leads
    is_percentage = text[right.end : right.end + 2].lstrip().startswith("%")
    return shared and not is_percentage and bool(_RANGE.fullmatch(text, left.end, right.start))


def _is_split_amount(text: str, left: Mention, right: Mention) -> bool:
    """Whether two numbers may be the pieces of one, as in `$229 99` and `1億2000万円`."""
    gap = text[left.end : right.start]
    if left.has_cents or not _BETWEEN_PIECES.fullmatch(gap):
        return False
    if left.magnitudes or right.digits[:1] in (".", ","):
        return True
    word_follows = _WORD_AHEAD.match(text, right.end) is not None
    if right.currency_leads:
        return right.currency == "€" and len(right.digits) == 2 and not left.start
    if len(right.digits) == 2:
        return not (left.currency and word_follows and gap == "\n")
    if left.currency:
        return not word_follows
    return not left.start and right.digits[:3].isdecimal()


def _digits(mention: Mention, locale: LocaleHint, whole: bool) -> tuple[str, str]:
    """The whole part and the decimals, with cents and fractions worked in."""
    parts, digits = mention.parts, mention.digits
    units, decimals = split_digits(digits or "0")
    if tail := _decimals_after(mention, bool(decimals)):
        if decimals:
            raise ConversionError(f"{parts[0]!r} has two sets of decimals", _REPAIR)
        return units, tail
    if reads_two_ways(digits) and not parts["no_cents"] and not _groups(mention, locale, whole):
        return digits[:-4], digits[-3:]
    if " " in digits:
        _check_spaces_group(mention, locale)
    return units, decimals


def _check_spaces_group(mention: Mention, locale: LocaleHint) -> None:
    """Refuse two numbers that look like one: `A4 500` and `$5 100 left`."""
    text, digits = mention.parts.string, mention.digits
    if not mention.currency_leads:
        if text[: mention.parts.start()][-1:].isupper():
            raise ConversionError(f"{digits!r} may be the end of a name and a number", _NARROW)
        return
    seldom_spaced = mention.currency in words.GROUPED_BY_COMMA or mention.currency == "€"
    end = mention.parts.end()
    has_noun = _WORD_AHEAD.match(text, end) and not words.CURRENCY_AFTER.match(text, end)
    may_count_something = has_noun and digits[-4] == " " and digits[-3] != "0"
    if seldom_spaced and may_count_something and not groups_by_space(locale):
        raise ConversionError(
            f"{digits!r} may be one amount, or a price and a count",
            'select the price alone, or give a locale that groups by spaces, such as locale="fr"',
        )


def _groups(mention: Mention, locale: LocaleHint, whole: bool) -> bool:
    """Whether the one mark before three digits groups them."""
    digits = mention.digits
    if mention.parts["exponent"] or mention.parts["power"]:
        return False
    is_page_language = callable(locale)
    has_no_cents = mention.currency in words.WITHOUT_CENTS
    # A page's `lang` is often its theme's default, and does not give the yen or rupiah decimals.
    if is_page_language and has_no_cents and not mention.magnitudes:
        return True
    by_currency = None
    if not (has_no_cents and mention.magnitudes):
        is_rate = _PER_MEASURE.match(mention.parts.string, mention.end) is not None
        by_currency = currency_groups(digits, mention.currency, mention.currency_leads, is_rate)
    groups = locale_groups(digits[-4], locale)
    if is_page_language and groups is False:
        if by_currency and varies_by_region(locale):
            groups = by_currency = None
        elif whole and digits.endswith("000"):
            groups, whole = None, False
    if groups is None:
        groups = by_currency
    if groups is None and not whole:
        raise ConversionError(
            f"{digits!r} is ambiguous: it may be {digits[:-4]}{digits[-3:]} or have three decimals",
            'say how the page writes numbers, with locale="en" or locale="de" for example',
        )
    return groups is not False


def _decimals_after(mention: Mention, has_decimals: bool) -> str:
    """The decimals that follow the digits as cents (`1€50`, `$229⁹⁹`) or as a fraction (`1½`)."""
    parts = mention.parts
    if fraction := parts["fraction"] or parts["and_fraction"]:
        return str(unicodedata.numeric(fraction)).removeprefix("0.")
    if not parts["raised"]:
        if mention.currency and (cents := _RAISED_CENTS.match(parts.string, mention.end)):
            return cents[1].translate(_LOWERED)
        return parts["cents"] or ""
    raised = parts["raised"].translate(_LOWERED)
    is_money = bool(mention.currency or parts["raised_after"].strip())
    if raised.isdecimal():
        if len(raised) == 2 and is_money and not has_decimals:
            return raised
        # A footnote mark. A raised nine after cents is a tenth of a cent.
        is_long = len(mention.digits) > 4 and not has_decimals
        if len(raised) == 1 and (is_money or is_long) and not (has_decimals and raised == "9"):
            return ""
    raise ConversionError(
        f"the raised digits in {parts[0]!r} may be cents, a power or a footnote", _REPAIR
    )


def _magnitude(mention: Mention) -> int:
    """The power of ten that words such as `million`, `k` and `万` stand for."""
    if mention.currency in words.RUPEES and _LAKH_OR_LITRE.match(mention.parts.string, mention.end):
        raise _unclear_magnitude(mention, "L")
    power = 0
    for found in mention.magnitudes:
        word = (found["word"] or "").lower()
        if not word:
            power += sum(words.POWER_OF_IDEOGRAPH[sign] for sign in found["signs"])
        elif word in words.POWER_OF_WORD:
            power += words.POWER_OF_WORD[word]
        elif word in words.POWER_OF_LETTER and power:
            break  # The unit in "2 million t".
        else:
            power += _power_of_abbreviation(mention, found["word"], spaced=bool(found["gap"]))
    return power


def _power_of_abbreviation(mention: Mention, word: str, spaced: bool) -> int:
    """`M` is a million in `$5M`, `m` a unit in `5 m`, and either in `5m`."""
    power = words.POWER_OF_LETTER.get(word.lower())
    if power is not None:
        if mention.currency:
            if not spaced or not (mention.currency_leads or mention.currency_gap) or word == "k":
                return power
        elif word in ("mm", "MM", "t") or (spaced and word in ("m", "м")):
            return 0
        elif word in ("k", "к") or (not spaced and _is_short_count(mention, word)):
            return power
    raise _unclear_magnitude(mention, word)


def _unclear_magnitude(mention: Mention, word: str) -> ConversionError:
    return ConversionError(
        f"{word!r} after {mention.parts[0]!r} may multiply it or be a unit",
        "remove it or write the number out, with pre=",
    )


def _is_short_count(mention: Mention, letter: str) -> bool:
    """Whether it reads like `12K` or `1.5B`, and unlike `2700K` or `512B`."""
    if letter == "B":
        return mention.has_cents
    return letter in ("K", "M") and (not mention.digits.isdecimal() or len(mention.digits) < 4)


def _is_negative(text: str, mention: Mention) -> bool:
    start, end = mention.start, mention.end
    if mention.currency_leads and ("-" in mention.currency_gap or "−" in mention.currency_gap):
        return True
    reach = max(start - 12, 0)
    minus = _MINUS_BEFORE.search(text, reach, start)
    # Capitals after the minus belong to a currency sign, as in -US$5, or else to a name.
    if minus and (mention.currency_leads or not minus[0][-1].isalpha()):
        return True
    if _HYPHEN_IN_UNSPACED_SCRIPT.search(text, reach, start):
        raise ConversionError("the dash before the number may or may not be a minus", _REPAIR)
    if _MINUS_AFTER.match(text, end) or mention.currency_gap.startswith("-"):
        if mention.has_cents or text[end : end + 1] == "−":
            return True
        raise ConversionError("the dash after the number may or may not be a minus", _REPAIR)
    return _is_bracketed_money(text, mention)


def _is_bracketed_money(text: str, mention: Mention) -> bool:
    """Whether the whole text is an amount in an accountant's brackets: `($5)`, `$(5)`, `(5) €`."""
    if ")" not in text:
        return False
    before, after = text[: mention.start].strip(), text[mention.end :].strip()
    if not mention.currency:
        return before == "(" and bool(words.CURRENCY_AFTER.fullmatch(after.removeprefix(")")))
    if "(" in mention.currency_gap:
        return not before and after == ")"
    return bool(
        re.fullmatch(r"\(\s*[A-Z]{0,2}", before) and re.fullmatch(r"(?:[A-Z]{3})?\)", after)
    )
