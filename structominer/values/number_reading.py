"""The value of a number as people write it: choose one from the text, then read it."""

from __future__ import annotations

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from structominer.errors import ConversionError
from structominer.values import NARROW_HINT
from structominer.values.currencies import LETTER, Currency, currency_after
from structominer.values.locales import LocaleHint, is_english, language_and_territory
from structominer.values.magnitudes import is_unit, power_of, stray_magnitude, unclear_magnitude
from structominer.values.number_scan import (
    RAISED_DIGITS,
    NumberMention,
    find_numbers,
    normalize_number,
)
from structominer.values.number_separators import (
    currency_groups,
    groups_by_space,
    locale_groups,
    reads_two_ways,
    split_digits,
)
from structominer.values.number_words import AND_FRACTION, OR, UNTIL

MAX_DIGITS = 1000

_REPAIR = "rewrite the text with pre="
_LITERAL = re.compile(r"([-+]?)(?=\.?[0-9])([0-9]*)\.?([0-9]*)(?:[eE]([-+]?[0-9]+))?")
_SPREADSHEET_ERROR = re.compile(rf"\s*(?:#¡?{LETTER}+/0|Err:[0-9])")
_LOWERED = str.maketrans(RAISED_DIGITS + "⁻⁺−", "0123456789-+-", "^")
_RANGE = re.compile(
    rf"\s*+(?:[-−~…]+|\.{{2,3}}|{UNTIL}|{OR}|and|und|et|إلى"
    r"|(?:an)?statt|instead of|au lieu de|invece di|en lugar de|вместо)\s*+",
    re.IGNORECASE,
)
# What follows the score in `4.5/5`, `4 out of 5` and `4 von 5 Sternen`.
_OUT_OF = re.compile(
    r"(?: ?/ ?| (?:(?P<english>out of)|of|von|sur|de|su|van|av|af|z|из|trên) )(?:5|10)(?:[.,]0)?"
    r"(?:(?P<stars> (?:stars|sternen?|étoiles|estrel+as|stelle|sterren))\b\D*|[.)]?)",
    re.IGNORECASE,
)
_OPENING = re.compile(r"[* ]{0,4}\([* ]{0,4}")
_UNIT_PRICE = re.compile(r"\*? ?(?:/|per |pro |par |je )[^()]*\)")
_BETWEEN_PIECES = re.compile(r":|\s*+[.,·']?\s*+")
_BEFORE_CENTS = re.compile(r" (?:and|con|com|und|et|[ey]) [0-9]{1,2}")
_FRACTION = re.compile("[0-9] ?[/⁄] ?[0-9]")
_FRACTION_IN_WORDS = re.compile(rf"\s?(?:\w++ )?{AND_FRACTION}|[个個年岁歳万]?半(?!額|价|價)")
_MORE_IDEOGRAPHS = "(?:(?<=[万萬億亿千])|[块塊])[二两三四五六七八九]"
_HINDI_FRACTIONS = ("सा\u0922\u093cे", "सा\u095dे", "साढे", "सवा", "पौने")
_RAISED_CENTS = re.compile(rf"\.? ?([{RAISED_DIGITS}]{{2}})(?![{RAISED_DIGITS}])")
_RAISED_NUMERATOR = re.compile(f"(?<!m)[{RAISED_DIGITS}][/⁄][0-9₀-₉]")
_WORD_AHEAD = re.compile(rf"\s?(?:{LETTER}|%)")
_NOUN_AHEAD = re.compile(r"\s?[^\W\d]")
_MINUS_BEFORE = re.compile(
    rf"(?:−\s?|(?<![\w/+-])-|(?:\A|[:=(])\s?-\s|(?<!{LETTER})(?i:minus|mínusz?|eksi|negative|минус|мінус)\s"
    r"|\A(?i:moins|menos|meno|âm)\s|(?:マイナス|마이너스|(?<!\w)[负負]|零下|氷点下|영하)\s?)"
    r"(?:[A-Z]{1,2}|% ?|\[)?\Z"
)
_PER_MEASURE = re.compile(r" ?(?:/ ?gal|per |a gallon)", re.IGNORECASE)
_LAKH_OR_LITRE = re.compile(r" ?[Ll]\b")
_BELOW_ZERO = re.compile(
    r"[ °]*(?:\w+ )?(?:below [Zz]ero|unter [Nn]ull|bajo cero|sotto ?zero|ниже нуля|мороза)\b"
)
_MINUS_AFTER = re.compile(r"[-−](?![\w-])")
# The Latin letters of a code, as in `PT45`. A whole word, as in `Depth45`, has only lost a space.
_LETTERS_BEFORE = re.compile(
    r"(?<![A-Za-zÀ-ž])(?![A-Za-zÀ-ž]{2,}[a-zß-ž]{2}\Z)[A-Za-zÀ-ÖØ-öø-ž]+\Z"
)
_LETTERS_AFTER = re.compile(r"[A-Za-zÀ-ÖØ-öø-ž]{1,3}(?![A-Za-zÀ-ž])")
_CENTS_OR_UNIT = re.compile(r"(c)\b| ?([Cc]ts?)\b")
_SHORT_WORDS_BEFORE = frozenset({"x", "X", "No", "no", "Nr", "ca", "ab", "of", "to", "Qty", "Now"})


