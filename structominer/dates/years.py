"""The year of a date that states only its day and month."""

from __future__ import annotations

import re
from datetime import date
from functools import cached_property

from lxml import etree

from structominer.dates.reading import read_line
from structominer.values.date_mentions import LETTER, normalize
from structominer.values.text import Element

_DAY_AND_MONTH = re.compile(
    rf"(?<![\d.])\d\d?\.\d\d?\.(?!\d)|\b\d\d?\.? {LETTER}{{3,}}\b"
    rf"|\b{LETTER}{{3,}}\.? \d\d?(?:st|nd|rd|th)?\b|(?<!\d)\d\d?[月월] ?\d\d?[日일]"
)
_STAMP = re.compile(r"(20(?<!\d20)\d\d)([-/]?)([01]\d)\2([0-3]\d)(?!\d)")
_LEAP_YEAR = 2000


class Years:
    """Completes a date from the month in the page's address, or a stamp of that very day."""

    def __init__(self, root: Element, month_in_address: tuple[int, int] | None) -> None:
        self._root, self._month = root, month_in_address

    def complete(self, text: str) -> str | None:
        """The text, if it has a full date or the page tells which year to put in."""
        if any(read_line(normalize(text), None)):
            return text
        for found in _DAY_AND_MONTH.finditer(text):
            for _, (day, *others) in read_line(normalize(_in_year(found[0], _LEAP_YEAR)), None):
                if not others and (year := self._year_of(day)):
                    return text[: found.start()] + _in_year(found[0], year) + text[found.end() :]
        return None

    def _year_of(self, day: date) -> int | None:
        if self._month:
            return self._month[0] if self._month[1] == day.month else None
        years = {year for year, *same in self._stamps if same == [day.month, day.day]}
        return years.pop() if len(years) == 1 else None

    @cached_property
    def _stamps(self) -> set[tuple[int, int, int]]:
        return days_in_markup(self._root)


def days_in_markup(root: Element) -> set[tuple[int, int, int]]:
    """Each year, month and day that is written year first: in a script, an id or an address."""
    found = _STAMP.findall(etree.tostring(root, encoding="unicode"))
    return {(int(year), int(month), int(day)) for year, _, month, day in found}


def _in_year(day_and_month: str, year: int) -> str:
    is_year_first = day_and_month.endswith(("日", "일"))
    return f"{year}年{day_and_month}" if is_year_first else f"{day_and_month} {year}"
