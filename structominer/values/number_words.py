"""The signs and words that stand around numbers: currencies and magnitudes."""

from __future__ import annotations

import re
from collections.abc import Iterable

CURRENCY_SIGNS = "$¢£¤¥֏؋৳฿៛₠-⃀﷼"
LETTER = r"[^\W\d_⁰¹²³⁴-⁹¼-¾⅐-⅞]"

# ISO 4217, less the codes that are everyday words in capitals (ALL, CUP, TOP).
_CODES = """AED AFN AMD ARS AUD AZN BAM BDT BGN BHD BOB BRL BTC BYN CAD CHF CLP CNY COP CRC CZK DKK
    DOP DZD EGP ETB EUR GBP GEL GHS GTQ HKD HNL HRK HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS
    KHR KRW KWD KZT LBP LKR LYD MAD MDL MKD MMK MNT MUR MXN MYR NGN NOK NPR NZD OMR PEN PHP PKR PLN
    PYG QAR RMB RON RSD RUB SAR SEK SGD THB TND TRY TWD TZS UAH UGX USD UYU UZS VES VND XAF XOF
    ZAR"""
_NAMES_BEFORE = "Rs Rp RM Fr SFr kr Ksh"
_NAMES_AFTER = """Rs Fr kr zł Kč Ft lei TL лв грн руб р коп din kn đ euro euros eur usd dollar
    dollars cent cents ct pence rupees yen рублей"""
_IDEOGRAPHS = "円元원"

# Which marks a currency's prices group their thousands with, where that is beyond doubt.
GROUPED_BY_COMMA = frozenset(
    """$ £ ₹ ₱ ₦ ₪ ฿ 元 rs rm usd gbp aud cad nzd sgd hkd twd inr pkr cny rmb myr php thb mxn ngn
    ils aed sar dollar dollars rupees""".split()  # noqa: SIM905
)
GROUPED_BY_DOT = frozenset(
    "r$ brl ars cop kr dkk nok sek zł pln kč czk lei ron ₺ tl try din rsd kn".split()  # noqa: SIM905
)
WITHOUT_CENTS = frozenset(
    "¥ 円 yen jpy ₩ 원 krw ₫ đ vnd rp idr ft huf clp isk ₲ pyg".split()  # noqa: SIM905
)
RUPEES = frozenset({"₹", "₨", "rs", "inr", "npr", "pkr"})
WITH_THREE_DECIMALS = frozenset({"kwd", "bhd", "omr", "jod"})

_MAGNITUDE_WORDS = {
    2: "hundred",
    3: "thousand thousands tsd tausend tys tis тыс тис тысяч тысячи тысяча mila duizend ribu nghìn"
    " ngàn ألف آلاف هزار हज़ार",
    5: "lakh lakhs lac lacs लाख",
    6: "million millions millionen mio mn mln millón millon millones milhão milhões milione milioni"
    " miljoen miljon miljoner millioner milion miliony milionów milionů milyon juta triệu млн"
    " миллион миллиона миллионов مليون میلیون",
    7: "crore crores करोड़",
    9: "billion billions bn bln mrd mld mds milliard milliards milliarde milliarden miliardo"
    " miliardi miljard miljarder milliarder miliard miliardów milyar miliar bilhão bilhões tỷ млрд"
    " миллиард миллиарда миллиардов مليار",
    12: "trillion trillions tn trn трлн",
}
POWER_OF_WORD = {word: power for power, words in _MAGNITUDE_WORDS.items() for word in words.split()}
POWER_OF_IDEOGRAPH = {
    sign: power
    for power, signs in {2: "百백", 3: "千천", 4: "万萬만", 8: "億亿억", 12: "兆조"}.items()
    for sign in signs
}
POWER_OF_LETTER = {"k": 3, "к": 3, "m": 6, "м": 6, "mm": 6, "b": 9, "t": 12}
# These mean different amounts in different languages, or are no power of ten.
UNCLEAR_MAGNITUDES = frozenset(
    """mil mill mille bil bill bio billionen billón billones bilion biljoen md cr rb jt dozen
    dozens""".split()  # noqa: SIM905
)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


_codes = _any_of(_CODES.split())
CURRENCY_BEFORE = re.compile(
    rf"(?:(R\$|[{CURRENCY_SIGNS}])|(?<!{LETTER})(?:({_codes})|((?i:{_any_of(_NAMES_BEFORE.split())}))"
    r"\.?))(?P<gap> ?[-−+(]? ?)\Z"
)
CURRENCY_AFTER = re.compile(
    rf"(?P<gap>-? ?)(?:([{CURRENCY_SIGNS}{_IDEOGRAPHS}])"
    rf"|({_codes}|(?i:{_any_of(_NAMES_AFTER.split())}))(?!{LETTER}))"
)