class Amount(NamedTuple):
    """A number, and the currency written beside it."""

    value: Decimal
    currency: Currency | None


def read_number(text: str, locale: LocaleHint, machine: bool, whole: bool) -> Amount:
    """The number in a text. `whole` says that an integer is wanted."""
    if machine and (literal := _LITERAL.fullmatch(text.strip())):
        sign, units, decimals, exponent = literal.groups()
        return Amount(_decimal(sign, units, decimals, _exponent(exponent)), None)
    if _SPREADSHEET_ERROR.match(text):
        raise ConversionError("the text is a spreadsheet's error", "map it to None with pre=")
    text = normalize_number(text)
    mentions = find_numbers(text, locale)
    if not mentions:
        raise ConversionError(
            "there is no number in the text", "select the number, or map such texts with pre="
        )
    mention = mentions[0]
    if len(mentions) > 1 and not _is_rating(text, mention):
        mention = _only_price(text, mentions, whole)
    is_ascii = text.isascii()
    if _FRACTION_IN_WORDS.match(text, mention.end) or (
        not is_ascii and _RAISED_NUMERATOR.search(text)
    ):
        raise ConversionError("the text holds a fraction", _REPAIR)
    if not is_ascii and _is_partly_in_words(text, mention):
        raise ConversionError("a part of the number is in words", _REPAIR)
    _check_letters(mention, locale)
    if mention.sign == "p":
        mention.currency = _pence(mention, locale)
    power = _magnitude(mention, locale)
    if exponent := mention.parts["exponent"] or mention.parts["power"]:
        power += _exponent(exponent)
    units, decimals = _digits(mention, locale, machine, whole and not power)
    sign = "-" if _is_negative(text, mention, locale) else ""
    return Amount(_decimal(sign, units, decimals, power), mention.currency)


def _is_partly_in_words(text: str, mention: NumberMention) -> bool:
    """`3万五` is 35,000, and `सवा 2` is two and a quarter."""
    if text[: mention.start].rstrip().endswith(_HINDI_FRACTIONS):
        return True
    may_go_on = text[mention.end : mention.end + 1] >= "一"
    return may_go_on and re.compile(_MORE_IDEOGRAPHS).match(text, mention.end) is not None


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


def _is_rating(text: str, first: NumberMention) -> bool:
    """Whether the text is a score and its scale. `1 of 5` may be a page, and `1/5` a fraction."""
    scale = _OUT_OF.fullmatch(text, first.parts.end())
    if not scale or first.currency:
        return False
    return bool(scale["english"] or scale["stars"] or re.fullmatch(r"\d[.,]\d\d?", first.digits))


