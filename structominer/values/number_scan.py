"""Finding the numbers in a text, each with the sign, currency and magnitude written around it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass, field

from structominer.values.currencies import (
    Currency,
    currency_after,
    currency_before,
    currency_named,
    is_currency_code,
)
from structominer.values.locales import LocaleHint
from structominer.values.magnitudes import ScaleWord, power_before, scale_word_at

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―﹣", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\xad\u061c\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e", "")
    | dict(zip("，．－＋（）＄￥￡￦％～〜،⹁", ",.−+()$¥£₩%~~,,", strict=True))
)
_BEYOND_LATIN = re.compile(r"[^\0-\x7f£À-ž€]")
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
# A footnote, the power of a unit, and the "or so" inside `10多万` and `10+ million`.
_NOISE = re.compile(
    r"(?<=\S)\[[0-9]{1,3}\]|(?<=[0-9 /][ck]m)[23]\b|(?<=[0-9 /]m)[23]\b"
    r"|(?<=[0-9])(?:[多余餘여来來](?=[万萬만億亿억])|[个個](?=[億亿])|(?:\+|-plus)(?= [^\W\d]))"
)
# Accounts put a magnitude in front of a currency: `TEUR`, `MSEK`, `mdkr`.
_SCALED_CURRENCY = re.compile(
    r"""\ ? (?<![^\W\d])
        (?: (?P<million> M | mn?(?=kr) | m(?=eur) ) | (?P<billion> [Mm]r?d )
          | [kK] | [eE]\ ?(?=Ft) | [Tt](?!USD) | т\.?\ ?(?=р) )
        (?P<currency> EUR|USD|CHF|GBP|SEK|NOK|DKK|CZK|PLN|kr|eur|Ft
                    | (?<=T)€ | (?<=[т. ])р\b\.? | (?<=[. ])руб )
        (?![^\W\d]) (?P<number> \ ?[0-9][0-9.,]*+ (?:\ [0-9]{3})*+ )?""",
    re.VERBOSE,
)
_MAY_BE_SCALED = re.compile("[kKMTtd][A-Z€]|kr|[km]eur|Ft|т")
_NUMBER = re.compile(
    rf"""(?=[0-9.,¼-¾⅐-⅞]) (?:
        (?P<digits>
            [1-9][0-9]{{0,2}} (?:\ [0-9]{{3}}(?![0-9]))+ (?:[.,٫][0-9]+)*
          | [0-9]+ (?:[.,'٫٬][0-9]+)*
          | (?<![^\s$€£(:=<>~≈±+−-]) [.,]{{1,2}}[0-9]+ (?:[.,][0-9]+)*
        )
        (?:
            [eE] (?P<exponent>[-−+]?[0-9]+)
          | \ ?[×x*·]\ ?10 (?P<power>\^[-−+]?[0-9]+ | [⁻⁺]?[{RAISED_DIGITS}]+)
          | (?P<sign_inside>[$€£]) (?:(?<=€)\ (?=..\Z))? (?P<cents>[0-9]{{2}}) (?![0-9]|[.,][0-9])
          | (?P<raised_after>[.,]?\ ?[$€£]?\ ?[.,]?) (?P<raised>[⁻⁺]?[{RAISED_DIGITS}]+)
          | (?P<no_cents>[.,:]\ ?[-−]{{1,2}}|,=) (?![0-9])
          | [ -]? (?P<and_fraction>[¼-¾⅐-⅞])
          | [ -] (?P<numerator>[0-9]{{1,2}}) [/⁄] (?P<denominator>16|32|64|[2348])
            (?![0-9/]|[.,][0-9])
        )?
      | (?P<fraction>[¼-¾⅐-⅞])
    )""",
    re.VERBOSE,
)
_IDEOGRAPHS = {
    sign: 10**power
    for power, signs in {2: "百백", 3: "千천", 4: "万萬만", 8: "億亿억", 12: "兆조"}.items()
    for sign in signs
}
_GROUP = rf"(?:[1-9],[0-9]{{3}}|[0-9]{{1,4}})[{''.join(_IDEOGRAPHS)}]{{1,2}}"
# After the last sign, one digit is short for thousands in Chinese, and is itself in Japanese.
_SUM = re.compile(
    rf"(?<![0-9.,]){_GROUP}(?= ?[0-9])(?: ?{_GROUP}){{0,8}}+(?: (?=[0-9,]{{2,5}}원))?"
    r"(?:[1-9],[0-9]{3}|[0-9]{2,4})?(?![0-9]|[.,][0-9])"
)
_DIGIT_NEXT = re.compile(" ?[0-9]")
_SUM_TERM = re.compile(r"([0-9]*)([^0-9]?)")
# Markup often puts a space between a price's decimal mark and its cents.
_SPACED_CENTS = re.compile(
    r"(?<![0-9.,] )(?<![0-9.,])[0-9][0-9.,]{0,20}(?<=[0-9][.,]) (?=[0-9]{2}\b)"
)


@dataclass(slots=True)
class NumberMention:
    """One number in a text. `start` and `end` take in its currency and magnitude."""

    parts: re.Match[str]
    start: int
    end: int
    digits: str
    scale_words: list[ScaleWord] = field(default_factory=list)
    leading_power: int = 0
    currency: Currency | None = None
    currency_leads: bool = False
    currency_gap: str = ""

    @property
    def has_cents(self) -> bool:
        return self.digits[-3:-2] in (".", ",") or self.digits[-2:-1] in (".", ",")

    @property
    def is_price(self) -> bool:
        return self.currency is not None and self.currency.is_clear

    @property
    def sign(self) -> str:
        """The currency as it is written."""
        return self.currency.name if self.currency else ""


def normalize_number(text: str) -> str:
    """The text with one spelling for each digit, space, dash and mark."""
    is_rare = not text.isascii() and _BEYOND_LATIN.search(text)
    if is_rare:
        text = _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)
        text = _SUM.sub(_add_up, text.translate(_LOOK_ALIKES))
    if is_rare or "[" in text or "m2" in text or "m3" in text or "+" in text or "-plus" in text:
        text = _NOISE.sub("", text)
    if _MAY_BE_SCALED.search(text):
        text = _SCALED_CURRENCY.sub(_spell_out_scale, text)
    text = text.strip()
    return _SPACED_CENTS.sub(_join_cents, text) if ". " in text or ", " in text else text


def _spell_out_scale(found: re.Match[str]) -> str:
    scale = "mln" if found["million"] else "mrd" if found["billion"] else "tsd"
    number = f" {found['number'].lstrip()}" if found["number"] else ""
    return f"{number} {scale} {found['currency']}"


def _add_up(found: re.Match[str]) -> str:
    """`2億3500万` in digits. Signs that do not descend are left, as several numbers."""
    if len(re.findall("[0-9,]+", found[0])) < 2:
        return found[0]
    if re.search("[億亿억][^万萬만]*[百백千천]$", found[0]):
        return found[0]  # `3억 5천` is short for `3억 5천만`.
    total = section = 0
    ceiling = 10**16
    for digits, sign in _SUM_TERM.findall(found[0].replace(",", "").replace(" ", "")):
        size = _IDEOGRAPHS.get(sign, 1)
        term = int(digits or 0) * (size if size < 10_000 else 1)
        if section and term >= 10 ** (len(str(section)) - len(str(section).rstrip("0"))):
            return found[0]
        section += term
        if size >= 10_000 or not sign:
            if section * size >= ceiling or (sign and not section):
                return found[0]
            total, section, ceiling = total + section * size, 0, size
    return str(total)


def _join_cents(found: re.Match[str]) -> str:
    """Close the gap in `$8. 94` and `118, 99 TL`, but not in `$5, 20 left` or `10, 20, 30`."""
    text, end, mark = found.string, found.end() + 2, found[0][-2]
    if re.search(r"[.,][0-9]{1,2}[.,] ", found[0]):
        return found[0]
    if before := currency_before(text, found.start()):
        is_price = end == len(text) and mark == (before.currency.decimal_mark or mark)
    else:
        after = currency_after(text, end)
        has_currency = after is not None and after.currency.is_clear and not after.currency.is_minor
        is_price = not found.start() and (has_currency or (mark == "." and end == len(text)))
    return found[0][:-1] if is_price else found[0]


def find_numbers(text: str, locale: LocaleHint) -> list[NumberMention]:
    """Every number in a normalized text."""
    mentions: list[NumberMention] = []
    for parts in _NUMBER.finditer(text):
        mention = _mention(text, parts, locale)
        if mentions and mention.start < mentions[-1].end:
            _share_currency(mentions[-1], mention)
        mentions.append(mention)
    return mentions


def _mention(text: str, parts: re.Match[str], locale: LocaleHint) -> NumberMention:
    mention = NumberMention(parts, *parts.span(), parts["digits"] or "")
    if mention.start:
        mention.leading_power, mention.start = power_before(text, mention.start, locale)
    if mention.start and (before := currency_before(text, mention.start)):
        mention.currency, mention.currency_gap, mention.start, _ = before
        mention.currency_leads = True
    elif inside := parts["sign_inside"] or (parts["raised_after"] or "").strip("., "):
        mention.currency = currency_named(inside)
    while mention.end < len(text):
        after = currency_after(text, mention.end)
        is_clear = after is not None and after.currency.is_clear
        # After a number, `G$` is billions of dollars in Canada, and seldom Guyana's currency.
        may_scale = not (after and is_clear) or after.currency.name == "G$"
        word = scale_word_at(text, mention.end, locale, mention.is_price) if may_scale else None
        if word:
            mention.scale_words.append(word)
            mention.end = word.end
            continue
        if after and not mention.is_price and (is_clear or not mention.currency):
            if mention.currency_leads:
                mention.start, mention.currency_leads = parts.start(), False
            mention.currency, mention.currency_gap, _, mention.end = after
        elif after and is_clear and mention.currency and _narrows(after.currency, mention.currency):
            codes = (after.currency.codes & mention.currency.codes) or after.currency.codes
            mention.currency = after.currency._replace(name=mention.sign, codes=codes)
        break
    currency = mention.currency
    # A letter such as `R` is clearly a currency in the country that uses it.
    if currency and not (currency.is_clear or currency.is_minor) and currency.code_in(locale):
        mention.currency = currency._replace(is_clear=True)
    return mention


def _narrows(after: Currency, sign: Currency) -> bool:
    """Whether what follows the number says which currency the sign is, as in `$20 CAD`."""
    is_shared = not after.codes.isdisjoint(sign.codes)
    return not after.is_minor and (is_shared or is_currency_code(after.name))


def _share_currency(left: NumberMention, right: NumberMention) -> None:
    """Give a currency that stands between two numbers to the nearer, or to the one with cents."""
    text = right.parts.string
    after = currency_after(text, right.end)
    # In `69 TL 41.90 TL` the currency follows each number.
    has_its_own = (
        after and after.currency == right.currency and not _DIGIT_NEXT.match(text, after.end)
    )
    left_claim = (bool(has_its_own), not left.currency_gap, left.has_cents)
    right_claim = (False, not right.currency_gap, right.has_cents)
    if left_claim > right_claim or not right.is_price:
        right.currency, right.currency_leads, right.start = None, False, right.parts.start()
        if after:
            right.currency, right.currency_gap, _, right.end = after
    elif right_claim > left_claim:
        left.currency, left.end = None, left.parts.end()
