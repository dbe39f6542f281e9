"""The words beside a number that multiply it (`million`, `k`, `万`), and the units that do not."""

from __future__ import annotations

import re
import unicodedata
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from structominer.errors import ConversionError
from structominer.values.cldr import cldr_table
from structominer.values.count_letters import is_followed_by_count_noun, may_be_no_count
from structominer.values.currencies import LETTER
from structominer.values.lexicon import fold, is_unspaced
from structominer.values.locales import LocaleHint, is_english, language_and_territory, load_locale

if TYPE_CHECKING:
    from babel import Locale

# These hold on any page whose own language has no such word. CLDR lacks some of them.
_INTERNATIONAL = {
    word: power
    for power, words in {
        1: "十",
        2: "hundred hundert trăm ร้อย 百 백",
        3: "thousands tsd tys tis mila ribu nghìn ngàn الف 千 천",
        4: "vạn 万 萬 만",
        5: "lakh lakhs lac lacs",
        6: "mio mn mln millon juta triệu mdp mdd mde εκατ кк",
        7: "crore crores",
        8: "億 亿 억",
        9: "billion billions bn bln mrd mld mds mdr mlrd millardos tỷ tỉ δις مليارات",
        12: "trillions tn trn trln 兆 조",
        15: "quadrillion",
    }.items()
    for word in words.split()
}
_LETTERS = {"k": 3, "к": 3, "m": 6, "м": 6, "mm": 6, "b": 9, "t": 12}
# These multiply an amount of money. Without a dot, `2 Bio` may count organic apples.
_ONLY_WITH_MONEY = {"bio": 12, "cr": 7}
# Words for dozens, hundreds and the like. Most are approximate, so all are refused.
_LOTS = """dozen dozens doz dutzend douzaine douzaines docena docenas dúzia dúzias dozzine dizaines
centaines milliers сотни сотен тыщ thou hunderttausend hundreds cientos centenas myriad kk mlns
bils trills kharab hazar hazaar karod karor лям ляма лямов косарь косаря косарей"""
# Slang that is also an everyday word, as in `2 grand pianos`, or a unit, as in `5G`.
_SLANG = frozenset({"grand", "milli", "trill", "arab", "lk", "lpa", "lucas", "palos", "riesen"})
_MONEY_SLANG = frozenset({"G", "gs", "mils", "mills"})
_ENGLISH_SLANG = {"grand": 3, "mil": 6, "bil": 9, "bils": 9, "tril": 12, "trill": 12}
_ALWAYS_NOTICED = frozenset({*_INTERNATIONAL, *_LETTERS, *_LOTS.split()})
_NOTICED = _ALWAYS_NOTICED | _SLANG | _MONEY_SLANG | {"w"}
_NOUN_NEXT = re.compile(
    r"[ -](?!(?:an?|per|each|for|in|of|on|to|or|and|worth|cash|dollars|bucks|al|de|por)\b)(\w+)"
)
_LARGE_NUMBER = re.compile(r"\w*(?:z|[jt]r?)illi(?:on|ard)|billiard(?:e|en)\b")
# Words that start like a magnitude, in scripts that leave out spaces: kilogram, percent, piece.
_NOT_A_MAGNITUDE = re.compile("十(?![万萬億亿])|千[克米瓦卡]|百分|兆瓦|พันธ|조(?!원|달러)")
# Suffixes that are common in shops and rankings, and are no unit of CLDR's.
_MORE_UNITS = """nd th er re ère ème e de ste te o x pcs pk ct ea stk szt ks db gm kgs lbs ltr mtr
cms kms sqm sf qm hrs mos pts mah ah wh va cc bhp ps fps rpm bpm iu mcg bd br ba pp yo std u"""

_PHRASE_AFTER = re.compile(rf"([ -]?)({LETTER}{{1,24}}+(?:[ ./]{LETTER}{{1,24}}+){{0,2}}\.?)")
_END_OF_WORD = re.compile(r"(?=[ ./])|(?<=\.)(?!\w)|(?<=\A[kKMB])(?=[\u3040-\ud7a3])|\Z")
_JOINED = re.compile(rf"-{LETTER}|\.{LETTER}(?!{LETTER})")
_SHORTEST_FOREIGN_WORD = 6
_NEXT_WORDS = re.compile(r"[ -]?\(?([^\W\d]{2,24}+)(?:(?<!per) (?:de )?([^\W\d]{6,24}))?")
_MILLI_UNIT = re.compile("mill?i(?:[glmsvw]|amp)")


class ScaleWord(NamedTuple):
    """A word after a number that may multiply it. `key` is its spelling in the tables."""

    written: str
    key: str
    is_spaced: bool
    end: int


@lru_cache(maxsize=1024)
def scale_key(word: str) -> str:
    """A word as the tables spell it. Case and a dot tell `kM` and `m.` from units."""
    word = unicodedata.normalize("NFC", word)
    bare = word.rstrip(".")
    if len(bare) == 1:
        return word
    return bare if " " not in bare and bare[1:] != bare[1:].lower() else bare.lower()