def _only_price(text: str, mentions: list[NumberMention], whole: bool) -> NumberMention:
    """The one number with a currency, if its neighbours are no part of the same amount."""
    for mention in mentions:
        if mention.currency and not mention.is_price:
            mention.currency, mention.currency_leads = None, False
            mention.start, mention.end = mention.parts.span()
    prices = [mention for mention in mentions if mention.currency]
    if whole or not prices or not all(_restates(text, prices[0], other) for other in prices[1:]):
        raise _several(text, mentions)
    at = mentions.index(prices[0])
    for left, right in zip(mentions[max(at - 1, 0) : at + 1], mentions[at or 1 :], strict=False):
        if _is_range(text, left, right) or _is_split_amount(text, left, right):
            raise _several(text, mentions)
    return prices[0]


def _restates(text: str, price: NumberMention, other: NumberMention) -> bool:
    """Whether a later price is the same one: for screen readers, by weight, or converted."""
    if _OPENING.fullmatch(text, price.end, other.start) and price.currency and other.currency:
        is_converted = price.currency.codes.isdisjoint(other.currency.codes)
        if _UNIT_PRICE.match(text, other.end) or (is_converted and text[other.end :] == ")"):
            return True
    return _spelling(price) == _spelling(other) and (
        _is_negative(text, price, None) == _is_negative(text, other, None)
    )


def _spelling(price: NumberMention) -> tuple[str, ...]:
    """What `$1,249.00` and `$ 1249⁰⁰` have in common."""
    number = _RAISED_CENTS.sub(r".\1", price.parts[0]).translate(_LOWERED).replace(",", ".")
    if number[-3:-2] == ".":
        number = number[:-3].replace(".", "").replace(" ", "") + number[-3:]
    return number, price.sign, *(word.key for word in price.scale_words)


def _several(text: str, mentions: list[NumberMention]) -> ConversionError:
    if len(mentions) == 2 and "-" in text[mentions[0].end : mentions[1].start][:2]:
        kind = "a range or several numbers"
    elif _FRACTION.search(text):
        kind = "a fraction or several numbers"
    else:
        kind = "several numbers"
    shown = ", ".join(repr(mention.parts[0][:20]) for mention in mentions[:4])
    more = ", ..." if len(mentions) > 4 else ""
    return ConversionError(f"the text holds {kind} ({shown}{more})", NARROW_HINT)


def _is_range(text: str, left: NumberMention, right: NumberMention) -> bool:
    """Whether one currency serves both ends, as in `$10-20` and `10 to 20 €`."""
    shared = left.currency_leads if left.currency else not right.currency_leads
    is_percentage = text[right.end : right.end + 2].lstrip().startswith("%")
    return shared and not is_percentage and bool(_RANGE.fullmatch(text, left.end, right.start))


def _is_split_amount(text: str, left: NumberMention, right: NumberMention) -> bool:
    """Whether two numbers may be the pieces of one, as in `$229 99` and `1億2000万円`."""
    gap = text[left.end : right.start]
    # `10 reais e 50 centavos`, and `12 euros con 50`
    if right.currency and right.currency.is_minor:
        return bool(_BEFORE_CENTS.search(text, left.end, right.end)) or len(gap) < 2
    if left.currency and _BEFORE_CENTS.fullmatch(text, left.end):
        return True
    if left.has_cents or not _BETWEEN_PIECES.fullmatch(gap):
        return False
    if left.scale_words or right.digits[:1] in (".", ","):
        return True
    word_follows = _WORD_AHEAD.match(text, right.end) is not None
    if right.currency_leads:
        return right.sign == "€" and len(right.digits) == 2 and not left.start
    if len(right.digits) == 2:
        return not (left.currency and word_follows and gap == "\n")
    if left.currency:
        return not word_follows
    return not text[: left.start].strip("-−( 0123456789") and (
        gap == " " or right.digits[:3].isdecimal()
    )


