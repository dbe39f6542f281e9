"""Writes the tables in structominer/values/cldr/ from the CLDR data of the installed Babel."""

import json
import re
import unicodedata
from collections import defaultdict
from itertools import product
from pathlib import Path

from babel import Locale, localedata
from babel.core import get_global

from structominer.values.calendar_names import ENGLISH as ENGLISH_NAMES
from structominer.values.calendar_names import spellings
from structominer.values.clock_context import FILLERS
from structominer.values.date_readings import order_in
from structominer.values.day_periods import PERIODS, period_hours, period_names
from structominer.values.durations import UNITS
from structominer.values.lexicon import START_LENGTH, fold, index
from structominer.values.magnitudes import scale_key, unit_symbols
from structominer.values.number_separators import groups_in
from structominer.values.relative_dates import RELATIVE
from structominer.values.zones import ZONES

FOLDER = Path(__file__).parents[1] / "structominer/values/cldr"
# Words of these languages are known on any page. Other languages' words need their locale.
COMMON = """af ar az be bg bn bs ca cs cy da de el en es et eu fa fi fil fr ga gl gu he hi hr hu hy
id is it ja ka kk kn ko lt lv mk ml mr ms nb nl pl pt ro ru sk sl sq sr sv sw ta te th tr uk ur vi
zh""".split()  # noqa: SIM905
# Prices in a currency that was withdrawn before this year are not expected.
OLDEST_CURRENCY = 2015
# Shops anywhere give prices in these, so their names are known in other scripts too.
WIDELY_QUOTED = ("USD", "EUR", "GBP", "JPY", "CNY", "HKD")
# These letters mean the same wherever they are used.
USUAL_LETTERS = {"K": 3, "k": 3, "T": 12}

LOCALES = [Locale.parse(name) for name in sorted(localedata.locale_identifiers())]
ENGLISH = Locale("en")
VARIANTS = ["ar_DZ", "ar_MA", "ar_SY", "de_AT", "es_PE", "pt_PT", "sr_Latn", "zh_Hant"]
COMMON_LOCALES = [Locale.parse(name) for name in COMMON + VARIANTS]
ENGLISH_LOCALES = [Locale.parse(name) for name in ("en", "en_GB", "en_AU", "en_CA", "en_IN")]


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
    """How each currency is written, what its symbols and names mean, and who uses it."""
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
    for locale, code in product(COMMON_LOCALES, WIDELY_QUOTED):
        name = locale.currencies.get(code, "").lower()
        if name.isalpha() and name > "\u036f":  # In Latin letters, it may be any word elsewhere.
            names[name].add(code)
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
        # A territory is named only for the words in which it differs from its language.
        shared = set(compact_words(Locale.parse(locale.language)))
        for side, word, power in compact_words(locale):
            differs = locale.territory and not locale.script and (side, word, power) not in shared
            user = f"{locale.language}_{locale.territory}" if differs else locale.language
            sides[side][word].setdefault(power, set()).add(user)
    words = {side: {word: joined(by) for word, by in sides[side].items()} for side in sides}
    return words | {
        "stems": stems(sides["after"]),
        "groups_with": groups_with(),
        "units": " ".join(sorted(unit_symbols(ENGLISH))),
        "common": " ".join(COMMON),
    }


def groups_with():
    """For the dot and the comma, the common locales that have the other one for decimals."""
    locales = defaultdict(set)
    for locale in LOCALES:
        if locale.language in COMMON and not locale.script and not locale.variant:
            for mark, other in (".,", ",."):
                if groups_in(locale, mark) and groups_in(locale, other) is False:
                    locales[mark].add(str(locale).lower())
    return joined(locales)


def stems(words):
    """The start of each magnitude, which its inflected forms share, with its languages."""
    languages = defaultdict(set)
    for word, by_power in words.items():
        stem = fold(word if len(word) < 6 else word[:-1])
        if len(stem) >= 4 and " " not in word and "." not in word:
            languages[stem].update(*by_power.values())
    return joined(languages)


def compact_words(locale):
    """The words of the locale's compact numbers: their side of the number, and their power."""
    for width in ("short", "long"):
        for by_size in locale.compact_decimal_formats[width].values():
            for least, pattern in by_size.items():
                written = clean(pattern.pattern.partition(";")[0].replace("'", ""))
                parts = re.fullmatch(r"([^0]*?) ?(0+) ?([^0]*)", written)
                if not parts or not (parts[1] or parts[3]):
                    continue
                side, word = "after" if parts[3] else "before", scale_key(parts[3] or parts[1])
                power = len(least) - len(parts[2])
                is_usual = side == "after" and USUAL_LETTERS.get(word) == power
                is_english_letter = locale.language == "en" and word in set("mMBG")
                if 0 < power < 16 and not is_usual and not is_english_letter:
                    yield side, word, power


