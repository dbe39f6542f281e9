"""Adds the features that come from comparing a page's candidates with each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from typing import TypeAlias

from structominer.dates import evidence
from structominer.dates.evidence import DateCandidate
from structominer.dates.local_day import possible_days
from structominer.dates.reading import numeric_order

_Note: TypeAlias = tuple[DateCandidate, str]

_NO_BYLINE = frozenset(
    {evidence.IN_PARAGRAPH, evidence.INSIDE_SENTENCE, evidence.AFTER_CLAUSE, evidence.OTHER_LABEL}
    | {evidence.UNKNOWN_LABEL, evidence.NO_PURPOSE}
)


def compare(candidates: list[DateCandidate], month: tuple[int, int] | None) -> None:
    """Set each candidate's features: its own, and those from the others and the address's month."""
    for candidate in candidates:
        candidate.features = candidate.own_features.copy()
    publications = [c for c in candidates if evidence.UPDATE not in c.features]
    notes = [*_agreement(publications), *_chronology(publications, month)]
    notes += _orders(candidates, month)
    if in_body := [c for c in candidates if not isinstance(c.origin, str)]:
        notes += [*_bylines(in_body), *_lists(in_body), *_contradicted_stamps(in_body)]
    for candidate, feature in notes:
        candidate.features.append(feature)


def _agreement(candidates: list[DateCandidate]) -> Iterator[_Note]:
    origins: dict[tuple[date, bool], set[object]] = defaultdict(set)
    for candidate in candidates:
        if candidate.day != candidate.written.swapped:
            for day in possible_days(candidate):
                origins[day, candidate.kind == "metadata"].add(candidate.origin)
    for candidate in candidates:
        for is_stated, other_source in ((True, "the metadata"), (False, "another date")):
            others = origins.get((candidate.day, is_stated))
            if others and (len(others) > 1 or candidate.origin not in others):
                yield candidate, f"agrees with {other_source}"


def _chronology(candidates: list[DateCandidate], month: tuple[int, int] | None) -> Iterator[_Note]:
    stated = [c for c in candidates if c.label == "published" and c.kind == "metadata"]
    first = min((c.day for c in stated if evidence.CREATION not in c.features), default=date.max)
    for candidate in stated:
        if (candidate.day - first).days > 1:
            yield candidate, "published again"
    addressed = next((c.day for c in candidates if evidence.DAY_IN_ADDRESS in c.features), date.max)
    for candidate in candidates:
        day = candidate.day
        if month and candidate.kind != "address":
            side = "in" if (day.year, day.month) == month else "outside"
            yield candidate, f"{side} the address's month"
        # A re-dated post keeps its URL. A URL with a print issue's date is never a year off.
        if (day - addressed).days > 365:
            yield candidate, "long after the day in the address"


def _bylines(candidates: list[DateCandidate]) -> Iterator[_Note]:
    """The candidates come nearest first."""
    own = [
        c
        for c in candidates
        if evidence.OWN_PART in c.features and _NO_BYLINE.isdisjoint(c.features)
    ]
    shown_first = sorted(own, key=lambda c: evidence.HIDDEN in c.features)
    nearest = next((c.origin for c in shown_first if c.label != "updated"), None)
    of_the_site = {
        c.day
        for c in own
        if evidence.IN_STORY not in c.features and evidence.UPDATE not in c.features
        if evidence.IN_BYLINE in c.features and evidence.FOR_DATES in c.features
    }
    for candidate in own:
        if candidate.origin is nearest and candidate.label != "updated":
            yield candidate, "nearest to the headline"
        # If the byline has a date, another in the story is that of a book, an event or a photo.
        if (
            of_the_site
            and evidence.IN_STORY in candidate.features
            and candidate.day not in of_the_site
        ):
            yield candidate, "contradicted by the byline"


def _lists(candidates: list[DateCandidate]) -> Iterator[_Note]:
    listed = [
        c for c in candidates if evidence.IN_LIST in c.features and c.day != c.written.swapped
    ]
    if entries := [c for c in listed if evidence.INDEX_ENTRY in c.features]:
        yield max(entries, key=lambda entry: entry.day), "the newest entry"
    # Posts in a forum follow the headline directly and, unlike news, run from the oldest.
    posts = [c for c in listed[:6] if c.kind == listed[0].kind][:3]
    is_ascending = [post.day for post in posts] == sorted(post.day for post in posts)
    if len(posts) == 3 and is_ascending:
        if {evidence.BEFORE_STORY, evidence.NEXT_TO_HEADLINE}.intersection(posts[0].features):
            yield posts[0], "opens a thread"
        elif evidence.WITH_TIME in posts[0].features:
            yield posts[0], "first of a list by time"


def _contradicted_stamps(candidates: list[DateCandidate]) -> Iterator[_Note]:
    """Stamps that differ from their element's text: a theme's sample, or day and month swapped."""
    shown: dict[object, list[date]] = defaultdict(list)
    for candidate in candidates:
        if candidate.kind == "text":
            shown[candidate.origin].append(candidate.day)
    for candidate in candidates:
        days = shown.get(candidate.origin) if candidate.kind == "attribute" else None
        if days and all(abs((candidate.day - day).days) > 1 for day in days):
            yield candidate, "contradicted by its text"


def _orders(candidates: list[DateCandidate], month: tuple[int, int] | None) -> Iterator[_Note]:
    """The evidence against each way to read an ambiguous date such as 05/08/2021."""
    doubtful = [c for c in candidates if c.written.swapped or len(c.written.days) > 1]
    if not doubtful:
        return
    plain = [c for c in candidates if not c.written.swapped and len(c.written.days) == 1]
    stamped = {c.day for c in plain if c.kind != "text"}
    # A date inside a sentence is the author's, and says nothing about the site's order.
    of_the_site = (
        c for c in plain if c.day.day > 12 and evidence.INSIDE_SENTENCE not in c.features
    )
    orders = {numeric_order(c.written.text, c.day) for c in of_the_site}
    for candidate in doubtful:
        day = candidate.day
        if day.day > 12 or not (order := numeric_order(candidate.written.text, day)):
            continue
        other = date(day.year, day.day, day.month)
        if day not in stamped and (other in stamped or (other.year, other.month) == month):
            yield candidate, "in the other order it fits a stamp or the address"
        elif order not in orders and (order[0], not order[1]) in orders:
            yield candidate, "against the order of the page's other dates"