def _check_letters(mention: NumberMention, locale: LocaleHint) -> None:
    """Refuse a number that is part of a code, as in `PT45M`, `A4` and `12ab`."""
    text, currency = mention.parts.string, mention.currency
    start = mention.start
    if currency and mention.currency_leads and not currency.is_clear and not mention.currency_gap:
        # R199 is in rand, but S21 is a phone and P1M a month.
        is_amount = mention.has_cents or len(mention.digits.partition(" ")[0]) > 2
        start = start if is_amount else mention.parts.start()
    if start == mention.parts.start() and text[start - 1 : start].isalpha():
        before = _LETTERS_BEFORE.search(text, max(start - 20, 0), start)
        if before and before[0] not in _SHORT_WORDS_BEFORE:
            raise _glued(before[0], mention)
    if mention.end != mention.parts.end() or mention.end == len(text):
        return
    if not mention.is_price:
        cents = _CENTS_OR_UNIT.match(text, mention.end)
        if cents and (cents[1] or language_and_territory(locale)[0] != "en"):
            raise ConversionError(f"{cents[0].strip()!r} may be cents or a unit", _REPAIR)
    if after := _LETTERS_AFTER.match(text, mention.end):
        is_currency = currency_after(text, mention.end) is not None
        is_in_code = mention.sign.isalpha() and text[after.end() : after.end() + 1].isdecimal()
        if not is_currency and (is_in_code or not is_unit(after[0], locale)):
            raise _glued(after[0], mention)


def _glued(letters: str, mention: NumberMention) -> ConversionError:
    return ConversionError(
        f"{letters!r} touches {mention.parts[0][:20]!r}, and is no currency, unit or magnitude",
        "pick the number out with re=, or use a DurationField or TextField",
    )


def _digits(
    mention: NumberMention, locale: LocaleHint, machine: bool, whole: bool
) -> tuple[str, str]:
    """The whole part and the decimals, with cents and fractions worked in."""
    parts, digits = mention.parts, mention.digits
    if digits == parts[0] and digits.isdecimal() and not mention.is_price:
        return digits, ""
    units, decimals = split_digits(digits or "0")
    if tail := _decimals_after(mention, bool(decimals)):
        if decimals:
            raise ConversionError(f"{parts[0]!r} has two sets of decimals", _REPAIR)
        return units, tail
    is_in_doubt = reads_two_ways(digits) and not parts["no_cents"]
    if is_in_doubt and not _groups(mention, locale, machine, whole):
        return digits[:-4], digits[-3:]
    if " " in digits:
        _check_spaces_group(mention, locale)
    return units, decimals


def _check_spaces_group(mention: NumberMention, locale: LocaleHint) -> None:
    """Refuse two numbers that look like one: `A4 500` and `$5 100 left`."""
    text, digits = mention.parts.string, mention.digits
    if not (mention.currency and mention.currency_leads):
        if text[: mention.parts.start()][-1:].isupper():
            raise ConversionError(f"{digits!r} may be the end of a name and a number", NARROW_HINT)
        return
    seldom_spaced = mention.currency.decimal_mark == "." or mention.sign == "€"
    end = mention.parts.end()
    has_noun = _WORD_AHEAD.match(text, end) and not currency_after(text, end)
    may_count_something = has_noun and digits[-4] == " " and digits[-3] != "0"
    if seldom_spaced and may_count_something and not groups_by_space(locale):
        raise ConversionError(
            f"{digits!r} may be one amount, or a price and a count",
            'select the price alone, or give a locale that groups by spaces, such as locale="fr"',
        )