def calendar():
    """Months and weekdays in the common languages, and the order of their numeric dates."""

    def names(locales, unit, *widths):
        # Names of two letters are everyday words, and count only in their own language.
        found = index(pair for locale in locales for pair in spellings(locale, unit, *widths))
        return {k: v for k, v in found.items() if len(k.encode()) > 2 and not re.search(r"\d", k)}

    months = names(COMMON_LOCALES, "months", "wide")
    short_months = names(COMMON_LOCALES, "months", "abbreviated")
    weekdays = names(COMMON_LOCALES, "days", "wide")
    known = {"months": short_months | months, "days": weekdays}
    false_friends, incomplete = defaultdict(set), set()
    for locale in LOCALES:
        for unit, common in known.items():
            for key, own in index(spellings(locale, unit, "wide", "abbreviated")).items():
                usual = ENGLISH_NAMES[unit].get(key) or common.get(key)
                if usual and set(usual) != set(own):
                    false_friends[key].add(locale.language)
                elif not usual and unit == "months" and not re.search(r"\d", key):
                    incomplete.add(str(locale).lower())
    orders = defaultdict(set)
    for locale in LOCALES:
        if locale.language in COMMON and not locale.script and not locale.variant:
            orders[order_in(locale)].add(str(locale).lower())
    return {
        "months": months,
        "short_months": short_months,
        "weekdays": weekdays,
        "false_friends": joined(false_friends),
        "short_weekdays": {
            language: index(spellings(Locale(language), "days", "abbreviated"))
            for language in COMMON
        },
        "locales": " ".join(sorted(set().union(*orders.values()) - incomplete)),
        "orders": joined(orders),
    }


def lexicon_table(lexicon, is_distinctive):
    """A lexicon's English, and those phrases of common languages that are safe on any page."""
    english, common = (
        index(pair for locale in locales for pair in lexicon.phrases_of(locale))
        for locales in (ENGLISH_LOCALES, COMMON_LOCALES)
    )
    common = {key: meant for key, meant in common.items() if is_distinctive(key)}
    return {"english": english, "common": {k: v for k, v in common.items() if k not in english}}


def starts(lexicon):
    """How the phrases of each common language start, in any of its locales."""
    found = defaultdict(set)
    for locale in LOCALES:
        if locale.language in COMMON:
            keys = index(lexicon.phrases_of(locale))
            found[locale.language].update(key[:START_LENGTH] for key in keys)
    return joined(found)


def is_long(key):
    return len(key) > 3 or not key.isascii()


def day_periods():
    short, noon, spans = defaultdict(set), set(), set()
    for locale in COMMON_LOCALES:
        for name, hour in period_hours(locale):
            if len(fold(name)) in (2, 3, 4) and (name.endswith(".") or name.isupper()):
                short[clean(name)].add(hour)
        for name, period in period_names(locale):
            (noon if period == "noon" else spans).add((locale.language, fold(name)))
    return lexicon_table(PERIODS, lambda key: len(key) > 4 or not key.isascii()) | {
        "short": {name: sorted(hours) for name, hours in short.items()},
        "starts": starts(PERIODS),
        "noon": sorted({name for _, name in noon - spans if is_long(name)}),
    }


def zones():
    regions = defaultdict(set)
    aliases = get_global("zone_aliases")
    for region, meta_zone in get_global("meta_zones").items():
        regions[meta_zone].add(aliases.get(region, region))
    english = {k: v for k, v in lexicon_table(ZONES, is_long)["english"].items() if len(k) > 5}
    return {"english": english, "regions": joined(regions), "starts": starts(ZONES)}


def fillers():
    return lexicon_table(FILLERS, bool)


def duration_units():
    return lexicon_table(UNITS, lambda key: len(key) > 2 or not key.isascii())


def relative_dates():
    return lexicon_table(RELATIVE, is_long)


def write(name, table):
    """One line for each entry, so that a new version of CLDR gives a diff that can be read."""
    text = json.dumps(table, ensure_ascii=False, indent=0, sort_keys=True, separators=(",", ":"))
    text = re.sub(r"(?<=:)\[[^]]*\]", lambda found: found[0].replace("\n", ""), text)
    (FOLDER / f"{name}.json").write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    for make in (
        *(currencies, numbers, calendar, day_periods),
        *(zones, fillers, duration_units, relative_dates),
    ):
        write(make.__name__, make())
