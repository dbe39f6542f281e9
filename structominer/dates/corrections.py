"""Lets the candidates of a page correct each other."""

from __future__ import annotations

from datetime import timedelta
from itertools import pairwise

from structominer.dates.evidence import Candidate
from structominer.dates.local_days import days_around
from structominer.dates.orders import Orders, may_be_month_first
from structominer.dates.scoring import is_sure_update
from structominer.dates.weights import ENOUGH, ENOUGH_FOR_UPDATE

_LONGEST_DELAY = timedelta(days=365)


def cross_check(candidates: list[Candidate], orders: Orders) -> None:
    if len({candidate.day for candidate in candidates}) < 2:
        return
    orders.follow_other_dates(candidates)
    _move_to_local_days(candidates)
    _doubt_days_after_update(candidates)
    _doubt_republication(candidates)
    _doubt_days_in_story(candidates)
    _doubt_contradicted_stamps(candidates)


def _doubt_republication(candidates: list[Candidate]) -> None:
    """A post keeps its address when it is dated anew. A print issue's day is never so far off."""
    first = next(
        (c for c in candidates if c.kind == "url" and c.reading.text.count("/") == 3), None
    )
    if first:
        for candidate in candidates:
            if candidate.label != "updated" and candidate.day - first.day > _LONGEST_DELAY:
                candidate.note("long after the day in the address")


def _doubt_days_in_story(candidates: list[Candidate]) -> None:
    """Where a theme dates the post, a date in the story is a book's, an event's or a photo's."""
    told = [c for c in candidates if "in the story" in c.reasons and c.label != "updated"]
    if told and (bylines := {c.day for c in candidates if _is_byline(c)}):
        for candidate in told:
            if candidate.day not in bylines:
                candidate.note("outside the post's own byline")


def _is_byline(candidate: Candidate) -> bool:
    if candidate.kind != "markup" or is_sure_update(candidate) or candidate.weight < ENOUGH:
        return False
    is_attached = candidate.label or "in the headline's block" in candidate.reasons
    return set(candidate.doubts) <= ({"far below the headline"} if is_attached else set())


def _doubt_contradicted_stamps(candidates: list[Candidate]) -> None:
    """Themes leave a sample stamp in place, or write one in the wrong order."""
    for stamp, shown in pairwise(candidates):
        if stamp.origin is shown.origin and stamp.reasons[0] == "stamp in an attribute":
            is_plain = shown.reasons[0] != stamp.reasons[0] and not may_be_month_first(shown)
            if is_plain and stamp.label == shown.label and abs((stamp.day - shown.day).days) > 1:
                stamp.note("contradicted by its text")


def _doubt_days_after_update(candidates: list[Candidate]) -> None:
    updates = [c.day for c in candidates if is_sure_update(c) and c.weight >= ENOUGH_FOR_UPDATE]
    if updates:
        last = max(updates)
        for candidate in candidates:
            is_unmarked = candidate.kind == "text" and not candidate.label
            if is_unmarked and 1 < (candidate.day - last).days < 365:
                candidate.note("later than the last update")


def _move_to_local_days(candidates: list[Candidate]) -> None:
    """Let each stamp in UTC give way to a credible local day that it could fall on."""
    stamps = [c for c in candidates if c.is_utc and c.weight > 0]
    if not stamps:
        return
    local = [c for c in candidates if not c.is_utc and c.weight >= ENOUGH]
    for stamp in stamps:
        moment = stamp.reading.moment
        assert moment is not None
        days = days_around(moment)
        witnesses = [c for c in local if c.day in days and _same_event(stamp, c)]
        if witnesses:
            stamp.move_to(max(witnesses, key=lambda c: (c.weight, c.day == stamp.day)).day)


def _same_event(stamp: Candidate, other: Candidate) -> bool:
    if other.label and stamp.label and other.label != stamp.label:
        return False
    if other.day == stamp.day:
        return True
    ours, theirs = stamp.reading.moment, other.moment()
    if ours is None or theirs is None:
        return True
    if theirs.tzinfo:
        return abs(ours - theirs) < timedelta(minutes=2)
    minutes = (theirs - ours.replace(tzinfo=None, second=0)).total_seconds() // 60
    return minutes % 15 == 0 and -600 <= minutes <= 840
