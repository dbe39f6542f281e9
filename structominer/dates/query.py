"""What a caller asks the finder."""

from __future__ import annotations

from datetime import date, datetime, timedelta
from typing import NamedTuple

from structominer.dates.evidence import DateCandidate
from structominer.dates.reading import DateReader

_FIRST_WEB_DAY = date(1995, 1, 1)
_FIRST_ARCHIVE_YEAR = 1800
_ONE_DAY = timedelta(days=1)
# What an empty field becomes in a database, in any time zone.
_PLACEHOLDERS = frozenset(
    {date(1899, 12, 30), date(1899, 12, 31), date(1900, 1, 1), date(1969, 12, 31), date(1970, 1, 1)}
)


class DateQuery(NamedTuple):
    is_extensive: bool = True
    defers_url: bool = False
    earliest: date | None = None
    latest: date | None = None
    locale: str | None = None

    def accepts(self, candidate: DateCandidate, reader: DateReader) -> bool:
        """Whether a candidate is within bounds. By default those are 1995 and tomorrow.

        An archive's metadata may state an earlier publication, and is believed.
        """
        day = candidate.day
        if _compare(candidate, self.latest or date.today() + _ONE_DAY, reader) > 0:
            return False
        if self.earliest:
            return _compare(candidate, self.earliest, reader) >= 0
        if day >= _FIRST_WEB_DAY:
            return True
        is_stated = candidate.label == "published" and candidate.kind == "metadata"
        return is_stated and day.year >= _FIRST_ARCHIVE_YEAR and day not in _PLACEHOLDERS


def _compare(candidate: DateCandidate, bound: date, reader: DateReader) -> int:
    """Below zero if the candidate is earlier than the bound: by the clock, if both have one."""
    pair: tuple[date, date] = (candidate.day, bound)
    if isinstance(bound, datetime):
        moment = reader.moment_of(candidate)
        if moment is None:
            pair = (candidate.day, bound.date())
        elif moment.tzinfo and bound.tzinfo:
            pair = (moment, bound)
        else:
            pair = (moment.replace(tzinfo=None), bound.replace(tzinfo=None))
    return (pair[0] > pair[1]) - (pair[0] < pair[1])
