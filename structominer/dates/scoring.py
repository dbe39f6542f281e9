"""Weighs the candidates against each other."""

from __future__ import annotations

from collections.abc import Iterator
from datetime import date
from operator import attrgetter
from typing import NamedTuple

from structominer.dates.evidence import Candidate
from structominer.dates.weights import (
    AGREEMENT,
    DECISIVE,
    DOUBTFUL_UPDATE,
    ENOUGH,
    ENOUGH_AT_LAST,
    ENOUGH_FOR_UPDATE,
    PLAIN_UPDATE,
    UPDATE_AS_PUBLICATION,
)


class Verdict(NamedTuple):
    day: date
    score: float
    lead: float
    """How far the score is ahead of the next day's."""
    witnesses: list[Candidate]
    is_update: bool
    """Whether the page calls the day an update, and nothing else."""


def best_day(candidates: list[Candidate], for_update: bool) -> Verdict | None:
    """A day scores its best weight, plus a share of the best of each other kind that agrees."""
    weighed = _as_updates(candidates) if for_update else _as_publications(candidates)
    best: dict[date, dict[str, float]] = {}
    for day, kind, weight in weighed:
        if weight > 0 and weight > (kinds := best.setdefault(day, {})).get(kind, 0):
            kinds[kind] = weight
    if not best:
        return None
    # Of equals, a publication is the earliest and an update the latest.
    order = 1 if for_update else -1
    ranking = [(_score(kinds), order * day.toordinal(), day) for day, kinds in best.items()]
    ranking.sort()
    score, _, day = ranking.pop()
    witnesses = [c for c in candidates if c.day == day and c.weight > 0]
    lead = score - ranking[-1][0] if ranking else score
    return Verdict(day, score, lead, witnesses, for_update or _is_only_update(witnesses))


def _score(kinds: dict[str, float]) -> float:
    weights = kinds.values()
    return (1 - AGREEMENT) * max(weights) + AGREEMENT * sum(weights)


def _is_only_update(witnesses: list[Candidate]) -> bool:
    for witness in witnesses:
        if witness.weight >= ENOUGH_AT_LAST and not is_sure_update(witness):
            return False
    return any(map(is_sure_update, witnesses))


def latest_update(candidates: list[Candidate]) -> Verdict | None:
    """The best update that follows the publication, or a later one that is just as plain."""
    first = best_day([c for c in candidates if c.label == "published"], for_update=False)
    if first and first.score >= DECISIVE:
        candidates = [c for c in candidates if c.day >= first.day]
    best = best_day(candidates, for_update=True)
    if best is None or best.score < ENOUGH_FOR_UPDATE:
        return None
    later = [c for c in candidates if c.day > best.day and c.weight >= PLAIN_UPDATE]
    plain = [c for c in later if is_sure_update(c) and not c.is_utc and len(c.reading.days) == 1]
    return best_day([max(plain, key=attrgetter("day"))], for_update=True) if plain else best


def is_sure_update(candidate: Candidate) -> bool:
    """Whether more than a class calls the date an update."""
    if candidate.label != "updated":
        return False
    return "labelled by class" not in candidate.reasons or "labelled in words" in candidate.reasons


def _as_updates(candidates: list[Candidate]) -> Iterator[tuple[date, str, float]]:
    return ((c.day, c.kind, c.weight) for c in candidates if c.label == "updated")


def _as_publications(candidates: list[Candidate]) -> Iterator[tuple[date, str, float]]:
    stated = {c.day for c in candidates if c.label == "published" and c.weight >= ENOUGH}
    for candidate in candidates:
        day, weight = candidate.day, candidate.weight
        if candidate.label != "updated":
            yield day, candidate.kind, weight
        elif not is_sure_update(candidate):
            yield day, candidate.kind, min(weight + DOUBTFUL_UPDATE, DECISIVE - 1)
        elif (day in stated or not stated) and "server stamp" not in candidate.reasons:
            # However often an update is repeated, it says no more of the publication.
            yield day, "update", min(weight, ENOUGH + UPDATE_AS_PUBLICATION * weight)
