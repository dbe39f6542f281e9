"""Mends a field by likeness to the old pages: its own source first, then its children's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from structominer.explaining.wording import located, shown
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.sources.base import Source
from structominer.sources.matches import element_of
from structominer.testing.repair.counterparts import Search
from structominer.testing.repair.sourcing import Option, Target, options_for
from structominer.testing.repair.trials import (
    Scope,
    matches_of,
    reader_of,
    run,
    takes_every_match,
    with_parts,
    with_sources,
)

_MOST_RECORDS = 4
_WORKS_ON_OLD_PAGES = 0.5


class Mender:
    """Mends the fields for one new page, and notes in `doubts` what it could not."""

    def __init__(self, *, is_same_page: bool) -> None:
        self.is_same_page = is_same_page
        self.doubts: list[str] = []

    def mend(self, field: Field[Any], old: Sequence[Scope], new: Sequence[Scope]) -> Field[Any]:
        """The field with new sources where it needs them. The likeliest old scope comes first."""
        mended = field
        if any(not getattr(source, "is_scope", False) for source in field._declared_sources):
            mended = self._mend_source(field, old, new)
        old_inside, new_inside = _inside(field, old), _inside(mended, new)
        if not old_inside or not new_inside or reader_of(field) is not None:
            return mended
        parts = {name: self.mend(p, old_inside, new_inside) for name, p in field._parts.items()}
        return with_parts(mended, parts)

    def _mend_source(
        self, field: Field[Any], old: Sequence[Scope], new: Sequence[Scope]
    ) -> Field[Any]:
        searches = [
            Search(field, self._examples(old, at), scope, is_same_page=self.is_same_page)
            for at, scope in enumerate(new[:_MOST_RECORDS])
        ]
        searches = [search for search in searches if search.old_lists]
        finds_something = any(matches_of(field, scope) for scope in new)
        if not searches or (finds_something and self._stays(field, searches)):
            return field
        found = [
            Target(s.new, s.counterpart, tuple(s.roots[1:])) for s in searches if s.counterpart
        ]
        options = options_for(field, found) or options_for(field, found[:1]) if found else []
        if not options:
            self._doubt(searches[0])
            return field
        return with_sources(field, _choose(field, options, old, new, keep_old=not finds_something))

    def _examples(self, old: Sequence[Scope], position: int) -> Sequence[Scope]:
        """On the same page, the record at the same position is the one to compare with."""
        return old[position : position + 1] if self.is_same_page else old

    def _stays(self, field: Field[Any], searches: Sequence[Search]) -> bool:
        fails = reader_of(field) is not None and any(run(field, s.new).errors for s in searches)
        if fails:
            return all(search.is_at_best_spot() for search in searches)
        return 2 * sum(search.is_in_place() for search in searches) >= len(searches)

    def _doubt(self, search: Search) -> None:
        values: dict[str, str] = {}
        for _, spot in search.readable:
            values.setdefault(shown(search.value_at(spot), 60), located(spot.element))
        self.doubts += [f"{where}: {value}" for value, where in list(values.items())[:3]]


def _inside(field: Field[Any], scopes: Sequence[Scope]) -> list[Scope]:
    """The scopes of a field's children, if they are elements."""
    if isinstance(field, Collection) and not takes_every_match(field):
        return []
    inside = [s._replace(match=match) for s in scopes for match in matches_of(field, s)]
    return [scope for scope in inside if element_of(scope.match) is scope.match]


def _choose(
    field: Field[Any],
    options: Sequence[Option],
    old: Sequence[Scope],
    new: Sequence[Scope],
    keep_old: bool,
) -> tuple[Source, ...]:
    """The best new sources, joined by the old ones if the old pages need those.

    An old source that finds a wrong value on the new page goes, since it would stand in whenever
    the new one finds nothing.
    """
    before = [_behaviour(field, scope) for scope in old]

    def suits_old_pages(sources: Sequence[Source]) -> bool:
        trial = with_sources(field, sources)
        return all(_behaviour(trial, s) == was for s, was in zip(old, before, strict=True))

    def rank(option: Option) -> tuple[int, float]:
        trial = with_sources(field, option.sources)
        failing = sum(bool(run(trial, s).errors) for s in new) if reader_of(field) else 0
        return failing, option.cost - _WORKS_ON_OLD_PAGES * suits_old_pages(option.sources)

    sources, current = min(options, key=rank).sources, field._declared_sources
    choices = [sources, (*sources, *current), (*current, *sources)] if keep_old else [sources]
    # A first source may be for pages with a special offer, say, which no fixture need show.
    if keep_old and len(current) > 1:
        choices.reverse()
    return next(filter(suits_old_pages, choices), sources)


def _behaviour(field: Field[Any], scope: Scope) -> object:
    return run(field, scope) if reader_of(field) is not None else matches_of(field, scope)
