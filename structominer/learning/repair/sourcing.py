"""Asks the learner for sources that lead to given matches, and tries each in the real field."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from structominer.errors import LearningError
from structominer.fields.base import Field
from structominer.fields.description import describe, evolve
from structominer.fields.urls import URLField
from structominer.learning import costs
from structominer.learning.examples import Sample, Task
from structominer.learning.learner import ranked
from structominer.learning.repair.locations import Location
from structominer.learning.repair.scopes import (
    Scope,
    matches_of,
    read,
    reader_of,
    run,
    takes_every_match,
)
from structominer.learning.text_map import squeeze
from structominer.learning.trials import Candidate, runnable
from structominer.sources.base import Source
from structominer.sources.matches import element_of, text_of
from structominer.values.text import Element

_WITNESSES = 20
_WITNESSES_IN_A_RECORD = 6
_DEAREST_WITNESS = 8.0
_ELSEWHERE = 2.0
"""The cost of giving the right value from another element, which may be chance."""

_LINK = runnable(URLField(optional=True))


class Target(NamedTuple):
    """What a source finds, or must find, in one scope. `siblings` also belong to the record."""

    scope: Scope
    locations: Sequence[Location]
    siblings: tuple[Element, ...] = ()


class Option(NamedTuple):
    cost: float
    sources: tuple[Source, ...]


def learn_candidates(name: str, samples: Sequence[Sample], limit: int) -> list[Candidate]:
    try:
        return ranked(Task(name, name, samples), limit) if samples else []
    except LearningError:
        return []


def options_for(field: Field[Any], targets: Sequence[Target], limit: int) -> list[Option]:
    """The sources with which the field reads every target."""
    for spell in (_shown_text, _link):
        candidates = learn_candidates(describe(field).name, _samples(field, targets, spell), limit)
        if options := list(_fitting(field, candidates, targets)):
            return options
    return []


def other_sources(field: Field[Any], old: Sequence[Target]) -> list[Candidate]:
    """The learner's best fields for the old values, ready to run.

    A redesign that breaks a selector often spares a label, a meta tag or the JSON-LD.
    """
    if reader_of(field) is None:
        return []
    samples = _samples(field, old, _shown_text)
    limit = _WITNESSES if any(s.is_whole_page for s in samples) else _WITNESSES_IN_A_RECORD
    found = learn_candidates(describe(field).name, samples, limit)
    return [c._replace(field=runnable(c.field)) for c in found if c.cost <= _DEAREST_WITNESS]


def witnessed_texts(witnesses: Sequence[Candidate], new: Scope) -> dict[str, float]:
    """What those fields find now, each with a trust from 0 to 1."""
    texts: dict[str, float] = {}
    for candidate in witnesses:
        value = run(candidate.field, new).value
        if value:
            text = squeeze(value[0] if isinstance(value, list) else value)
            texts.setdefault(text, min(2 - candidate.cost / costs.GOOD, 1))
    return texts


def _samples(
    field: Field[Any], targets: Sequence[Target], spell: Callable[[Location, Scope], str | None]
) -> list[Sample]:
    """The targets as examples for the learner, or none if some location has no such spelling."""
    samples: list[Sample] = []
    for scope, locations, siblings in targets:
        texts = [spell(location, scope) for location in locations]
        if not all(texts):
            return []
        value = texts if takes_every_match(field) else texts[0]
        samples.append(Sample(len(samples) + 1, scope.page, scope.match, value, siblings))
    return samples


def _shown_text(location: Location, scope: Scope) -> str:
    return str(text_of(location.match, scope.page))


def _link(location: Location, scope: Scope) -> str | None:
    link: str | None = read(_LINK, location.match, scope).value
    return link


def _fitting(
    field: Field[Any], candidates: Sequence[Candidate], targets: Sequence[Target]
) -> Iterator[Option]:
    for candidate in candidates:
        trial = evolve(field, sources=candidate.sources)
        fits = [_misfit(trial, target) for target in targets]
        if None not in fits:
            yield Option(candidate.cost + max(filter(None, fits), default=0), candidate.sources)


def _misfit(trial: Field[Any], target: Target) -> float | None:
    """The cost of reading the target's values elsewhere, or `None` if they are not its values."""
    found = matches_of(trial, target.scope)
    if len(found) != len(target.locations):
        return None
    pairs = list(zip(found, target.locations, strict=True))
    is_there = all(element_of(match) is location.element for match, location in pairs)
    if (reader := reader_of(trial)) is None:
        return 0 if is_there and not any(isinstance(match, str) for match in found) else None
    if any(read(reader, m, target.scope) != read(reader, s.match, target.scope) for m, s in pairs):
        return None
    return 0 if is_there else _ELSEWHERE
