"""Asks the learner for sources that lead to given matches, and tries each in the real field."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from structominer.errors import LearningError
from structominer.fields.base import Field
from structominer.fields.scalars import URLField
from structominer.learning.examples import Sample, Task
from structominer.learning.learner import _ranked
from structominer.learning.trials import Candidate, runnable
from structominer.sources.base import Source
from structominer.sources.matches import element_of, text_of
from structominer.testing.repair.spots import Spot
from structominer.testing.repair.trials import (
    Scope,
    matches_of,
    read,
    reader_of,
    takes_every_match,
    with_sources,
)
from structominer.values.text import Element

_CANDIDATES = 20
_ELSEWHERE = 2.0
"""The cost of giving the right value from another element, which may be chance."""


class Target(NamedTuple):
    """What a source must find in one scope. `siblings` also belong to the record."""

    scope: Scope
    spots: Sequence[Spot]
    siblings: tuple[Element, ...] = ()


class Option(NamedTuple):
    cost: float
    sources: tuple[Source, ...]


def learn_candidates(name: str, samples: Sequence[Sample]) -> list[Candidate]:
    try:
        return _ranked(Task(name, name, samples), _CANDIDATES)
    except LearningError:
        return []


def options_for(field: Field[Any], targets: Sequence[Target]) -> list[Option]:
    """The sources with which the field reads every target, the likeliest to last first."""
    for spell in (_shown_text, _link):
        values = [[spell(spot, target.scope) for spot in target.spots] for target in targets]
        if not all(map(all, values)):
            continue
        samples = [
            Sample(
                1, scope.page, scope.match, texts if takes_every_match(field) else texts[0], more
            )
            for (scope, _, more), texts in zip(targets, values, strict=True)
        ]
        if options := sorted(_fitting(field, samples, targets), key=lambda option: option.cost):
            return options
    return []


def _shown_text(spot: Spot, scope: Scope) -> str:
    return str(text_of(spot.match, scope.page))


def _link(spot: Spot, scope: Scope) -> str | None:
    link: str | None = read(runnable(URLField(optional=True)), spot.match, scope).value
    return link


def _fitting(
    field: Field[Any], samples: Sequence[Sample], targets: Sequence[Target]
) -> Iterator[Option]:
    for candidate in learn_candidates(field._name, samples):
        trial = with_sources(field, candidate.sources)
        fits = [_misfit(trial, target) for target in targets]
        if None not in fits:
            yield Option(candidate.cost + max(filter(None, fits), default=0), candidate.sources)


def _misfit(trial: Field[Any], target: Target) -> float | None:
    """What it costs that a field finds other than the target's spots. `None` if it will not do."""
    found = matches_of(trial, target.scope)
    if len(found) != len(target.spots):
        return None
    pairs = list(zip(found, target.spots, strict=True))
    is_there = all(element_of(match) is spot.element for match, spot in pairs)
    if (reader := reader_of(trial)) is None:
        return 0 if is_there and not any(isinstance(match, str) for match in found) else None
    if any(read(reader, m, target.scope) != read(reader, s.match, target.scope) for m, s in pairs):
        return None
    return 0 if is_there else _ELSEWHERE
