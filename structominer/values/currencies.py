"""Currency signs and names: what they can mean, and how amounts in them are written."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

from structominer.values.cldr import cldr_table
from structominer.values.locales import LocaleHint, language_and_territory

SIGNS = "$¢£¤¥֏؋৳฿៛₠-⃀﷼"
# Unlike `\w`, this has the vowel marks of Indic scripts, and no raised digits or fractions.
LETTER = rf"[^\s\d\0-@\[-`{{-¿×÷،؛٪-٭।\u2000-\u200b\u200e-\u2bff\u3000-\u303f！-＠{SIGNS}]"

# Spellings that shops use and CLDR lacks. A value is some codes, or a symbol that means the same.
_MORE_SYMBOLS = {
    "$": "HKD", "U$": "USD", "U$S": "USD", "Rs": "LKR NPR", "₨": "Rs", "kr": "ISK", "元": "TWD HKD",
    "円": "JPY", "원": "KRW", "₵": "GHS", "﷼": "IRR OMR QAR SAR YER", "E£": "EGP", "¤": "",
    "¢": "CRC GHS", "RMB": "CNY", "TL": "TRY", "KD": "KWD", "Fr": "CHF XAF XOF XPF", "SFr": "CHF",
    "र": "INR", "रु": "INR NPR", "Р": "RUB", "CFA": "XAF XOF", "FCFA": "XOF",
}  # fmt: skip
_MORE_NAMES = {
    "usd": "USD", "eur": "EUR", "gbp": "GBP",
    "chf": "CHF", "rs rupee rupees": "Rs", "kr kronor kroner": "kr", "rp": "IDR", "rm": "MYR",
    "ksh kshs": "KES", "zł zl": "PLN", "kč": "CZK", "lei": "RON MDL", "tl": "TRY", "yen": "JPY",
    "đ vnđ": "VND", "kn": "HRK", "din": "RSD", "лв": "BGN", "грн": "UAH", "тг": "KZT",
    "р руб рубль рубля рублей": "RUB BYN", "บาท": "THB", "ريال ریال": "﷼", "تومان": "IRT",
}  # fmt: skip
_MINOR_UNITS = {
    "¢ cent cents centime centimes centavo centavos céntimos centesimi": "$ € R$ CHF PHP ZAR",
    "p pence": "GBP", "öre øre": "kr", "коп копеек копейки": "RUB BYN UAH", "paise पैसे": "INR",
    "grosz grosze groszy": "PLN", "rappen": "CHF", "kuruş": "TRY", "haléřů": "CZK", "kobo": "NGN",
    "สตางค์": "THB", "стотинки": "BGN", "fillér": "HUF", "snt senttiä": "EUR", "bani": "RON MDL",
}  # fmt: skip
# Stock exchanges quote in hundredths, and only its case tells `GBp` from `GBP`.
_MINOR_CODES = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ILA": "ILS"}
_CHINESE_NAMES = {"HKD": "港[币幣元]", "TWD": "[台臺][币幣]", "CNY": "人民[币幣]"}
_DOLLARS = "dollar dollars dólar dólares dlls dls"
# What a shared sign means where nothing says otherwise.
_USUAL = {"£": "GBP", "C$": "CAD", "lei": "RON", "р": "RUB", "руб": "RUB"}
_USUAL |= dict.fromkeys(("рубль", "рубля", "рублей", "Р"), "RUB")
# Of the symbols with one or two letters, only these are seldom anything else.
_CLEAR_SHORT_SYMBOLS = frozenset({"Ft", "Fr", "KD", "र", "रु", "Р", "元", "円", "원"})
_CODES_THAT_ARE_WORDS = frozenset({"ALL", "CUP", "TOP", "SOS"})

_GAP = r"(?P<gap> ?[-−+(]? ?)"
_SYMBOL = rf"(?:(?<![A-Za-z])[A-Z]{{1,3}} ?)?[{SIGNS}](?: ?[A-Z]{{1,3}}(?!{LETTER}))?"
_WORD = rf"(?<!{LETTER})F CFA|(?<!{LETTER}){LETTER}{{1,9}}(?:\.{LETTER}|/)?\.?"
_NAME_BEFORE = re.compile(rf"(?P<name>{_SYMBOL}|{_WORD}){_GAP}\Z")
_NAME_AFTER = re.compile(
    rf"(?P<gap>-? ?)(?P<name>{_SYMBOL}|[円元원]|บาท|F CFA"
    rf"|{LETTER}++(?:\.{LETTER}(?!{LETTER})|/\.)?)"
)
_LONG_NAME_AFTER = re.compile(r"(?P<gap> )(?P<name>(?:[A-Z]\w+ ){1,2}\w+)")
_CENTS_OF = re.compile(r" (\w{2,6})[ -]?[Cc]ents?\b")
_AROUND_SIGN = re.compile(rf"([A-Z]*)( ?)([{SIGNS}]) ?([A-Z]*)")
# Other territories' codes are too often words or states: `TO`, `CO`, `AR`.
_CODE_OR_TERRITORY = re.compile(r"(?<![A-Za-z])(?:[A-Z]{3}|US|AU|NZ|HK|SG|MX)(?![A-Za-z])")
_REACH = 14  # The longest word that `_NAME_BEFORE` takes, with its gap.


class Currency(NamedTuple):
    """A sign or name in a text, and the ISO 4217 codes that it can stand for."""

    name: str
    codes: frozenset[str]
    is_clear: bool = True
    """False for what is as often a word or a unit, such as `R` and `KM`."""
    is_minor: bool = False
    """True for hundredths: cents and pence."""

    @property
    def decimals(self) -> int:
        """How many decimals its prices have."""
        decimals = cldr_table("currencies")["decimals"]
        if self.name == "¥" or self.codes == {"IRT"}:  # The toman is ten rials, and has no code.
            return 0
        return max((decimals.get(code, 2) for code in self.codes), default=2)

    @property
    def decimal_mark(self) -> str:
        """The decimal mark where it is issued, or nothing if those places differ."""
        marks = cldr_table("currencies")["decimal_marks"]
        found = {marks.get(code, "") for code in self.codes}
        if self.codes & {"USD", "INR", "GBP", "ZAR"}:  # These outweigh others that share a sign.
            return "."
        return found.pop() if len(found) == 1 else ""

    @property
    def usual_code(self) -> str | None:
        """The code that it stands for when nothing else is known."""
        if len(self.codes) == 1 and self.is_clear:
            return next(filter(is_currency_code, self.codes), None)
        return _USUAL.get(self.name)

    def code_among(self, codes: Collection[str]) -> str | None:
        """The only one of the codes that it can stand for."""
        fitting = self.codes.intersection(codes)
        return next(filter(is_currency_code, fitting), None) if len(fitting) == 1 else None

    def code_in(self, locale: LocaleHint) -> str | None:
        """What it stands for in the locale's territory. `ja` implies Japan, but `en` no dollar."""
        table = cldr_table("currencies")
        language, territory = language_and_territory(locale)
        if not territory and "USD" not in self.codes:
            territory = table["homelands"].get(language)
        return self.code_among(table["territories"].get(territory, "").split())


