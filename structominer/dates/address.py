"""Collects the day or month in a page's address."""

from __future__ import annotations

import re
from datetime import date
from functools import cache

from structominer.dates.evidence import Candidate, Reading, candidates_for

_YEAR = r"(?P<year>199\d|20\d\d)"
_FOLDERS = (
    rf"/{_YEAR}/(?P<month>\d\d?|[a-z]{{3,9}})/(?P<day>\d\d?)(?=/|$|\.html?)",
    rf"[/_-]{_YEAR}(?P<mark>[-_.])(?P<month>\d\d)(?P=mark)(?P<day>\d\d)(?![\da-z])",
    rf"/{_YEAR}[/-]?(?P<month>\d\d)/?(?P<day>\d\d)(?=/|$|[_.-][a-z])",
    rf"(?:[_-]|/t){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=(?:_\d+)?\.s?html?$)",
    rf"[/-](?P<day>\d\d)(?P<mark>[-/.])(?P<month>\d\d)(?P=mark){_YEAR}(?=/|-\d+[._])",
)
# A day in the page's name may be that of the event which it announces.
_NAMES = (
    rf"(?<![\da-f]{{2}})[/_a-z-]{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=[_-]|[a-z]{{4}})",
    rf"/{_YEAR}-(?P<month>\d\d?)-(?P<day>\d\d?)(?=[/_-])",
    rf"/(?P<day>\d\d?)-(?P<month>\d\d)-{_YEAR}(?=[_-])",
)
_DAYS = {"day in the address": _FOLDERS, "day in the page's name": _NAMES}
_MONTH = rf"/{_YEAR}/(?P<month>0[1-9]|1[0-2])/"


def from_address(url: str) -> list[Candidate]:
    if "20" not in url and "199" not in url:
        return []
    path = url.partition("?")[0].partition("#")[0].lower()
    for reason, pattern in _patterns():
        if (found := pattern.search(path)) and (day := _day(*found.group("year", "month", "day"))):
            return candidates_for(Reading((day,), found[0]), "url", None, "the address", reason)
    return []


def month_in_address(url: str) -> tuple[int, int] | None:
    """The year and month of an address such as /2021/03/title."""
    found = re.search(_MONTH, url.partition("?")[0])
    return (int(found["year"]), int(found["month"])) if found else None


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(reason, re.compile(one)) for reason, patterns in _DAYS.items() for one in patterns]


def _day(year: str, month: str, day: str) -> date | None:
    if not month.isdigit():
        from structominer.values.calendar_names import ENGLISH

        month = str(min(ENGLISH["months"].get(month, {0})))
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None