def scale_word_at(text: str, position: int, locale: LocaleHint, is_money: bool) -> ScaleWord | None:
    """The word at a position, if it multiplies numbers in the locale or may do so elsewhere."""
    found = _PHRASE_AFTER.match(text, position)
    if not found:
        return None
    start = found.start(2)
    for written, key in _candidates(found[2]):
        end = start + len(written)
        # The T of `T-shirt`, and the M of `M.N.`
        is_initial = len(written.rstrip(".")) == 1 and _JOINED.match(text, start + 1)
        is_slang = key in _SLANG and not _is_adjective(written, text[end:], locale, is_money)
        if is_slang or (not is_initial and _may_multiply(key, locale, is_money)):
            return ScaleWord(written, key, bool(found[1]), end)
    return None


def _is_adjective(word: str, after: str, locale: LocaleHint, is_money: bool) -> bool:
    """True for `2 grand pianos`, `$500 Grand Prize` and `1 grand verre`, not `a 5 grand loan`."""
    noun = _NOUN_NEXT.match(after)
    if not noun or word.istitle():
        return bool(noun)
    return not is_money and (noun[1].endswith("s") or not is_english(locale))


@lru_cache(maxsize=1024)
def _candidates(phrase: str) -> list[tuple[str, str]]:
    """The starts of a phrase that are in some table, longest first, each with its key."""
    spellings = [phrase[: end.start()] for end in _END_OF_WORD.finditer(phrase)][::-1]
    word = spellings[-1]
    if is_unspaced(word) and not _NOT_A_MAGNITUDE.match(word):
        spellings += [word[:length] for length in range(len(word), 0, -1)]
    local = cldr_table("numbers")["after"]
    return [
        (written, key)
        for written in spellings
        for key in (scale_key(written), written.rstrip(".").lower())
        if key in local or key in _NOTICED
    ]


def _may_multiply(key: str, locale: LocaleHint, is_money: bool) -> bool:
    if key in _ALWAYS_NOTICED or _local_powers("after", key, locale):
        return True
    if key == "w":  # Chinese sites shorten 万 so, but it is also watts.
        return language_and_territory(locale)[0] == "zh"
    if key in _MONEY_SLANG:
        return is_money
    if len(key.rstrip(".")) == 1 or key != key.lower() or " " in key or not _common_powers(key):
        return False
    # `mil` is seldom the unit, and nor is `mi` after an amount of money.
    return key == "mil" or (is_money and key == "mi") or not is_unit(key, locale)


def power_of(
    word: ScaleWord, digits: str, around: tuple[str, str], locale: LocaleHint, is_money: bool
) -> int | None:
    """The power of ten that a word stands for: 0 for a unit, and `None` if it may be either.

    `around` is the text before the number and the text after the word.
    """
    if word.key == "w":
        return 4 if is_money else 0 if word.written == "W" and digits.isdecimal() else None
    if word.key in _ONLY_WITH_MONEY:
        return _ONLY_WITH_MONEY[word.key] if is_money or word.written.endswith("o.") else None
    local, *others = _local_powers("after", word.key, locale) or [0]
    if others:
        return None
    if len(word.written.rstrip(".")) == 1 and not is_unspaced(word.written):
        return _power_of_letter(word, digits, around, local, is_money)
    if local:
        return local
    if word.key in _ENGLISH_SLANG:
        is_clear = word.key != "grand" or not _NOUN_NEXT.match(around[1])
        return _power_of_slang(word.key, locale, is_money) if is_clear else None
    if word.key.lower() == "mm":
        return None if is_money and word.is_spaced else 6 * is_money
    if word.key in ("mn", "tn") and not is_money and digits.isdecimal():
        return None  # Minutes in French, and tons.
    if word.key in _INTERNATIONAL:
        return _INTERNATIONAL[word.key]
    powers = _common_powers(word.key)
    is_distinctive = len(word.key) >= _SHORTEST_FOREIGN_WORD or (
        len(word.key) > 2 and word.key[0] > "\u036f"
    )
    return min(powers) if len(powers) == 1 and is_distinctive else None


def _power_of_slang(key: str, locale: LocaleHint, is_money: bool) -> int | None:
    language = language_and_territory(locale)[0]
    # `mil` is a thickness, and a thousand on the Spanish pages whose theme says they are English.
    if key == "mil" and (callable(locale) or not is_money):
        return None
    return _ENGLISH_SLANG[key] if language == "en" or (key == "grand" and not language) else None