class CurrencyMention(NamedTuple):
    """A currency in `text[start:end]`, which takes in the `gap` between it and the number."""

    currency: Currency
    gap: str
    start: int
    end: int


def is_currency_code(code: str) -> bool:
    return code in _codes()


def codes_named_in(text: str, among: Collection[str]) -> set[str]:
    """Those codes that a text has anywhere, whole or as a territory: `(USD)`, `U.S.`, `NZ`."""
    words = set(_CODE_OR_TERRITORY.findall(text.replace(".", "")))
    if not text.isascii():
        words.update(code for code, name in _CHINESE_NAMES.items() if re.search(name, text))
    return {code for code in among if code in words or code[:2] in words} if words else words


def currency_before(text: str, position: int) -> CurrencyMention | None:
    """The currency that leads the number at a position."""
    found = _ending(text[max(position - _REACH, 0) : position])
    return found and CurrencyMention(found[0], found[1], position - found[2], position)


def currency_after(text: str, position: int) -> CurrencyMention | None:
    """The currency that follows the number that ends at a position."""
    found = _starting(text[position : position + 2 * _REACH])
    return found and CurrencyMention(found[0], found[1], position, position + found[2])


@lru_cache(maxsize=1024)
def _ending(text: str) -> tuple[Currency, str, int] | None:
    """The currency that a text ends with, the gap after it, and the length of both."""
    found = _NAME_BEFORE.search(text)
    if not found:
        return None
    name, gap, length = found["name"], found["gap"], len(found[0])
    if around := _AROUND_SIGN.fullmatch(name):
        currency, has_prefix = _qualified_sign(*around.groups())
        return currency, gap, length if has_prefix else length - around.start(3)
    named = currency_named(name.rstrip("."))
    return (named, gap, length) if named and name not in "円元원" else None


