"""Runs the user's own field, with its processors, on other sources."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, NamedTuple

from structominer.bound import BoundField
from structominer.engine import Run, evaluate, first_match, item_matches
from structominer.engine.matching import has_item
from structominer.errors import ConversionError, FieldError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.containers import Container
from structominer.fields.description import children_of, describe, evolve
from structominer.page import Page
from structominer.sources.base import Parent
from structominer.sources.matches import Match, is_blank


class Scope(NamedTuple):
    """What a field searches: a page or one record. Processors may read the document."""

    match: Match
    page: Page
    document: Mapping[str, Any]


class Outcome(NamedTuple):
    value: Any
    errors: list[FieldError]


def run_field(field: Field[Any], scope: Scope) -> Outcome:
    state = Run(scope.page, scope.document, BoundField)
    return Outcome(evaluate(field, scope.match, state), state.errors)


def read_match(field: Field[Any], match: Match, scope: Scope) -> Outcome:
    """The field's value for a match, as if its source had found that."""
    return run_field(evolve(field, sources=[Parent()]), scope._replace(match=match))


def reader_of(field: Field[Any]) -> Field[Any] | None:
    """The field, or its item, that converts a match with no further source. `None` for records."""
    if describe(field).has_item_per_match:
        item = children_of(field)["item"]
        return None if describe(item).sources or len(children_of(field)) > 1 else reader_of(item)
    searches_on = isinstance(field, Container) and not describe(field).reads_text
    return None if searches_on and not isinstance(field, Collection) else field


def matches_of(field: Field[Any], scope: Scope) -> list[Match]:
    """What the field's own sources find for it: each item's match, or the one that it takes."""
    try:
        if isinstance(field, Collection) and describe(field).has_item_per_match:
            found = item_matches(field, scope.match, scope.page)
            return [m for m in found if not is_blank(m) or has_item(field, m, scope.page)]
        if isinstance(field, Collection):
            sources = describe(field).searched
            return [m for source in sources for m in source.find(scope.match, scope.page)][:1]
    except ConversionError:
        return []
    match = first_match(field, scope.match, scope.page)
    return [] if match is None else [match]
