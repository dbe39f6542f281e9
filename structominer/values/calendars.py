"""Years of other calendars. Those with the Gregorian months are converted, and the rest refused."""

from __future__ import annotations

import re

from structominer.errors import ConversionError
from structominer.values.dates import PLAIN_YEARS
from structominer.values.locales import LocaleHint, language_and_territory

_BUDDHIST, _HIJRI = "the Buddhist era", "the Persian or Islamic calendar"
_NEPALI = "the Nepali calendar"
_BUDDHIST_YEARS = range(2400, 2700)
_BUDDHIST_OFFSET = -543
# The year before each era's first. Babel has only the Gregorian calendar's data.
ERAS = {
    name: offset
    for offset, names in {
        2018: "令和 令 R",
        1988: "平成 平 H",
        1925: "昭和 昭 S",
        1911: "大正 民國 民国 民",
        1867: "明治",
    }.items()
    for name in names.split()
}
_ERA_YEAR = (
    r"(令和|平成|昭和|大正|明治|民[國国]|(?<![^\W\d])(?:[令平昭民]|[RHS](?=\d\d?年)))"
    r" ?(\d{1,3}|元)(?= ?年|[./-]\d\d?[./-]\d)"
)
# The years that are likely to be another calendar's, on any page and by language or territory.
_OTHER_YEARS = [
    (_BUDDHIST, _BUDDHIST_YEARS, ()),
    (_BUDDHIST, range(30, 100), ("th", "lo", "TH")),
    (_NEPALI, range(2040, 2200), ("ne", "NP")),
    (_NEPALI, range(40, 100), ("ne", "NP")),
    (_HIJRI, range(1200, 1500), ("fa", "ps", "ar")),
    (_HIJRI, range(100), ("fa", "ps")),
    (_HIJRI, range(30, 60), ("ar",)),
    ("a Japanese era", range(30, 65), ("ja",)),
    ("the Taiwanese era", range(40, 100), ("TW",)),
    ("the Korean era", range(4300, 4400), ()),
    ("the Hebrew calendar", range(5700, 5900), ()),
]
_EUROPEAN_LETTER = re.compile(r"[A-Za-z\u0370-\u052f]")
_THAI = re.compile("[ก-๛]")
_NAME_BEFORE = re.compile(
    r"(?:[वब]ि\.? ?सं\.?|संवत्?|주체|[农農][历曆]|음력|旧暦|(?<![\w.])(?:B\.S\.|A\.H\.)):? ?$"
)
_NAME_AFTER = re.compile(
    r" ?\(?((?:B\.?S|A\.?H|E\.C|B\.?C(?:\.?E)?|Saka)(?!\d| ?[^\W\d])"
    r"|(?:ه\.? ?[شق]|هـ?)(?!\w)|ዓ[./]ም|[वब]ि\.? ?सं|गते)"
)


def without_eras(text: str) -> str:
    """The text with Gregorian years for those of Japanese and Taiwanese eras: `平成30年`."""
    return re.sub(_ERA_YEAR, lambda era: str(ERAS[era[1]] + int(era[2].replace("元", "1"))), text)


def calendar_named(text: str, start: int, end: int) -> str:
    """The name of another calendar beside the date in `text[start:end]`, if there is one."""
    before = start and _NAME_BEFORE.search(text, max(start - 10, 0), start)
    after = _NAME_AFTER.match(text, end)
    name = before[0].strip() if before else after[1] if after else ""
    is_degree = name.startswith(("BS", "B.S")) and _EUROPEAN_LETTER.search(text, start, end)
    return "" if is_degree else name


def gregorian_years(digits: str, written: str, locale: LocaleHint) -> tuple[int, ...]:
    """The years that the digits can mean in the date `written`."""
    year = int(digits)
    if year in _BUDDHIST_YEARS and _language_of(written, locale) == "th":
        return (year + _BUDDHIST_OFFSET,)
    if len(digits) > 2:
        return (year,)
    if year < 40:
        return (2000 + year,)
    if _language_of(written, locale) == "th" and not re.search("[A-Za-z]", written):
        return (2500 + year + _BUDDHIST_OFFSET,)
    return (1900 + year, 2000 + year) if year < 70 else (1900 + year,)


def check_is_gregorian(digits: str, written: str, locale: LocaleHint) -> None:
    """Refuse a year that was not converted, and is likely to be of another calendar."""
    year = int(digits)
    if year in PLAIN_YEARS:
        return
    is_european = _EUROPEAN_LETTER.search(written)
    if 1300 <= year < 1500 and not is_european:
        raise _other_calendar(digits, _HIJRI)
    here = {_language_of(written, locale), language_and_territory(locale)[1]}
    for calendar, years, places in _OTHER_YEARS:
        if is_european and calendar in (_HIJRI, _NEPALI):
            continue  # Their months have other names than March or марта.
        if year in years and (not places or here.intersection(places)):
            raise _other_calendar(digits, calendar)


def check_numerals(text: str) -> None:
    """Refuse a Nepali year in its own digits, whatever the page says that its language is."""
    if "२" in text and (year := re.search(r"(?<!\d)२०[४-९]\d(?!\d)", text)):
        raise _other_calendar(year[0], _NEPALI)


def _language_of(written: str, locale: LocaleHint) -> str:
    return "th" if _THAI.search(written) else language_and_territory(locale)[0]


def _other_calendar(year: str, calendar: str) -> ConversionError:
    remedy = "set locale='th'" if int(year) in _BUDDHIST_YEARS else "convert it with pre="
    return ConversionError(
        f"{year} looks like a year of {calendar}", f"{remedy}, or set format= if it is Gregorian"
    )