@lru_cache(maxsize=1024)
def _starting(text: str) -> tuple[Currency, str, int] | None:
    """The currency that a text starts with, the gap before it, and the length of both."""
    cents = _CENTS_OF.match(text)
    if cents and (named := currency_named("USD" if cents[1] == "US" else cents[1])):
        return named._replace(is_minor=True), " ", cents.end()
    if long := _LONG_NAME_AFTER.match(text):
        for name in (long["name"], long["name"].rpartition(" ")[0]):
            if " " in name and (named := currency_named(name)):
                return named, " ", 1 + len(name)
    found = _NAME_AFTER.match(text)
    if not found:
        return None
    name, gap, length = found["name"].rstrip("."), found["gap"], found.end()
    if around := _AROUND_SIGN.fullmatch(name):
        prefix, space, sign, suffix = around.groups()
        currency, has_prefix = _qualified_sign(prefix, space, sign, suffix)
        if prefix and not (has_prefix and currency.codes):
            return None
        if currency.name == sign:
            length = len(gap) + around.end(3)
        return _minor_units().get(name, currency), gap, length
    named = _minor_units().get(name.lower()) or currency_named(name)
    return named and (named, gap, length)


def currency_named(name: str) -> Currency | None:
    """The currency of a code, a symbol or a name."""
    return _symbols().get(name.replace(" ", "")) or _names().get(name.lower())


def _qualified_sign(prefix: str, space: str, sign: str, suffix: str) -> tuple[Currency, bool]:
    """The currency of `US$`, `CAD $` or `$ CA`, and whether the letters before it are its own."""
    symbols = _symbols()
    if prefix and not (space and prefix in ("A", "S", "M", "L")):  # An article, or a size.
        if currency := symbols.get(prefix + sign) or (len(prefix) == 3 and symbols.get(prefix)):
            return currency._replace(is_clear=True), True
        if not space and len(prefix) < 3:
            return Currency(prefix + sign, frozenset()), True
    by_suffix = symbols.get(sign + suffix) or symbols.get(suffix + sign)
    by_code = symbols.get(suffix) if len(suffix) == 3 else None
    if by_code and not by_code.is_clear:
        by_code = None
    return by_suffix or by_code or symbols.get(sign) or Currency(sign, frozenset()), False


@cache
def _codes() -> frozenset[str]:
    return frozenset(cldr_table("currencies")["codes"])


@cache
def _symbols() -> dict[str, Currency]:
    table = cldr_table("currencies")
    meanings = {code: {code} for code in [*table["decimals"], "BTC"]}
    meanings |= {symbol: set(codes.split()) for symbol, codes in table["symbols"].items()}
    for symbol, more in _MORE_SYMBOLS.items():
        meanings.setdefault(symbol, set()).update(*(meanings[name] for name in more.split()))

    clear_names = set(" ".join(_MORE_NAMES).split())

    def is_clear(symbol: str) -> bool:
        if symbol in _CLEAR_SHORT_SYMBOLS or symbol.lower() in clear_names or not symbol.isalpha():
            return True
        return len(symbol) > 2 and not symbol.islower() and symbol not in _CODES_THAT_ARE_WORDS

    minor = {
        name: Currency(name, frozenset({code}), True, True) for name, code in _MINOR_CODES.items()
    }
    return minor | {
        name: Currency(name, frozenset(meanings[name]), is_clear(name)) for name in meanings
    }


@cache
def _names() -> dict[str, Currency]:
    """In lower case. The last word of an English name, such as `pounds`, is not a clear one."""
    full = {name: set(codes.split()) for name, codes in cldr_table("currencies")["names"].items()}
    last_words: dict[str, set[str]] = {}
    for name, codes in full.items():
        last_words.setdefault(name.split()[-1], set()).update(codes)
    names = {word: Currency(word, frozenset(codes), False) for word, codes in last_words.items()}
    names |= {name: Currency(name, frozenset(codes)) for name, codes in full.items()}
    dollars = frozenset(last_words["dollar"])
    names |= {name: Currency(name, dollars) for name in _DOLLARS.split()}
    return names | _spelled(_MORE_NAMES, is_minor=False)


@cache
def _minor_units() -> dict[str, Currency]:
    units = _spelled(_MINOR_UNITS, is_minor=True)
    return units | {"p": units["p"]._replace(is_clear=False)}


def _spelled(table: dict[str, str], is_minor: bool) -> dict[str, Currency]:
    symbols = _symbols()
    currencies: dict[str, Currency] = {}
    for names, meant in table.items():
        codes = frozenset[str]().union(
            *(symbols[name].codes if name in symbols else {name} for name in meant.split())
        )
        currencies |= {name: Currency(name, codes, True, is_minor) for name in names.split()}
    return currencies