def _groups(mention: NumberMention, locale: LocaleHint, machine: bool, whole: bool) -> bool:
    """Whether the one mark before three digits groups them."""
    digits, currency = mention.digits, mention.currency
    if mention.parts["exponent"] or mention.parts["power"]:
        return False
    # A page's `lang` is often its theme's default, so it counts for less than `locale=`.
    is_page_language = callable(locale)
    by_currency = None
    if currency and not (mention.scale_words and currency.decimals == 0):
        if currency.decimals == 0 and currency.is_clear and is_page_language:
            return True
        is_rate = _PER_MEASURE.match(mention.parts.string, mention.end) is not None
        by_currency = currency_groups(digits, currency, mention.currency_leads, is_rate)
    if machine and by_currency is not None:
        return by_currency
    groups = locale_groups(digits[-4], locale)
    if machine and not currency:
        groups = True if groups and digits[-4] == "," else None
    if is_page_language and groups is False:
        language, territory = language_and_territory(locale)
        # Spain writes 1.299 where Mexico writes 1,299.
        is_weak = language == "en" or (language == "es" and not territory)
        if by_currency and is_weak and not mention.scale_words:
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


def _decimals_after(mention: NumberMention, has_decimals: bool) -> str:
    """The decimals that follow the digits as cents (`1€50`, `$229⁹⁹`) or as a fraction (`1½`)."""
    parts = mention.parts
    if fraction := parts["fraction"] or parts["and_fraction"]:
        return str(unicodedata.numeric(fraction)).removeprefix("0.")
    if parts["numerator"]:
        above, below = int(parts["numerator"]), int(parts["denominator"])
        if not 0 < above < below or gcd(above, below) > 1:
            raise ConversionError(f"{parts[0]!r} holds a fraction or several numbers", NARROW_HINT)
        return str(above / below).removeprefix("0.")
    if not parts["raised"]:
        cents = mention.is_price and _RAISED_CENTS.match(parts.string, mention.end)
        return cents[1].translate(_LOWERED) if cents else parts["cents"] or ""
    raised = parts["raised"].translate(_LOWERED)
    is_money = bool(mention.is_price or parts["raised_after"].strip())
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


def _magnitude(mention: NumberMention, locale: LocaleHint) -> int:
    """The power of ten that words such as `million`, `万` and `cents` stand for."""
    text, number, currency = mention.parts.string, mention.parts[0], mention.currency
    if currency and "INR" in currency.codes and _LAKH_OR_LITRE.match(text, mention.end):
        raise unclear_magnitude("L", number)
    power = mention.leading_power
    for word in mention.scale_words:
        # In `1,2 M€` the letter is tied to the currency, as it is to the number in `$1.2M`.
        if mention.is_price and not (mention.currency_leads or mention.currency_gap):
            word = word._replace(is_spaced=word.is_spaced and word.key in ("B", "T"))
        around = text[: mention.start], text[word.end :]
        more = power_of(word, mention.digits, around, locale, mention.is_price)
        if power and not more and len(word.written.rstrip(".")) < 3:
            break  # The unit in `2 million t`.
        if more is None:
            raise unclear_magnitude(word.written, number)
        power += more
    if mention.end < len(text) and (stray := stray_magnitude(text, mention.end, locale)):
        raise unclear_magnitude(stray, number)
    if not (currency and currency.is_minor):
        return power
    if number.startswith((".", "0.")):  # Shop signs say `.99¢` for 99 cents.
        raise ConversionError(f"{number!r} may be the cents, or a part of one cent", _REPAIR)
    return power - 2


def _pence(mention: NumberMention, locale: LocaleHint) -> Currency | None:
    """What `p` stands for. In `1080p` it counts lines, and in `320 p` pages."""
    if mention.currency_gap or mention.parts.string[mention.end - 1] == "P":
        return None
    is_small = len(mention.digits) < 3 or mention.has_cents
    if is_small and language_and_territory(locale)[0] in ("en", "cy", ""):
        return Currency("p", frozenset({"GBP"}), is_minor=True)
    raise ConversionError(f"'p' after {mention.parts[0]!r} may be pence or a unit", _REPAIR)


