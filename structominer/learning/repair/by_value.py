"""Repairs a field from its expected value, when no old page shows where that was."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from structominer.fields.base import Field
from structominer.fields.description import children_of, describe, evolve
from structominer.learning.examples import Sample
from structominer.learning.repair.locations import PageIndex, as_word
from structominer.learning.repair.scopes import (
    Outcome,
    Scope,
    matches_of,
    run_field,
)
from structominer.learning.repair.sources import learn_candidates, quoted_texts
from structominer.storage import encode

_CANDIDATES = 30


def repair_to_give(
    field: Field[Any], scope: Scope, value: Any, old: Sequence[Scope]
) -> Field[Any] | None:
    """The field with sources that make it give the value, which is in a snapshot's form.

    The `old` scopes, in which the field works, rule out sources that fit the new page by chance.
    """
    old = [one for one in old if matches_of(field, one)]
    was_in_force = any(not _reads_struck_text(field, one) for one in old)
    sample = Sample(1, scope.page, scope.match, _as_example(field, value))
    for candidate in learn_candidates(describe(field).name, [sample], _CANDIDATES):
        repaired = _with_sources_of(field, candidate.field)
        if was_in_force and _reads_struck_text(repaired, scope):
            continue
        if gives(repaired, scope, value) and not _fits_by_chance(field, repaired, old):
            return _with_fewest_changes(field, repaired, lambda trial: gives(trial, scope, value))
    return None


def _reads_struck_text(field: Field[Any], scope: Scope) -> bool:
    locations = map(scope.page.shared(PageIndex).location, matches_of(field, scope)[:1])
    return any(location and location.is_struck for location in locations)


def _fits_by_chance(field: Field[Any], repaired: Field[Any], old: Sequence[Scope]) -> bool:
    """Whether it quotes a text, or gives the right value, on some old pages and not on others."""
    texts = [one.page.shared(PageIndex).folded_text for one in old]
    for word in map(as_word, quoted_texts(describe(repaired).sources)):
        if len({word in text for text in texts}) > 1:
            return True
    return (
        len(
            {
                run_field(repaired, one) == run_field(field, one)
                for one in old
                if matches_of(repaired, one)
            }
        )
        > 1
    )


def gives(field: Field[Any], scope: Scope, value: Any) -> bool:
    return is_value(run_field(field, scope), value)


def is_value(outcome: Outcome, value: Any) -> bool:
    try:
        return not outcome.errors and _as_json(outcome.value) == _as_json(value)
    except TypeError:  # It has no JSON form, so it is not what a snapshot holds.
        return False


def _as_json(value: Any) -> str:
    """Unlike `==`, this tells 1 from 1.0 and 2.5 from 2.50, as a snapshot does."""
    return json.dumps(encode(value), sort_keys=True)


def _as_example(field: Field[Any], value: Any) -> Any:
    """The value as the learner takes it: a dict field's value becomes a list of records."""
    if not (describe(field).has_item_per_match and isinstance(value, Mapping)):
        return value
    if "key" not in children_of(field):
        return list(value.values())
    return [{"key": key, "item": item} for key, item in value.items()]


def _with_sources_of(field: Field[Any], learned: Field[Any]) -> Field[Any]:
    """The user's field with the learned one's sources, at every depth that they share."""
    theirs = (
        children_of(children_of(learned)["item"])
        if "key" in children_of(field) and children_of(learned)
        else children_of(learned)
    )
    parts = {
        name: _with_sources_of(p, theirs[name]) if name in theirs else p
        for name, p in children_of(field).items()
    }
    sources = describe(learned).sources
    return evolve(field, sources=sources or None, children=parts)


def _with_fewest_changes(
    old: Field[Any], new: Field[Any], works: Callable[[Field[Any]], bool]
) -> Field[Any]:
    """Put back each old source that does as well as the new one."""
    sources = describe(old).sources
    if sources and sources != describe(new).sources and works(evolve(new, sources=sources)):
        new = evolve(new, sources=sources)
    children = dict(children_of(new))
    for name, child in children_of(old).items():

        def works_inside(trial: Field[Any], name: str = name) -> bool:
            return works(evolve(new, children=children | {name: trial}))

        children[name] = _with_fewest_changes(child, children[name], works_inside)
    return evolve(new, children=children)
