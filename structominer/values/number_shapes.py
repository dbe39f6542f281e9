"""A quick way through texts that are one ordinary number among a few words.

Pages repeat the words (`5 left`, `1,204 points`, `12,99 €`), so the full reader is asked once what
they do to a number, and its answer is remembered.
"""

from __future__ import annotations

import re
from functools import lru_cache

from structominer.errors import ConversionError
from structominer.values.locales import LocaleHint
from structominer.values.number_reading import read_number
from structominer.values.number_separators import locale_groups

_USUAL = re.compile(
    r"""([^\d\#¼-¾⅐-⅞]{0,24}+)
        (?: ([0-9]{1,18}+ (?:[.,][0-9]{1,2}+)?+)
          | ([1-9][0-9]{0,2}+ [.,] [0-9]{3})
          | ([1-9][0-9]{0,2}+ (?:,[0-9]{3}){1,5}+ (?:\.[0-9]{1,2})?)
          | ([1-9][0-9]{0,2}+ (?:\.[0-9]{3}){1,5}+ (?:,[0-9]{1,2})?)
        )
        ([^\d¼-¾⅐-⅞]{0,24})""",
    re.VERBOSE,
)


def literal(text: str, locale: LocaleHint, machine: bool, whole: bool) -> str:
    """The number in a text, as Python writes it. The arguments are those of `read_number`."""
    if not machine and (usual := _USUAL.fullmatch(text)):
        before, short, two_ways, commas, dots, after = usual.groups()
        if (sign := _sign(before, after) if before or after else "") is not None:
            if short:
                return sign + short.replace(",", ".")
            if commas:
                return sign + commas.replace(",", "")
            if dots:
                return sign + dots.replace(".", "").replace(",", ".")
            mark = two_ways[-4]
            groups = locale_groups(mark, locale)
            if groups or (groups is None and mark == "," and _comma_groups(before, after, whole)):
                return sign + two_ways.replace(mark, "")
    return str(read_number(text, locale, machine, whole))


@lru_cache(maxsize=1024)
def _sign(before: str, after: str) -> str | None:
    """The sign that the words give a number, or `None` if they do more to it than that."""
    probes = [_probe(before + digits + after, "en") for digits in ("7", "1.5", "1.234")]
    signs = [sign for sign in ("", "-") if probes == [f"{sign}7", f"{sign}1.5", f"{sign}1.234"]]
    return signs[0] if signs else None


@lru_cache(maxsize=1024)
def _comma_groups(before: str, after: str, whole: bool) -> bool:
    return _probe(f"{before}1,234{after}", None, whole) in ("1234", "-1234")


def _probe(text: str, locale: str | None, whole: bool = False) -> str | None:
    try:
        return str(read_number(text, locale, False, whole))
    except ConversionError:
        return None