def _is_negative(text: str, mention: NumberMention, locale: LocaleHint) -> bool:
    start, end = mention.start, mention.end
    if mention.is_price and mention.currency_leads and mention.currency_gap.strip() in ("-", "−"):
        if mention.currency_gap == "-" and mention.sign.isalpha() and mention.digits.isdecimal():
            raise _unclear_dash("before the number")  # It is a hyphen in `Rs-500` and `EURO-2008`.
        _check_dash_is_minus(text, mention, locale)
        return True
    if mention.leading_power and text[mention.parts.start() - 1] in "-−":
        return True
    minus = start and _minus_ending(text[max(start - 13, 0) : start])
    # Capitals after the minus belong to a currency sign, as in -US$5, or else to a name.
    if minus and (mention.currency_leads or not minus[-1].isupper()):
        _check_dash_is_minus(text, mention, locale)
        return True
    if end < len(text) and _BELOW_ZERO.match(text, end):
        return True
    if start and text[start - 1] in "▲△" and language_and_territory(locale)[0] == "ja":
        raise ConversionError("the triangle may be a minus, as in accounts, or a rise", _REPAIR)
    # From Devanagari on, scripts may have no space before a minus.
    if start > 1 and text[start - 1] == "-" and text[start - 2] >= "\u0900":
        raise _unclear_dash("before the number")
    if start > 1 and text[0] in "-−" and text[1].isalpha() and mention.scale_words:
        raise _unclear_dash("before the words")
    if _MINUS_AFTER.match(text, end) or (mention.is_price and mention.currency_gap[:1] == "-"):
        if mention.has_cents or text[end : end + 1] == "−":
            return True
        raise _unclear_dash("after the number")
    return _is_bracketed_money(text, mention)


@lru_cache(maxsize=1024)
def _minus_ending(text: str) -> str:
    minus = _MINUS_BEFORE.search(text, max(len(text) - 12, 0))
    return minus[0] if minus else ""


def _check_dash_is_minus(text: str, mention: NumberMention, locale: LocaleHint) -> None:
    """Refuse the bullet in `- 5 eggs`, and the dash that stands for no whole euros in `-,99`."""
    is_bullet = text[:2] == "- " and not mention.is_price and _NOUN_AHEAD.match(text, mention.end)
    if is_bullet or _may_be_only_cents(mention, locale):
        raise _unclear_dash("before the number")


def _unclear_dash(place: str) -> ConversionError:
    return ConversionError(f"the dash {place} may or may not be a minus", _REPAIR)


def _may_be_only_cents(mention: NumberMention, locale: LocaleHint) -> bool:
    if len(mention.digits) != 3 or mention.digits[0].isdecimal():
        return False
    return mention.digits[0] == "," or mention.sign in ("Fr", "CHF") or not is_english(locale)


def _is_bracketed_money(text: str, mention: NumberMention) -> bool:
    """Whether the whole text is an amount in an accountant's brackets: `($5)`, `$(5)`, `(5) €`."""
    if not 0 < len(text) - mention.end <= 12 or mention.start > 12 or ")" not in text[-12:]:
        return False
    before, after = text[: mention.start].strip(), text[mention.end :].strip()
    if "(" in mention.currency_gap and mention.is_price:
        return not before and after == ")"
    if mention.is_price:
        opens = re.fullmatch(r"\(\s*[A-Z]{0,2}", before)
        return bool(opens and re.fullmatch(r"\.?(?:[A-Z]{3})?\)", after))
    if before != "(":
        return False
    outside = currency_after(after, 1) if after[:1] == ")" else None
    if outside and outside.currency.is_clear and outside.end == len(after):
        return True
    if after in (")", ".)") and mention.digits[-3:-2] in (".", ","):
        raise ConversionError("the brackets may or may not make the amount negative", _REPAIR)
    return False
