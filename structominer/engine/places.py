"""Finds the match behind a place again, by running the sources alone."""

from __future__ import annotations

from collections.abc import Sequence

from structominer.engine.matching import finds, first_match, item_matches
from structominer.engine.run import UNTRACED, Place, Run, unrecorded
from structominer.fields.collections import Collection
from structominer.fields.definition import MISSING
from structominer.sources.matches import Match


def match_at(place: Place, run: Run) -> Match | None:
    """What the field at a place reads, in the full tree."""
    scope = _scope_at(place, run)
    return None if scope is None else first_match(place[1], scope, run.page.full)


def position_at(place: Place, run: Run) -> int | None:
    """The position of the match that an item was made from. `None` if the place is no item."""
    parent, item, _, position = place
    if parent is None or position is None or position >= UNTRACED:
        return position
    page = run.page.full
    known: dict[Place, list[int]] = page.cache("kept positions")
    if parent not in known:
        keeps_all = item._default is not MISSING or isinstance(item, Collection)
        matches = enumerate(_matches_at(parent, run))
        known[parent] = [at for at, match in matches if keeps_all or finds(item, match, page)]
    index = unrecorded(position)
    return known[parent][index] if index < len(known[parent]) else UNTRACED


def _scope_at(place: Place, run: Run) -> Match | None:
    parent, position = place[0], position_at(place, run)
    if parent is None:
        return run.page.full.root if run.scope is None else run.scope
    if position is None:
        return match_at(parent, run)
    return None if position == UNTRACED else _matches_at(parent, run)[position]


def _matches_at(place: Place, run: Run) -> Sequence[Match]:
    page, field = run.page.full, place[1]
    known: dict[Place, Sequence[Match]] = page.cache("item matches")
    if place not in known:
        scope = _scope_at(place, run)
        assert isinstance(field, Collection)
        known[place] = () if scope is None else item_matches(field, scope, page)
    return known[place]
