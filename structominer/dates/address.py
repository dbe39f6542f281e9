"""Collects the day or month in a page's address."""

from __future__ import annotations

import re
from datetime import date

from structominer.dates.evidence import Candidate, Reading, candidates_for
from structominer.values.calendar_names import ENGLISH

_YEAR = r"(?P<year>199\d|20\d\d)"
_DAYS = [
    re.compile(pattern)
    for pattern in (
        rf"/{_YEAR}/(?P<month>\d\d?|[a-z]{{3,9}})/(?P<day>\d\d?)(?=/|$|\.html?)",
        rf"[/_-]{_YEAR}(?P<mark>[-_.])(?P<month>\d\d)(?P=mark)(?P<day>\d\d)(?![\da-z])",
        rf"/{_YEAR}[/-]?(?P<month>\d\d)/?(?P<day>\d\d)(?=/|$|[_.-][a-z])",
        rf"(?:[_-]|/t){_YEAR}(?P<month>\d\d)(?P<day>\d\d)(?=(?:_\d+)?\.s?html?$)",
        rf"[/-](?P<day>\d\d)(?P<mark>[-/])(?P<month>\d\d)(?P=mark){_YEAR}(?=/|-\d+[._])",
    )
]
_MONTH = re.compile(rf"/{_YEAR}/(?P<month>0[1-9]|1[0-2])/")


def from_address(url: str) -> list[Candidate]:
    path = url.partition("?")[0].partition("#")[0].lower()
    for pattern in _DAYS:
        if found := pattern.search(path):
            name = found["month"]
            month = int(name) if name.isdigit() else min(ENGLISH["months"].get(name, {0}))
            try:
                day = date(int(found["year"]), month, int(found["day"]))
            except ValueError:
                continue
            reading = Reading((day,), found[0])
            return candidates_for(reading, "url", None, "the address", "day in the address")
    return []


def month_in_address(url: str) -> tuple[int, int] | None:
    """The year and month of an address such as /2021/03/title."""
    found = _MONTH.search(url.partition("?")[0])
    return (int(found["year"]), int(found["month"])) if found else None
