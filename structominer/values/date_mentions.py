"""Where a text mentions a day, and the ways in which each mention can be read."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from structominer.values.calendar_names import months_named
from structominer.values.calendars import ERAS, without_eras
from structominer.values.lexicon import LETTER
from structominer.values.locales import LocaleHint, language_and_territory

DATE_MARK = "\0"
"""Stands where the date was, in the text around a time."""


class DateParts(NamedTuple):
    """A year, month and day, not yet checked, and the order in which they were written."""

    order: str
    year: str
    month: int
    day: int


class Mention(NamedTuple):
    """A day written in `text[start:end]`. `month_name` is empty if the month is a number."""

    start: int
    end: int
    readings: tuple[DateParts, ...]
    month_name: str = ""


_ORDINAL = r"(?:(?i:st|nd|rd|th|er|re|ste|de|:?e|:a|o|-?го|-?е|ης|η)\b|°|লা|রা|ঠা|ই|শে)?"
_YEAR = r"\d{4}(?![\d%]| ?hrs\b|:\d\d(?!:\d\d:))"
# After a month's name, two digits are a year only where they can be nothing else.
_SHORT_YEAR = r"(?:(?<=['’/-])\d\d(?![\d:]|,? \d{4})|\d\d(?=\.?$|(?:,| -| at)? \d\d?:\d\d))"
_NAME = rf"{LETTER}{{1,15}}(?:[ .]{LETTER}{{1,10}}|(?<=háng) {LETTER}+ {LETTER}+)??"
_OF = r"(?i:of |day of |del? |di |d['’]|[בל]-?(?=\w{3})|ב-|เดือน)"
_YEAR_WORD = r"(?i:(?:del?|of(?= \d{4})|года|سنة|[พค]\.ศ\.) ?)"

# A number that may start a date. Those of a clock do not.
_START = re.compile(r"[0-9](?<!\d\d)(?<!\d:\d)(?!\d?:\d\d)(?:\d{0,3}(?=\D{1,40}\d)|\d{7}(?!\d))")
_YEAR_FIRST = re.compile(r"(\d{4})( ?[-/.•·] ?|:| (?=\d\d \d\d$))(\d\d?)\2(\d\d?)(?!\d)")
_TAIWANESE = re.compile(r"(?<![\d./-])(1[0-4]\d)([-/.])(\d\d?)\2(\d\d?)(?!\2?\d)")
_COMPACT = re.compile(r"(?<![\w./#-])((?:19|20)\d\d)(\d\d)(\d\d)(?=T\d\d|$| \d\d:\d\d)")
_YEAR_LAST = re.compile(
    r"(?:(?<!\d[./])|(?<=\d/)(?=\d\d?\.\d\d?\.\d{4}))(?<!\b[vV])(\d\d?) ?([-/.]) ?(\d\d?) ?\2 ?"
    rf"({_YEAR}|(?<! )(?<!\d{{4}} \d\d\.\d\d\.)\d\d(?![\d:]|\2\d)"
    rf"|(?:(?<=\. \d\. )|(?<=\. \d\d\. )){_SHORT_YEAR})"
)
_ERA_LETTER = re.compile(r"(?<![A-Za-z])([RHS])\.?$")
_SIGNED = re.compile(r"(\d{1,4}) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?)(?: ?[日일号號]|(?!\d))")
_VIETNAMESE = re.compile(r"(\d\d?),? (?:tháng|thg) ?(\d\d?)(?:,| năm)? (\d{4})", re.IGNORECASE)
_DAY_NAME_YEAR = re.compile(
    rf"(?<!\d[:.,])(\d\d?) ?{_ORDINAL}\.?(?:[ /-]| [/-] (?={LETTER}+ [/-] ))?{_OF}?({_NAME})\.?"
    r"(?: ?/ ?[ء-ي]{3,10})?(?: ?[,،/-] ?| )?"
    rf"{_YEAR_WORD}?['’]?({_YEAR}|{_SHORT_YEAR})"
)
_DAY_YEAR = re.compile(
    rf"(\d\d?) ?{_ORDINAL}(?: ?[,.،] ?|[ /-]| [/-] (?=\d{{4}}$))"
    rf"{_YEAR_WORD}?['’]?({_YEAR}|{_SHORT_YEAR})"
)
_NAME_BEFORE = re.compile(
    rf"(?<!{LETTER})([Tt]háng (?:\w+ )?\w+|{LETTER}{{3,15}}|[ก-๛]{{1,3}}\.[ก-๛])"
    r"[.,\]]?[ /-]?(?:the )?$"
)
_YEAR_NAME_DAY = re.compile(
    rf"(?<!\d [+-])(1[5-9]\d\d|2\d{{3}})(?:\.|,| m\.|\(?e?\)?ko)?[ /-]?"
    rf"({LETTER}{{3,15}}?)(?:r?en)?\.?[ /-]?"
    rf"(\d\d?)(?![\d:]|{_ORDINAL},? \d{{4}})"
)
_YEAR_DAY_NAME = re.compile(
    rf"(\d{{4}})(?:\.? (?:gada|ж\.|жылғы|წ\.|წლის)|,|(?<=^सन् ....)) (\d\d?)\.? ({LETTER}{{3,15}})"
)

_ROMAN = {
    name: frozenset({month})
    for month, name in enumerate("I II III IV V VI VII VIII IX X XI XII".split(), 1)  # noqa: SIM905
}
_INVISIBLE = re.compile("[\0\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]")
_BEYOND_LATIN = re.compile("[^\0-\x7fÀ-ı]")
_DASH = re.compile("[\u2010-\u2015\u2212]")
_OTHER_DIGIT = re.compile(r"[^\D0-9]")
_YEAR_AFTER_TIME = re.compile(
    r"(?<=[A-Za-z.] )(\d\d?),?( (?:at )?\d\d?:\d\d(?::\d\d)?"
    r"(?: ?[A-Za-z]{2,5})?(?: ?[+-][\d:]{4,5})?)(?:,? |,)(\d{4})\b"
)
# What stands in an element of its own runs into the date: `onDecember 14, 202311:30 AM`.
_GLUED = re.compile(
    r"(?<=\D[12]\d{3})(?=\d\d?(?::\d\d|(?:\.? [^\W\d]{3,}\.? |[./]\d\d?[./])\d{4}))"
    r"|(?<=\d{4}[-/.]\d\d[-/.]\d\d)(?=\d\d?:\d\d)"
    r"|(?<=\d\d:\d\d)(?<!:\d\d:\d\d)(?=\d\d?[ ./]|\d{4}[-/年])"
    r"|(?<=[a-z]{2})(?=[A-Z][a-z]{2,8}\.? \d\d?(?:st|nd|rd|th)?, \d{4})"
)
_MAY_BE_GLUED = re.compile(r"[0-9A-Z](?:(?<=[a-z][A-Z])|[0-9]{2}(?:[0-9]{2}|:|(?<=:...)))")
_MAY_END_IN_YEAR = re.compile(r":\d\d.{0,20}[ ,]\d{4}")


def normalize(text: str) -> str:
    """The text as the readers of dates expect it."""
    return separate_parts(plain_characters(text))


def plain_characters(text: str) -> str:
    """The text with ASCII digits, hyphens and single spaces, and without eras."""
    if "\0" in text or (not text.isascii() and _BEYOND_LATIN.search(text)):
        text = _DASH.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)))
        text = without_eras(_OTHER_DIGIT.sub(lambda digit: str(int(digit[0])), text))
    return " ".join(text.split())


def separate_parts(text: str) -> str:
    """The text with a space around each date, and with a time that was inside one after it."""
    if _MAY_BE_GLUED.search(text):
        text = _GLUED.sub(" ", text)
    return _YEAR_AFTER_TIME.sub(r"\1 \3\2", text) if _MAY_END_IN_YEAR.search(text) else text


def find_mentions(text: str, locale: LocaleHint = None) -> Iterator[Mention]:
    """Each day that a normalized text states in full, from left to right."""
    position = 0
    while number := _START.search(text, position):
        position = number.end()
        for pattern, read in _SHAPES.get(len(number[0]), ()):
            match = pattern.match(text, number.start())
            if match and (mention := read(match, locale)):
                yield mention
                position = mention.end
                break


def _year_first(match: re.Match[str], locale: LocaleHint) -> Mention:
    return Mention(*match.span(), (DateParts("YMD", match[1], int(match[3]), int(match[4])),))


def _compact(match: re.Match[str], locale: LocaleHint) -> Mention:
    return Mention(*match.span(), (DateParts("YMD", match[1], int(match[2]), int(match[3])),))


def _year_last(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    first, _, second, last = match.groups()
    if len(last) == 2 and match[0].count(" ") == 1 and ". " in match[0]:
        return None  # A sentence ends, and the next starts with a number: `iPhone 13. 3.84 V`.
    start = match.start()
    era = len(last) == 2 and _ERA_LETTER.search(match.string, max(start - 2, 0), start)
    if era and language_and_territory(locale)[0] == "ja":
        year = str(ERAS[era[1]] + int(first))
        return Mention(*match.span(), (DateParts("YMD", year, int(second), int(last)),))
    readings = [
        DateParts("DMY", last, int(second), int(first)),
        DateParts("MDY", last, int(first), int(second)),
    ]
    if len(first) == len(last) == 2:
        readings.append(DateParts("YMD", first, int(second), int(last)))
    return Mention(*match.span(), tuple(readings))


def _signed(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    year, month, day = match[1], *match.groups()[-2:]
    if len(year) == 3 and language_and_territory(locale)[1] == "TW":
        year = str(ERAS["民國"] + int(year))
    if len(year) % 2:
        return None
    return Mention(*match.span(), (DateParts("YMD", year, int(month), int(day)),))


def _vietnamese(match: re.Match[str], locale: LocaleHint) -> Mention:
    return Mention(*match.span(), (DateParts("DMY", match[3], int(match[2]), int(match[1])),))


def _day_name_year(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    day, name, year = match.groups()
    if _is_span_of_days(match[0], year):
        return None
    return _named(match.span(), "DMY", year, name, day, locale)


def _name_day_year(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    name = _NAME_BEFORE.search(match.string, max(match.start() - 22, 0), match.start())
    if not name or _is_span_of_days(name[0] + match[0], match[2]):
        return None
    return _named((name.start(), match.end()), "MDY", match[2], name[1], match[1], locale)


def _is_span_of_days(written: str, year: str) -> bool:
    """`June 11-14` and `23-Apr 14` end in a day. Before a short year, both gaps are alike."""
    return len(year) == 2 and " " in written and written.count("-") + written.count("/") == 1


def _year_name_day(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    year, name, day = match.groups()
    return _named(match.span(), "YMD", year, name, day, locale)


def _year_day_name(match: re.Match[str], locale: LocaleHint) -> Mention | None:
    year, day, name = match.groups()
    return _named(match.span(), "YDM", year, name, day, locale)


def _named(
    span: tuple[int, int], order: str, year: str, name: str, day: str, locale: LocaleHint
) -> Mention | None:
    months = _ROMAN.get(name) or (len(name) > 1 and months_named(name, locale))
    if not months:
        return None
    return Mention(*span, tuple(DateParts(order, year, m, int(day)) for m in months), name)


_Shape = tuple[re.Pattern[str], Callable[[re.Match[str], LocaleHint], Mention | None]]
_FROM_DAY: tuple[_Shape, ...] = (
    (_YEAR_LAST, _year_last),
    (_DAY_YEAR, _name_day_year),
    (_DAY_NAME_YEAR, _day_name_year),
    (_SIGNED, _signed),
    (_VIETNAMESE, _vietnamese),
)
# The shapes that a date can have, by the length of its first number.
_SHAPES: dict[int, tuple[_Shape, ...]] = {
    1: _FROM_DAY,
    2: _FROM_DAY,
    3: ((_SIGNED, _signed), (_TAIWANESE, _signed)),
    4: (
        (_YEAR_FIRST, _year_first),
        (_SIGNED, _signed),
        (_YEAR_NAME_DAY, _year_name_day),
        (_YEAR_DAY_NAME, _year_day_name),
    ),
    8: ((_COMPACT, _compact),),
}
