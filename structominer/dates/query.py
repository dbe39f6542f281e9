"""What a caller asks the finder."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from typing import NamedTuple, TypeAlias

from structominer.dates.evidence import Candidate

Bound: TypeAlias = date | None

_FIRST_WEB_DAY = date(1995, 1, 1)
_ONE_DAY = timedelta(days=1)
_FIRST_ARCHIVE_YEAR = 1800
# What an empty field becomes in a database, in any time zone.
_PLACEHOLDERS = frozenset(
    {date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1969, 12, 31), date(1970, 1, 1)}
)


class Query(NamedTuple):
    reads_text: bool = True
    defers_url: bool = False
    earliest: Bound = None
    latest: Bound = None
    locale: str | None = None

    def accepts(self, candidate: Candidate) -> bool:
        """Whether a candidate is within bounds. By default those are 1995 and tomorrow.

        An archive may state an earlier publication for programs, and is believed.
        """
        day = candidate.day
        if not self.reads_text and candidate.is_free_text:
            return False
        if _compare(candidate, self.latest) > 0 if self.latest else day > date.today() + _ONE_DAY:
            return False
        if self.earliest:
            return _compare(candidate, self.earliest) >= 0
        if day >= _FIRST_WEB_DAY:
            return True
        is_stated = candidate.label == "published" and candidate.kind in ("meta", "json-ld")
        return is_stated and day.year >= _FIRST_ARCHIVE_YEAR and day not in _PLACEHOLDERS


def _compare(candidate: Candidate, bound: date) -> int:
    """Below zero if the candidate is earlier than the bound: by the clock, if both have one."""
    pair: tuple[date, date] = (candidate.day, bound)
    if isinstance(bound, datetime):
        moment = candidate.moment()
        if moment is None:
            pair = (candidate.day, bound.date())
        elif moment.tzinfo and bound.tzinfo:
            pair = (moment, bound)
        else:
            pair = (moment.replace(tzinfo=None), bound.replace(tzinfo=None))
    return (pair[0] > pair[1]) - (pair[0] < pair[1])
