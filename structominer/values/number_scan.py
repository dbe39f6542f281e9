"""Finding the numbers in a text, each with the sign, currency and magnitude written around it."""

from __future__ import annotations

import re
import unicodedata
from dataclasses import dataclass

from structominer.values import number_words as words
from structominer.values.number_words import LETTER

RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹"

_LOOK_ALIKES = str.maketrans(
    dict.fromkeys("‐‑‒–—―﹣", "-")
    | dict.fromkeys("’‘ʼ´`", "'")
    | dict.fromkeys("\xa0\u2002\u2003\u2007\u2008\u2009\u200a\u202f\u3000", " ")
    | dict.fromkeys("\xad\u061c\u200b\u200e\u200f\u2060\u2066\u2067\u2068\u2069\ufeff", "")
    | dict.fromkeys("\u202a\u202b\u202c\u202d\u202e", "")
    | dict(zip("，．－＋（）＄￥￡￦％～〜،", ",.−+()$¥£₩%~~,", strict=True))
)
_FOREIGN_DIGIT = re.compile(r"(?![0-9])\d")
# A footnote, and the power of a unit, are no numbers of their own.
_NOISE = re.compile(r"(?<=\S)\[[0-9]{1,3}\]|(?<=[0-9 /][ck]m)[23]\b|(?<=[0-9 /]m)[23]\b")
_NUMBER = re.compile(
    rf"""(?:
        (?P<digits>
            [1-9][0-9]{{0,2}} (?:\ [0-9]{{3}}(?![0-9]))+ (?:[.,٫][0-9]+)*
          | [0-9]+ (?:[.,'٫٬][0-9]+)*
          | (?<![^\s$€£(:=<>~≈±+−-]) [.,][0-9]+ (?:[.,][0-9]+)*
        )
        (?:
            [eE] (?P<exponent>[-−+]?[0-9]+)
          | \ ?[×x*·]\ ?10 (?P<power>\^[-−+]?[0-9]+ | [⁻⁺]?[{RAISED_DIGITS}]+)
          | (?P<sign_inside>[$€£]) (?P<cents>[0-9]{{2}}) (?![0-9]|[.,][0-9])
          | (?P<raised_after>[.,]?\ ?[$€£]?\ ?[.,]?) (?P<raised>[⁻⁺]?[{RAISED_DIGITS}]+)
          | (?P<no_cents>[.,:]\ ?[-−]{{1,2}}|,=) (?![0-9])
          | [ -]? (?P<and_fraction>[¼-¾⅐-⅞])
        )?
      | (?P<fraction>[¼-¾⅐-⅞])
    )""",
    re.VERBOSE,
)
_MAGNITUDE = re.compile(
    rf"(?P<gap>[ -]?)(?:(?P<signs>[{''.join(words.POWER_OF_IDEOGRAPH)}]+)"
    rf"|(?P<word>(?:{LETTER}|[\u093c-\u094d])+)(?P<dot>\.(?= ))?)"
)
_REACH = 8  # No currency name, with the gap after it, is longer.


@dataclass(slots=True)
class Mention:
    """One number in a text. `start` and `end` take in its currency and magnitude."""

    parts: re.Match[str]
    start: int
    end: int
    magnitudes: list[re.Match[str]]
    currency: str = ""
    currency_leads: bool = False
    currency_gap: str = ""

    @property
    def digits(self) -> str:
        return self.parts["digits"] or ""

    @property
    def has_cents(self) -> bool:
        return self.digits[-3:-2] in (".", ",") or self.digits[-2:-1] in (".", ",")


def normalise(text: str) -> str:
    """The text with one spelling for each digit, space, dash and mark."""
    if not text.isascii():
        text = _FOREIGN_DIGIT.sub(lambda digit: str(unicodedata.decimal(digit[0])), text)
        text = text.translate(_LOOK_ALIKES)
    return _NOISE.sub("", text).strip()


def find_mentions(text: str) -> list[Mention]:
    """Every number in a normalised text."""
    mentions: list[Mention] = []
    for parts in _NUMBER.finditer(text):
        mention = _mention(text, parts)
        if mentions and mention.start < mentions[-1].end:
            _share_currency(mentions[-1], mention)
        mentions.append(mention)
    return mentions


def _mention(text: str, parts: re.Match[str]) -> Mention:
    start, end = parts.span()
    mention = Mention(parts, start, end, [])
    while (magnitude := _MAGNITUDE.match(text, mention.end)) and _is_magnitude(magnitude):
        mention.magnitudes.append(magnitude)
        mention.end = magnitude.end()
    if before := words.CURRENCY_BEFORE.search(text, max(start - _REACH, 0), start):
        mention.currency = (before[1] or before[2] or before[3]).lower()
        mention.currency_leads = True
        mention.currency_gap = before["gap"]
        mention.start = before.start()
    elif inside := parts["sign_inside"] or (parts["raised_after"] or "").strip("., "):
        mention.currency = inside
    else:
        _take_currency_after(mention)
    return mention


def _take_currency_after(mention: Mention) -> None:
    if after := words.CURRENCY_AFTER.match(mention.parts.string, mention.end):
        mention.currency = (after[2] or after[3]).lower()
        mention.currency_gap = after["gap"]
        mention.end = after.end()


def _is_magnitude(found: re.Match[str]) -> bool:
    word = (found["word"] or "").lower()
    if word in words.POWER_OF_LETTER:  # Not the T of T-shirt.
        return not re.match(rf"-{LETTER}", found.string[found.end() : found.end() + 2])
    return not word or word in words.POWER_OF_WORD or word in words.UNCLEAR_MAGNITUDES


def _share_currency(left: Mention, right: Mention) -> None:
    """Give a currency that stands between two numbers to the nearer, or to the one with cents."""
    left_claim = (not left.currency_gap, left.has_cents)
    right_claim = (not right.currency_gap, right.has_cents)
    if left_claim > right_claim:
        right.currency, right.currency_leads, right.start = "", False, right.parts.start()
        _take_currency_after(right)
    elif right_claim > left_claim:
        left.currency, left.end = "", left.parts.end()
