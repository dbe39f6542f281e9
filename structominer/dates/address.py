"""The day or month in a page's address."""

from __future__ import annotations

import re
from datetime import date
from functools import cache

from structominer.dates.evidence import DAY_IN_ADDRESS, DateCandidate, WrittenDate, candidates_for

_YEAR = r"(?P<year>199\d|20\d\d)"
_PATTERNS = {
    DAY_IN_ADDRESS: (
        rf"/{_YEAR}/(?P<month>\d\d?|[a-z]{{3,9}})/(?P<day>\d\d?)(?=/|$|\.html?)",
        rf"[/_-]{_YEAR}(?P<mark>[-_.])(?P<month>\d\d)(?P=mark)(?P<day>\d\d)(?![\da-z]|-\d)",
        rf"/{_YEAR}[/-]?(?P<month>\d\d)/?(?P<day>\d\d)(?=/|$|[_.-][a-z])",
        rf"(?:[_-]|/t){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=(?:_\d+)?\.s?html?$)",
        rf"[/-](?P<day>\d\d)(?P<mark>[-/.])(?P<month>\d\d)(?P=mark){_YEAR}(?=/|-\d+[._])",
    ),
    # This may also be the day of an event that the page announces.
    "day in the page's name": (
        rf"(?<![\da-f]{{2}})[/_a-z-]{_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=[_-]|[a-z]{{4}})",
        rf"/{_YEAR}-(?P<month>\d\d?)-(?P<day>\d\d?)(?=[/_-])",
        rf"/(?P<day>\d\d?)-(?P<month>\d\d)-{_YEAR}(?=[_-])",
    ),
}
_MONTH = re.compile(rf"/{_YEAR}/(?P<month>0[1-9]|1[0-2])/")


def from_addresses(urls: list[str]) -> list[DateCandidate]:
    """The day in the first of a page's addresses that has one."""
    paths = (url.partition("?")[0].partition("#")[0].lower() for url in dict.fromkeys(urls))
    for path in (path for path in paths if "20" in path or "199" in path):
        for feature, pattern in _patterns():
            found = pattern.search(path)
            if found and (day := _day(*found.group("year", "month", "day"))):
                written = WrittenDate(found[0], (day,))
                return candidates_for(written, "address", None, "the address", [feature])
    return []


def month_in_address(url: str) -> tuple[int, int] | None:
    """The year and month of an address such as /2021/03/title."""
    found = _MONTH.search(url.partition("?")[0])
    return (int(found["year"]), int(found["month"])) if found else None


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [(feature, re.compile(one)) for feature, group in _PATTERNS.items() for one in group]


def _day(year: str, month: str, day: str) -> date | None:
    if not month.isdigit():
        from structominer.values.calendar_names import ENGLISH

        month = str(min(ENGLISH["months"].get(month, {0})))
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None
