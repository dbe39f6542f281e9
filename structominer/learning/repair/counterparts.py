"""Finds, on the new page, the matches that a field had on the old ones."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from structominer.engine import finds, read_text
from structominer.fields.base import Field
from structominer.fields.description import describe, evolve
from structominer.learning.repair.list_items import items_like
from structominer.learning.repair.locations import Location, PageIndex, representatives
from structominer.learning.repair.scopes import (
    Scope,
    matches_of,
    read_match,
    reader_of,
)
from structominer.learning.repair.similarity import similarity
from structominer.learning.repair.sources import Target, other_sources, texts_found_by
from structominer.learning.trials import Candidate
from structominer.sources.base import Parent
from structominer.sources.matches import element_of
from structominer.values.text import Element

_SAME_TEXT_ON_SAME_PAGE = 5.0
_FOUND_BY_OTHER_SOURCE = 3.0
_ENOUGH_ON_A_PAGE = 6.0
_ENOUGH_IN_A_RECORD = 4.5
_LEAD_OVER_A_RIVAL = 0.8
_LEAD_OVER_A_WORKING_SOURCE = 3.0
_LEAD_OF_ANOTHER_VALUE = 1.0
_MAX_TRIED = 30
_MAX_EXAMPLES = 3
_MAX_SIBLINGS = 3


class OldMatches:
    """The locations of a field's matches in a few old scopes."""

    def __init__(self, field: Field[Any], old: Sequence[Scope]) -> None:
        self.field = field
        found = (Target(scope, _matched(field, scope) or self._shown(scope)) for scope in old)
        self.targets = list(islice((one for one in found if one.locations), _MAX_EXAMPLES))

    def _shown(self, scope: Scope) -> list[Location]:
        index, element = scope.page.shared(PageIndex), element_of(scope.match)
        if element is None or (reader := reader_of(self.field)) is None:
            return []
        texts = (read_text(reader, match, scope.page) for match in matches_of(self.field, scope))
        return list(filter(None, (index.showing(text, element) for text in texts)))

    @cached_property
    def other_fields(self) -> list[Candidate]:
        return other_sources(self.field, self.targets)


def _matched(field: Field[Any], scope: Scope) -> list[Location]:
    return list(filter(None, map(scope.page.shared(PageIndex).location, matches_of(field, scope))))


