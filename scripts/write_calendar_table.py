"""Writes structominer/values/calendar_table.py from the CLDR data of the installed Babel.

Loading these locales takes Babel a fifth of a second, which no program should have to wait for.
"""

import textwrap
from collections import defaultdict
from pathlib import Path

from babel import Locale, localedata

from structominer.values.calendar_names import spellings
from structominer.values.date_readings import order_in

LOCALES = """af ar ar_DZ ar_MA ar_SY az be bg bn bs ca cs cy da de de_AT el es es_PE et eu fa fi fil
fr ga gl gu he hi hr hu hy id is it ka kk kn lt lv mk ml mr ms nb nl pl pt ro ru sk sl sq sr sr_Latn
sv sw ta te th tr uk ur"""
TABLES = {
    "MONTHS": ("months", "wide", range(1, 13)),
    "SHORT_MONTHS": ("months", "abbreviated", range(1, 13)),
    "WEEKDAYS": ("days", "wide", range(7)),
}
HEADING = '''"""Names and orders in common languages, written by scripts/write_calendar_table.py.

From the Unicode CLDR, © Unicode, Inc., under the Unicode License v3.
"""
'''


def table(name, unit, width, numbers):
    found = {
        pair for code in LOCALES.split() for pair in spellings(Locale.parse(code), unit, width)
    }
    entries = []
    for number in numbers:
        words = " ".join(sorted(word for word, meant in found if meant == number))
        entries.append(f'    {number}: """\n{textwrap.fill(words, 96)}""",\n')
    return f"\n{name} = {{\n{''.join(entries)}}}\n"


def languages():
    """The languages whose months the tables have as each of their territories spells them."""
    codes = ["en", *LOCALES.split()]
    # Names of two letters are everyday words, and count only in their own language.
    known = {pair for code in codes for pair in month_names(code) if len(pair[0].encode()) > 2}
    complete = {code for code in codes if "_" not in code}
    for code in localedata.locale_identifiers():
        language, *rest = code.split("_")
        has_script = any(len(subtag) == 4 for subtag in rest)
        if language in complete and not has_script and not month_names(code) <= known:
            complete.remove(language)
    return f'\nLANGUAGES = """\n{textwrap.fill(" ".join(sorted(complete)), 96)}"""\n'


def orders():
    """The order of numeric dates in the common languages, and in each of their territories."""
    common = {"en", "ja", "ko", "vi", "zh", *LOCALES.split()}
    codes = defaultdict(list)
    for code in sorted(localedata.locale_identifiers()):
        language, _, territory = code.partition("_")
        if language in common and len(territory) <= 2:
            codes[order_in(Locale.parse(code))].append(code.lower())
    entries = (
        f'    "{order}": """\n{textwrap.fill(" ".join(names), 96)}""",\n'
        for order, names in codes.items()
    )
    return f"\nORDERS = {{\n{''.join(entries)}}}\n"


def month_names(code):
    return set(spellings(Locale.parse(code), "months", "wide", "abbreviated"))


if __name__ == "__main__":
    source = (
        HEADING
        + "".join(table(name, *how) for name, how in TABLES.items())
        + languages()
        + orders()
    )
    target = Path(__file__).parents[1] / "structominer/values/calendar_table.py"
    target.write_text(source, encoding="utf-8")
