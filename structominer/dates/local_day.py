"""Finds the publisher's local day for a moment that the page states in UTC."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from structominer.dates.evidence import DateCandidate
from structominer.dates.metadata import Metadata
from structominer.dates.reading import DateReader

_EUROPEAN = "de it nl pl cs sk hu sv da no nb fi ro bg el hr sl sr bs sq uk tr ca et lv lt"
_ASIAN = "ja ko zh id th vi hi bn fa ar he"
_SAME_DAY_HOURS = {
    **dict.fromkeys(_EUROPEAN.split(), range(6, 21)),
    **dict.fromkeys(_ASIAN.split(), range(6, 15)),
    **dict.fromkeys(("es", "fr", "pt"), range(8, 20)),
}
"""The hours in UTC at which it is the same day wherever a language is published."""
_LIKELY_HOURS = range(8, 21)
"""The same for Europe and America, which are assumed if the page has no other hint."""
_SAME_DAY_ANYWHERE = range(8, 11)
_EAST = frozenset("au nz in sg ph my pk bd lk hk cn tw jp kr th vn id ae".split())  # noqa: SIM905
_OFFSETS = [timedelta(hours=hours) for hours in (-10, 0, 13)]


def possible_days(candidate: DateCandidate) -> set[date]:
    """The candidate's day or, for a stamp in UTC, the days that it then is somewhere on earth."""
    moment = candidate.utc_moment
    return {(moment + offset).date() for offset in _OFFSETS} if moment else {candidate.day}


def may_be_another_day(stamp: DateCandidate, metadata: Metadata) -> bool:
    """Whether the publisher's day may well differ from that of a stamp, by the page's metadata."""
    moment = stamp.utc_moment
    if not moment:
        return False
    language, _, territory = (metadata.reader.locale or "").lower().replace("_", "-").partition("-")
    is_in_east = territory in _EAST or metadata.country in _EAST
    hours = _SAME_DAY_HOURS.get(language, _SAME_DAY_ANYWHERE if is_in_east else _LIKELY_HOURS)
    if moment.hour in hours:
        return False
    return not any(
        local.date() == stamp.day and _is_local_time(local, moment)
        for local in metadata.local_times()
    )


def local_day(
    stamp: DateCandidate, others: Iterable[DateCandidate], reader: DateReader
) -> date | None:
    """The day of the first other candidate that may be a stamp's moment in local time."""
    if moment := stamp.utc_moment:
        days = possible_days(stamp)
        for other in others:
            if other.utc_moment or other.day not in days:
                continue
            is_confirmed = other.kind == "text" and other.day == stamp.day
            if is_confirmed or _is_local_time(reader.moment_of(other), moment):
                return other.day
    return None


def _is_local_time(local: datetime | None, in_utc: datetime) -> bool:
    if local is None:
        return True
    if local.tzinfo:
        return abs(local - in_utc) < timedelta(minutes=2)
    offset = (local - in_utc.replace(tzinfo=None, second=0, microsecond=0)) // timedelta(minutes=1)
    # With an offset of 0 it is the UTC time without its zone, which says nothing.
    return offset != 0 and offset % 15 == 0 and -10 * 60 <= offset <= 14 * 60