class CounterpartSearch:
    """Searches one new scope for the counterpart of one field's old matches.

    `is_same_page` says that the old and the new page have the same subject, so most values are
    equal.
    """

    def __init__(self, old: OldMatches, new: Scope, *, is_same_page: bool) -> None:
        self.field = old.field
        self.old = old
        self.examples = old.targets
        self.new = new
        self.is_same_page = is_same_page

    @cached_property
    def siblings(self) -> tuple[Element, ...]:
        """The following siblings that belong to the record, if an old match was in one."""
        element = element_of(self.new.match)
        if element is None or not any(map(_is_beside_its_scope, self.examples)):
            return ()
        signature = (element.tag, element.get("class"))
        following = islice(element.itersiblings("*"), _MAX_SIBLINGS)
        return tuple(takewhile(lambda e: (e.tag, e.get("class")) != signature, following))

    @cached_property
    def _locations(self) -> list[Location]:
        element, index = element_of(self.new.match), self.new.page.shared(PageIndex)
        roots = [] if element is None else [element, *self.siblings]
        return list(index.locations(roots, self.examples[0].locations[0]))

    @cached_property
    def _similarities(self) -> dict[Location, float]:
        name = describe(self.field).name
        firsts = [example.locations[0] for example in self.examples]
        locations = [*representatives(self._locations, firsts), *_matched(self.field, self.new)[:1]]
        return {s: sum(similarity(old, s, name) for old in firsts) / len(firsts) for s in locations}

    def _weights(self, found_texts: dict[str, float]) -> dict[Location, float]:
        """The likeliest locations, in order."""
        gains = {text: _FOUND_BY_OTHER_SOURCE * trust for text, trust in found_texts.items()}
        if self.is_same_page:
            gains[self.examples[0].locations[0].text] = _SAME_TEXT_ON_SAME_PAGE
        weights = {s: weight + gains.get(s.text, 0) for s, weight in self._similarities.items()}
        best = sorted(weights, key=lambda location: -weights[location])[:_MAX_TRIED]
        return {location: weights[location] for location in best}

    @cached_property
    def readable(self) -> dict[Location, float]:
        """The likeliest locations that the field can make a value from, with their weights."""
        weights = self._weights(texts_found_by(self.old.other_fields, self.new))
        return {
            location: weight
            for location, weight in weights.items()
            if self.value_at(location) is not None
        }

    def value_at(self, location: Location) -> Any:
        if (reader := reader_of(self.field)) is None:
            return location.text
        value, errors = read_match(reader, location.match, self.new)
        is_blank = not finds(evolve(reader, sources=[Parent()]), location.match, self.new.page)
        return None if errors or is_blank else value

    @cached_property
    def counterpart(self) -> list[Location]:
        """The match, or each item's match. Empty if no location stands out from the rest."""
        enough = _ENOUGH_ON_A_PAGE if self.new.match is self.new.page.root else _ENOUGH_IN_A_RECORD
        best = next(iter(self.readable), None)
        if best is None or self.readable[best] < enough or self._resembles_another_value(best):
            return []
        found = self._items(best) if describe(self.field).has_item_per_match else [best]
        least = self.readable[best] - _LEAD_OVER_A_RIVAL
        close = (location for location, weight in self.readable.items() if weight > least)
        return [] if any(self._is_rival(location, best, found) for location in close) else found

    def _is_rival(self, location: Location, best: Location, found: Sequence[Location]) -> bool:
        """Whether a location offers another value, which is not the site's fixed wording."""
        if any(map(location.overlaps, found)) or self.value_at(location) == self.value_at(best):
            return False
        return not self.is_fixed_wording(location)

    def is_fixed_wording(self, location: Location) -> bool:
        return all(_shows_elsewhere(example, location) for example in self.examples)

    def _resembles_another_value(self, location: Location) -> bool:
        """Whether it is much more like some other value, on every old page.

        On a page with no special offer, this keeps the usual price from being taken for the offer.
        """
        if self.is_same_page and location.text == self.examples[0].locations[0].text:
            return False
        return all(_has_closer_than_its_own(example, location) for example in self.examples)

    def _items(self, one: Location) -> list[Location]:
        items = items_like(one, self._locations, [example.locations for example in self.examples])
        if not self.is_same_page or not self._contradicts_old_list(items):
            return items
        by_text = defaultdict(list)
        for location in self._locations:
            by_text[location.text].append(location)
        counterparts = [_most_similar(old, by_text[old.text]) for old in self.examples[0].locations]
        return (
            sorted(filter(None, counterparts), key=lambda location: location.span.start)
            if all(counterparts)
            else items
        )

    def _contradicts_old_list(self, items: Sequence[Location]) -> bool:
        """Whether the list gained or lost an item whose text is on both pages."""
        old = self.examples[0].locations
        before, now = {location.text for location in old}, {location.text for location in items}
        return any(text in old[0].index.text_map.text for text in now - before) or any(
            text in items[0].index.text_map.text for text in before - now
        )

    def is_at_best_location(self) -> bool:
        """Whether the field matches the likeliest location, even if it can make no value of it."""
        return next(iter(self._weights({})), None) in _matched(self.field, self.new)

    def is_in_place(self) -> bool:
        """Whether what the field matches now is its counterpart, as far as can be told."""
        now, best = _matched(self.field, self.new), next(iter(self._weights({})), None)
        if not now or best is None or any(location.text == best.text for location in now):
            return True
        # A text that the old page also had is some other value, not an update of this one.
        old = self.examples[0].locations[0]
        was_there = all(now[0].index.words[at] in old.index.word_counts for at in now[0].span)
        if self.is_same_page and best.text == old.text and was_there:
            return False
        current = self._similarities.get(now[0])
        return current is None or self._similarities[best] - current < _LEAD_OVER_A_WORKING_SOURCE


def _most_similar(old: Location, same_text: Sequence[Location]) -> Location | None:
    return max(same_text, key=lambda location: similarity(old, location), default=None)


def _has_closer_than_its_own(example: Target, location: Location) -> bool:
    element, own = element_of(example.scope.match), example.locations
    assert element is not None
    least = max(similarity(location, one) for one in own) + _LEAD_OF_ANOTHER_VALUE
    texts = {one.text for one in own}
    return any(
        similarity(location, other) > least
        and other.text not in texts
        and not any(map(other.overlaps, own))
        for other in representatives(own[0].index.locations([element], location), [location])
    )


def _shows_elsewhere(example: Target, location: Location) -> bool:
    """Whether an old page had this very text, and not as the field's value."""
    element, index = element_of(example.scope.match), example.locations[0].index
    assert element is not None
    is_value = any(one.text == location.text for one in example.locations)
    return not is_value and index.showing(location.text, element) is not None


def _is_beside_its_scope(example: Target) -> bool:
    element = example.locations[0].element
    return element_of(example.scope.match) not in (element, *element.iterancestors())
