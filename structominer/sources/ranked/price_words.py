"""What the words and class names around an amount say that it is."""

from __future__ import annotations

import re
from functools import lru_cache
from itertools import islice

from structominer.analysis.regions import class_words
from structominer.values.text import Element

FORMER = "marked as a former price"
CALLED_FORMER = "after words for a former price"
CALLED_REGULAR = "after words for a regular price"
_CURRENT = "marked as the current price"
_CALLED_LOWEST = "after words for a lowest price"
_CALLED_PRICE = "after words for a price"
_NET = "marked as a price without tax"
_UNIT_PRICE = "marked as a unit price"
_DELIVERY = "marked as a delivery charge"
_INSTALMENT = "marked as an instalment"
_SAVING = "marked as a saving"

PRICE_WORDS = "price|preis|prix|precio|prezzo|prijs|preco|pris|cena|fiyat"
_SENTENCE_END = re.compile(r"(?<=\w{5})\. |[!|·•]")

_BY_CLASS = {
    "marked as a price": PRICE_WORDS,
    FORMER: r"\b(?:old|was|rrp|uvp|msrp|before|previous|former|original|retail|crossed|barred?)\b"
    r"|strike|compare|line through|list ?price|oldprice|wasprice|streich|non sale",
    "marked as a regular price": r"regular|standard|normal|\bbase\b",
    _CURRENT: r"\b(?:sales?|special|final|current|now|new|our|actual|offer"
    r"|main|reduced|selling|discounted|deal)\b|(?:our|sale|current|final)price",
    _SAVING: r"\bsav(?:e|ings?)\b|discount\b(?! price)|coupon|badge|\boff\b",
    _INSTALMENT: r"instal|month|financ|klarna|afterpay|affirm|credit|cuota|\bemi\b",
    _DELIVERY: r"shipping|deliver|postage|versand|livraison|envio",
    _UNIT_PRICE: r"\bunit\b|\bper\b|grundpreis",
    _NET: r"price tax|\bex(?:cl\w*)? ?(?:tax|vat)|\bnet(?:to)?\b",
    "marked as a total": r"total|\b(?:mini ?)?(?:cart|basket)\b(?<!to cart)",
    "marked as an option": r"option|variant|swatch|warranty|addon|accessor|bundle|subscri|member",
    "marked as an entry": r"\b(?:card|tile|carousel|slide|slider|swiper|slick|thumb|teaser)\b",
}
_BY_WORDS_BEFORE = {
    CALLED_FORMER: r"(?:\b(?:was|rrp|msrp|uvp|statt|original"
    r"|compare at|previous|instead of|au lieu de|antes|worth)\b|原價|原价|정가)\D*$",
    CALLED_REGULAR: r"(?:\b(?:regular|list|retail|normal|standard)\b|定価)\D*$",
    "after words for a saving": r"(?:\b(?:save|savings?|sparen|économis\w+|ahorr\w+|risparmi\w*"
    r"|discount)\b\D*|(?<!\d)[-−]|\+ ?)$",
    "after words for a charge": r"(?<!free )\b(?:shipping|delivery|postage|versand\w*"
    r"|livraison|env[ií]o|spedizione|orders? (?:of|from)|over|above|under|spend|fee|deposit"
    r"|(?:sub)?total)\b\D*$",
    "after words for an instalment": r"(?:\d ?[x×]|\b(?:payments?|instal+ments?|cuotas|raten|fois"
    r"|as low as)\b\D*) ?$",
    "after words for a condition": r"\b(?:members?|club|subscri\w+|with (?:code|coupon|card)"
    r"|trade.in|used|refurbished)\b\D*$",
    "without tax": r"\b(?:(?:ex|excl|excluding|without|before)\.? (?:tax|vat|gst)|netto)\W*$",
    _CALLED_PRICE: rf"\b(?:{PRICE_WORDS}|now|only|sale|jetzt|nur)\W*$",
    _CALLED_LOWEST: r"\b(?:from|ab|desde|partir de|starting at|vanaf)\W*$",
}
_BY_WORDS_AFTER = {
    "before words for a period": r"^\W*(?:(?:a|per|pro|par|al) )?"
    r"(?:mo|mth|month\w*|monat\w*|mtl|mois|mes|week|wk)\b",
    "without tax": r"^\W*(?:(?:ex|excl|excluding|zzgl|exkl)\.? (?:tax|vat|gst|mwst|btw)"
    r"|ht|netto)\b",
    "before words for a unit": r"^ ?(?:/|per |pro |je |le ) ?\d* ?(?:k?g|m?l|oz|lb|m|count|fl)\b",
    "before words for a charge": r"^\W*(?:off|shipping|delivery|postage|versand|discount|rabatt"
    r"|or more|gift|coupon|credit|cashback|value)\b",
}


def _compiled(patterns: dict[str, str]) -> list[tuple[str, re.Pattern[str]]]:
    return [(feature, re.compile(pattern)) for feature, pattern in patterns.items()]


OTHER_AMOUNTS = frozenset(
    {*_BY_WORDS_BEFORE, *_BY_WORDS_AFTER, _SAVING, _INSTALMENT, _DELIVERY, _UNIT_PRICE, _NET}
) - {_CALLED_PRICE, _CALLED_LOWEST, CALLED_REGULAR}
"""The features of an amount that is not what the product costs."""

_CLASS_PATTERNS, _BEFORE_PATTERNS, _AFTER_PATTERNS = map(
    _compiled, (_BY_CLASS, _BY_WORDS_BEFORE, _BY_WORDS_AFTER)
)


@lru_cache(maxsize=2048)
def words_before(text: str) -> tuple[str, ...]:
    return _matching(_BEFORE_PATTERNS, _SENTENCE_END.split(text)[-1].lower())


@lru_cache(maxsize=2048)
def words_after(text: str) -> tuple[str, ...]:
    return _matching(_AFTER_PATTERNS, text.lower())


def class_features(holder: Element) -> tuple[str, ...]:
    """What the holder and its nearest ancestors are called. The nearest says if it is current."""
    features: tuple[str, ...] = ()
    for node in (holder, *islice(holder.iterancestors(), 2)):
        named = _named(node.get("class"), node.get("id"))
        if named and (FORMER in features or _CURRENT in features):
            named = tuple([name for name in named if name not in (FORMER, _CURRENT)])
        features += named
    return features


@lru_cache(maxsize=8192)
def _named(classes: str | None, id_: str | None) -> tuple[str, ...]:
    names = f"{classes or ''} {id_ or ''}".split()
    named = _matching(_CLASS_PATTERNS, ", ".join(map(class_words, names)))
    return tuple([name for name in named if name != _CURRENT]) if FORMER in named else named


def _matching(patterns: list[tuple[str, re.Pattern[str]]], text: str) -> tuple[str, ...]:
    return tuple([feature for feature, pattern in patterns if pattern.search(text)])
