"""Repairs a field by similarity to the old pages: first its own source, then its children's."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.description import children_of, describe, evolve
from structominer.learning.examples import evenly_spaced
from structominer.learning.repair.counterparts import CounterpartSearch, OldMatches
from structominer.learning.repair.scopes import (
    Scope,
    matches_of,
    reader_of,
    run_field,
)
from structominer.learning.repair.sources import SourceChooser, Target
from structominer.page import Page
from structominer.sources.all_of import AllOf
from structominer.sources.matches import element_of
from structominer.sources.selectors import Selector
from structominer.values.text import Element

_MAX_RECORDS = 4
_RECORDS_FOR_A_RARE_CHILD = 60


class SimilarityRepairer:
    """Repairs the fields for one new page. `doubts` lists the candidates that it could not choose
    from.

    Scopes on further new pages only help to choose between sources.
    """

    def __init__(self, page: Page, *, is_same_page: bool) -> None:
        self.page = page
        self.is_same_page = is_same_page
        self.doubts: list[tuple[Element, Any]] = []

    def repair(self, field: Field[Any], old: Sequence[Scope], new: Sequence[Scope]) -> Field[Any]:
        """The field with new sources where it needs them. The likeliest old scope comes first."""
        repaired = field
        if any(not getattr(source, "is_scope", False) for source in describe(field).sources):
            repaired = self._repair_source(field, old, new)
        if reader_of(field) is not None:
            return repaired
        old_inside, new_inside = scopes_inside(field, old), scopes_inside(repaired, new)
        if not old_inside or not new_inside:
            return repaired
        parts = {
            name: self.repair(p, old_inside, new_inside) for name, p in children_of(field).items()
        }
        return evolve(repaired, children=parts)

    def _repair_source(
        self, field: Field[Any], old: Sequence[Scope], new: Sequence[Scope]
    ) -> Field[Any]:
        on_first_page = [scope for scope in new if scope.page is self.page]
        had = list(islice((at for at, s in enumerate(old) if matches_of(field, s)), _MAX_RECORDS))
        if not had:
            return field
        finds_something = any(matches_of(field, scope) for scope in on_first_page)
        searches = self._searches(field, old, had, on_first_page, is_lost=not finds_something)
        if not searches or (finds_something and self._source_still_fits(field, searches)):
            return field
        found = [Target(s.new, s.counterpart, s.siblings) for s in searches if _is_whole(s)]
        chooser = SourceChooser(
            field,
            searches[0].examples,
            [*evenly_spaced(old), *(old[at] for at in had)],
            evenly_spaced(new),
        )
        sources = chooser.sources_for(found) or (found[1:] and chooser.sources_for(found[:1]))
        if not sources:
            self._doubt(searches[0])
            return field
        return evolve(field, sources=sources)

    def _searches(
        self,
        field: Field[Any],
        old: Sequence[Scope],
        had: Sequence[int],
        new: Sequence[Scope],
        *,
        is_lost: bool,
    ) -> list[CounterpartSearch]:
        """The search in each of a few new scopes, given the old ones that had a match."""
        if self.is_same_page:
            pairs = [(OldMatches(field, [old[at]]), new[at]) for at in had if at < len(new)]
            return [
                CounterpartSearch(one, scope, is_same_page=True)
                for one, scope in pairs
                if one.targets
            ]
        examples = OldMatches(field, [old[at] for at in had])
        searches = (
            CounterpartSearch(examples, s, is_same_page=False) for s in new if examples.targets
        )
        first = list(islice(searches, _MAX_RECORDS))
        is_rare = had[-1] >= _MAX_RECORDS or len(had) < min(len(old), _MAX_RECORDS)
        if not (is_lost and is_rare):
            return first
        # Only some records have it, as with a badge, and the first few may not.
        found = filter(_is_whole, chain(first, islice(searches, _RECORDS_FOR_A_RARE_CHILD)))
        return list(islice(found, _MAX_RECORDS)) or first

    def _source_still_fits(self, field: Field[Any], searches: Sequence[CounterpartSearch]) -> bool:
        fails = reader_of(field) is not None and any(
            run_field(field, s.new).errors for s in searches
        )
        if fails:
            return all(search.is_at_best_location() for search in searches)
        # Labels and properties name what they find. Only a selector can match the wrong thing.
        if not any(isinstance(source, Selector) for source in describe(field).searched):
            return True
        return 2 * sum(search.is_in_place() for search in searches) >= len(searches)

    def _doubt(self, search: CounterpartSearch) -> None:
        values: dict[str, tuple[Element, Any]] = {}
        for location in sorted(search.readable, key=search.is_fixed_wording):
            value = search.value_at(location)
            values.setdefault(repr(value), (location.element, value))
        self.doubts += list(values.values())[:3]


def _is_whole(search: CounterpartSearch) -> bool:
    """Whether there is a counterpart. That of an `AllOf` needs an item for each of its sources."""
    parts = max(
        len(s.sources) if isinstance(s, AllOf) else 1 for s in describe(search.field).searched
    )
    fewest = min(parts, *(len(example.locations) for example in search.examples))
    return len(search.counterpart) >= fewest


def scopes_inside(field: Field[Any], scopes: Sequence[Scope]) -> list[Scope]:
    """The scopes of a field's children, if they are elements."""
    if isinstance(field, Collection) and not describe(field).has_item_per_match:
        return []
    inside = [Scope(match, s.page, s.document) for s in scopes for match in matches_of(field, s)]
    return [scope for scope in inside if element_of(scope.match) is scope.match]
