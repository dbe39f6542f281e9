"""Writes the tables in structominer/values/cldr/ from the CLDR data of the installed Babel."""

import json
import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global

from structominer.values.magnitudes import scale_key, unit_symbols

FOLDER = Path(__file__).parents[1] / "structominer/values/cldr"
# Words of these languages are known on any page. Other languages' words need their locale.
COMMON = """af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi hr hu hy
id is it ja ka kk kn ko lt lv mk ml mr ms nb nl pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur vi
zh""".split()  # noqa: SIM905
# Prices in a currency that was withdrawn before this year are not expected.
OLDEST_CURRENCY = 2015
# These letters mean the same wherever they are used.
USUAL_LETTERS = {"K": 3, "k": 3, "T": 12}

LOCALES = [Locale.parse(name) for name in sorted(localedata.locale_identifiers())]
ENGLISH = Locale("en")


def clean(text):
    """The text with plain spaces, and without marks of direction."""
    return " ".join("".join(c for c in text if c not in "\u061c\u200b\u200e\u200f").split())


def joined(index):
    """An index of sets, with each set as a string of words."""
    return {key: " ".join(sorted(words)) for key, words in index.items()}


def likely_subtags(name):
    """The usual language, script and territory of a locale that leaves some of them out."""
    return get_global("likely_subtags").get(name, "en_Latn_US").split("_")


def currencies():
    """How each currency is written, what its symbols and English names mean, and who uses it."""
    territories = defaultdict(set)
    for territory, used in get_global("territory_currencies").items():
        for code, _, end, is_tender in used:
            if is_tender and (end is None or end[0] >= OLDEST_CURRENCY):
                territories[territory].add(code)
    codes = set().union(*territories.values())
    symbols, names = defaultdict(set), defaultdict(set)
    for locale in LOCALES:
        for code, symbol in locale.currency_symbols.items():
            if code in codes and clean(symbol) not in (code, ""):
                symbol = unicodedata.normalize("NFKC", clean(symbol))
                symbols[symbol.replace(" ", "").rstrip(".")].add(code)
    for code in codes:
        for name in ENGLISH._data["currency_names_plural"].get(code, {}).values():
            names[name.lower()].add(code)
    fractions = get_global("currency_fractions")
    return {
        "codes": sorted(get_global("all_currencies")),
        "decimals": {code: fractions.get(code, fractions["DEFAULT"])[0] for code in codes},
        "decimal_marks": {code: decimal_mark(code[:2]) for code in codes},
        "symbols": joined(symbols),
        "names": joined(names),
        "territories": joined(territories),
        "homelands": {language: likely_subtags(language)[2] for language in COMMON},
    }


def decimal_mark(territory):
    """The decimal mark in the territory that issues a currency; none for the euro and the like."""
    if territory not in get_global("territory_languages"):
        return ""
    language = likely_subtags(f"und_{territory}")[0]
    names = filter(localedata.exists, [f"{language}_{territory}", language, "en"])
    return Locale.parse(next(names)).number_symbols["latn"]["decimal"]


def numbers():
    """The words of compact numbers, with their powers by language, and the symbols of units."""
    sides = {"before": defaultdict(dict), "after": defaultdict(dict)}
    for locale in LOCALES:
        for side, word, power in compact_words(locale):
            # A language comes before its territories, which are listed only where they differ.
            by_power = sides[side][word]
            differs = any(locale.language in by_power[p] for p in by_power if p != power)
            user = f"{locale.language}_{locale.territory}" if differs else locale.language
            by_power.setdefault(power, set()).add(user.removesuffix("_None"))
    words = {side: {word: joined(by) for word, by in sides[side].items()} for side in sides}
    return words | {"units": " ".join(sorted(unit_symbols(ENGLISH))), "common": " ".join(COMMON)}


def compact_words(locale):
    """The words of the locale's compact numbers: their side of the number, and their power."""
    for width in ("short", "long"):
        for by_size in locale.compact_decimal_formats[width].values():
            for least, pattern in by_size.items():
                written = clean(pattern.pattern.partition(";")[0].replace("'", ""))
                parts = re.fullmatch(r"([^0]*?) ?(0+) ?([^0]*)", written)
                if not parts or bool(parts[1]) == bool(parts[3]):
                    continue
                side, word = "after" if parts[3] else "before", scale_key(parts[1] + parts[3])
                power = len(least) - len(parts[2])
                is_usual = side == "after" and USUAL_LETTERS.get(word) == power
                is_english_letter = locale.language == "en" and word in set("mMBL")
                if 0 < power < 16 and not is_usual and not is_english_letter:
                    yield side, word, power


if __name__ == "__main__":
    for table in (currencies, numbers):
        text = json.dumps(table(), ensure_ascii=False, indent=0, sort_keys=True)
        (FOLDER / f"{table.__name__}.json").write_text(text + "\n", encoding="utf-8")
