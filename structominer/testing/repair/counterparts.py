"""Finds, on the new page, the matches that a field had on the old ones."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from statistics import fmean
from typing import Any, NamedTuple

from structominer.fields.base import Field
from structominer.sources.base import Parent
from structominer.sources.matches import element_of
from structominer.testing.repair.likeness import likeness
from structominer.testing.repair.peers import peers_of
from structominer.testing.repair.spots import Layout, Spot, name_parts
from structominer.testing.repair.trials import (
    Scope,
    with_sources,
    matches_of,
    read,
    reader_of,
    takes_every_match,
)
from structominer.values.text import Element

_SAME_TEXT_ON_SAME_PAGE = 5.0
_ENOUGH_ON_A_PAGE = 6.0
_ENOUGH_IN_A_RECORD = 4.5
_LEAD_OVER_A_RIVAL = 0.8
_LEAD_OVER_A_WORKING_SOURCE = 3.0
_MOST_TRIED = 30
_MOST_OLD_SCOPES = 3
_MOST_SIBLINGS = 3


class Search:
    """One field in one new scope, given the old scopes where it worked.

    `is_same_page` says that the old page and the new one are about the same thing, so that most
    values will be the same.
    """

    def __init__(
        self, field: Field[Any], old: Sequence[Scope], new: Scope, *, is_same_page: bool
    ) -> None:
        self.field = field
        self.new = new
        self.is_same_page = is_same_page
        self.field_names = name_parts(field._name)
        found = ((scope, self._spots(scope)) for scope in old)
        examples = list(islice(((s, spots) for s, spots in found if spots), _MOST_OLD_SCOPES))
        self.old_lists = [spots for _, spots in examples]
        self.reaches_siblings = any(_is_outside(spots[0], scope) for scope, spots in examples)

    def _spots(self, scope: Scope) -> list[Spot]:
        return list(
            filter(None, map(scope.page.shared(Layout).spot, matches_of(self.field, scope)))
        )

    @cached_property
    def roots(self) -> list[Element]:
        """The scope's element and, if the old match lay beside its own, the next ones."""
        element = element_of(self.new.match)
        if element is None or not self.reaches_siblings:
            return [] if element is None else [element]
        signature = (element.tag, element.get("class"))
        following = islice(element.itersiblings("*"), _MOST_SIBLINGS)
        return [element, *takewhile(lambda e: (e.tag, e.get("class")) != signature, following)]

    def _likeness(self, spot: Spot) -> float:
        return fmean(likeness(spots[0], spot, self.field_names) for spots in self.old_lists)

    def _weight(self, spot: Spot) -> float:
        is_known = self.is_same_page and spot.text == self.old_lists[0][0].text
        return self._likeness(spot) + _SAME_TEXT_ON_SAME_PAGE * is_known

    @cached_property
    def _ranking(self) -> list[Ranked]:
        if not self.old_lists:
            return []
        spots = self.new.page.shared(Layout).spots(self.roots, self.old_lists[0][0])
        ranked = [Ranked(self._weight(spot), spot) for spot in spots]
        return sorted(ranked, key=lambda one: -one.weight)[:_MOST_TRIED]

    @cached_property
    def readable(self) -> list[Ranked]:
        """The likeliest spots, of those that the field can make a value from."""
        return [one for one in self._ranking if self.value_at(one.spot) is not None]

    def value_at(self, spot: Spot) -> Any:
        if (reader := reader_of(self.field)) is None:
            return spot.text
        value, errors = read(reader, spot.match, self.new)
        is_there = with_sources(reader, [Parent()])._finds(spot.match, self.new.page)
        return value if is_there and not errors else None

    @cached_property
    def counterpart(self) -> list[Spot]:
        """The match, or each item's match. Empty if no spot stands out from the rest."""
        is_page = self.new.match is self.new.page.root
        if not self.readable:
            return []
        weight, best = self.readable[0]
        if weight < (_ENOUGH_ON_A_PAGE if is_page else _ENOUGH_IN_A_RECORD):
            return []
        found = peers_of(best, self.old_lists) if takes_every_match(self.field) else [best]
        for other in self.readable[1:]:
            is_rival = not any(map(other.spot.overlaps, found)) and other.spot not in found
            if is_rival and self.value_at(other.spot) != self.value_at(best):
                return found if weight - other.weight >= _LEAD_OVER_A_RIVAL else []
        return found

    def is_at_best_spot(self) -> bool:
        """Whether the field matches the likeliest spot, even if it can make no value of it."""
        return bool(self._ranking) and self._ranking[0].spot in self._spots(self.new)

    def is_in_place(self) -> bool:
        """Whether what the field matches now is its counterpart, as far as can be told."""
        now = self._spots(self.new)
        if not now or not self._ranking:
            return True
        best = self._ranking[0].spot
        if any(spot.text == best.text for spot in now):
            return True
        # On the same page, a text that was there before is not the old value brought up to date.
        old = self.old_lists[0][0]
        if self.is_same_page and best.text == old.text and now[0].text in old.layout.text_map.text:
            return False
        return self._likeness(best) - self._likeness(now[0]) < _LEAD_OVER_A_WORKING_SOURCE


class Ranked(NamedTuple):
    weight: float
    spot: Spot


def _is_outside(spot: Spot, scope: Scope) -> bool:
    return element_of(scope.match) not in (spot.element, *spot.element.iterancestors())