def _power_of_letter(
    word: ScaleWord, digits: str, around: tuple[str, str], local: int, is_money: bool
) -> int | None:
    """`M` is a million in `$5M`, `m` a unit in `5 m`, and either in `5m`."""
    letter = word.written.rstrip(".")
    english = _LETTERS.get(letter.lower())
    before, after = around
    if not is_money and letter in "kKMB" and may_be_no_count(before, digits, letter, after):
        return None
    if english and local in (0, english) and letter != "t" and is_followed_by_count_noun(after):
        return None if letter == "m" and word.is_spaced and digits.isdecimal() else english
    has_decimals = not digits.isdecimal()
    # `12K` and `1.5B` are counts, but `2700K` is a temperature and `512B` a size.
    is_count = has_decimals or (letter in "KM" and len(digits) < 4)
    if local and english not in (None, local) and not word.is_spaced:
        return None  # The page's language and English disagree, and this is how English is spaced.
    if local and (word.is_spaced or english is None):
        is_also_unit = letter.islower() or letter in "GJLN" or not (is_count or letter == "M")
        return local if is_money or not letter.isascii() or not is_also_unit else None
    if letter in "kк" or (is_money and not word.is_spaced):
        return english
    if not is_money and (letter == "t" or (word.is_spaced and letter in "mм")):
        return 0
    return english if letter in "KMB" and is_count and not word.is_spaced else None


def stray_magnitude(text: str, position: int, locale: LocaleHint) -> str | None:
    """A magnitude near a number's end that is in no table as it stands, or is a word away.

    CLDR has few of the endings that such words take: `3 milionach`, `5 milyonluk`.
    """
    found = _NEXT_WORDS.match(text, position)
    if found and _LARGE_NUMBER.match(found[1].lower()):
        return found[1]
    for word in filter(None, found.groups() if found else ()):
        for stem, languages in _stems_of(word):
            if (
                len(stem) >= _SHORTEST_FOREIGN_WORD
                or language_and_territory(locale)[0] in languages
            ):
                return str(word)
    return None


@lru_cache(maxsize=1024)
def _stems_of(word: str) -> list[tuple[str, list[str]]]:
    """The magnitudes' stems that a word starts with, each with the languages that have it."""
    key, stems = fold(word), cldr_table("numbers")["stems"]
    starts = () if _MILLI_UNIT.match(key) else (key[:end] for end in range(4, len(key) + 1))
    return [(start, stems[start].split()) for start in starts if start in stems]


def power_before(text: str, position: int, locale: LocaleHint) -> tuple[int, int]:
    """The power of a word that leads the number, as Swahili's do, and where that word starts."""
    lead = text[max(position - 40, 0) : position].rstrip(" -−")
    by_ending = _leading_words()
    for phrase in by_ending.get(lead[-2:].lower()) or by_ending.get(lead[-1:].lower(), []):
        start = len(lead) - len(phrase)
        is_written = scale_key(lead[start:]) == phrase and not lead[start - 1 : start].isalpha()
        if start >= 0 and is_written and (powers := _local_powers("before", phrase, locale)):
            return powers[0], max(position - 40, 0) + start
    return 0, position


@cache
def _leading_words() -> dict[str, list[str]]:
    """The phrases that can lead a number, longest first, by their last two letters."""
    by_ending: dict[str, list[str]] = {}
    for phrase in sorted(cldr_table("numbers")["before"], key=len, reverse=True):
        by_ending.setdefault(phrase[-2:].lower(), []).append(phrase)
    return by_ending


def unclear_magnitude(word: str, number: str) -> ConversionError:
    return ConversionError(
        f"{word!r} after {number!r} may multiply it or be a unit",
        "take the digits alone with re=, write the number out with pre=, or set locale=",
    )


def is_unit(word: str, locale: LocaleHint) -> bool:
    """Whether a short word is a unit or an ordinal's ending, in English or in the locale."""
    word = word.lower()
    return word in _english_units() or word in unit_symbols(load_locale(locale))


@lru_cache(maxsize=64)
def unit_symbols(locale: Locale | None) -> frozenset[str]:
    """The names of units in a locale that have up to three Latin letters, in lower case."""
    patterns = (
        str(pattern)
        for widths in (locale._data["unit_patterns"].values() if locale else ())
        for by_plural in widths.values()
        for pattern in by_plural.values()
    )
    symbols = (re.match(r"\{0\}\s?([A-Za-zÀ-ž]{1,3})\b", pattern) for pattern in patterns)
    return frozenset(symbol[1].lower() for symbol in symbols if symbol)


@cache
def _english_units() -> frozenset[str]:
    return frozenset(f"{cldr_table('numbers')['units']} {_MORE_UNITS}".split())


def _local_powers(side: str, key: str, locale: LocaleHint) -> list[int]:
    """The powers that a word has in the locale's language: seldom more than one."""
    by_power: dict[str, str] = cldr_table("numbers")[side].get(key, {})
    if not by_power or (len(by_power) == 1 and str(_INTERNATIONAL.get(key)) in by_power):
        return []
    language, territory = language_and_territory(locale)
    for user in (f"{language}_{territory}", language):
        if powers := [int(power) for power, users in by_power.items() if user in users.split()]:
            return powers
    return []


@cache
def _common_powers(key: str) -> list[int]:
    table = cldr_table("numbers")
    common = table["common"].split()
    by_power = table["after"].get(key, {})
    return [
        int(power)
        for power, users in by_power.items()
        if any(user.partition("_")[0] in common for user in users.split())
    ]
