"""Runs real fields on the examples, and ranks them. The learner has no extraction of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby, islice
from math import inf
from operator import attrgetter
from typing import Any, NamedTuple

from structominer.bound import BoundField
from structominer.engine import Run, evaluate_column, first_match, item_matches, read_text
from structominer.errors import ConversionError, FieldError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import MISSING
from structominer.fields.description import compile_field, describe
from structominer.learning import costs
from structominer.learning.examples import Sample, Task, agrees, is_absent
from structominer.learning.places import region_cost
from structominer.learning.proposals import Proposal
from structominer.sources.base import Source
from structominer.sources.matches import Match

_MAX_TRIALS = 300
_LAST_RESORTS = 60
_MAX_OTHER_MATCHES = 20


class Candidate(NamedTuple):
    """A field that gives every example's value. The lower its cost, the likelier it is to last."""

    cost: float
    field: Field[Any]

    @property
    def sources(self) -> tuple[Source, ...]:
        return describe(self.field).sources


Attempt = Callable[[Task, Sequence[Source]], Candidate | None]
"""Makes the best field with the given sources. Its cost does not include theirs."""


def outcome(field: Field[Any], sample: Sample) -> Any:
    """What a compiled field gives: a value, `None` if it finds nothing, or a `FieldError`."""
    return next(outcomes(field, [sample]))


def outcomes(field: Field[Any], samples: Iterable[Sample]) -> Iterator[Any]:
    """The `outcome` for each sample. Those of one page are read together, as a column."""
    default, place = describe(field).default, (None, field, "value", None)
    for page, on_page in groupby(samples, attrgetter("page")):
        run, scopes = Run(page, {}, BoundField), [sample.scope for sample in on_page]
        column = evaluate_column(field, scopes, run)
        for row in range(len(scopes)):
            value = column.finish(row, place) if row in column.unfinished else column.values[row]
            yield run.errors[0] if run.errors else default if value is MISSING else value
            run.errors.clear()


def matches_of(field: Field[Any], sample: Sample) -> Sequence[Match]:
    """What a compiled list would make its items from."""
    try:
        assert isinstance(field, Collection)
        return item_matches(field, sample.scope, sample.page)
    except ConversionError:
        return ()


def check(field: Field[Any], task: Task, cost: float) -> Candidate | None:
    """The field as a candidate, if it gives every example's value."""
    compiled = compile_field(field)
    is_respaced = False
    for sample in task.samples:
        found = outcome(compiled, sample)
        if not agrees(found, sample.value):
            return None
        is_respaced |= found != sample.value and not is_absent(found)
    return Candidate(cost + costs.RESPACED * is_respaced + _unlabelled_cost(compiled, task), field)


def cheapest(fields: Iterable[tuple[float, Field[Any]]], task: Task) -> Candidate | None:
    """The best candidate among fields that come in order of cost."""
    best = None
    for cost, field in fields:
        if best and best.cost <= cost + costs.RESPACED:
            break
        if (candidate := check(field, task, cost)) and (not best or candidate.cost < best.cost):
            best = candidate
    return best


def _unlabelled_cost(field: Field[Any], task: Task) -> float:
    """The cost of failing on the unlabelled pages, of missing there, or of never changing."""
    if not task.unlabelled:
        return 0
    others = list(outcomes(field, task.unlabelled))
    failing = sum(isinstance(found, FieldError) for found in others) / len(others)
    lacking = sum(map(is_absent, others)) / len(others)
    is_constant = all(agrees(found, task.with_value[0].value) for found in others)
    return costs.FAILS * failing + costs.FINDS_NOTHING * lacking + costs.NEVER_CHANGES * is_constant


def matching_cost(reader: Field[Any], task: Task, kind: type) -> float:
    """The cost of the region of a source's match, and of the other values that it matches."""
    sample = task.with_value[0]
    match = first_match(reader, sample.scope, sample.page)
    place_cost = 0 if match is None else region_cost(match, sample, sample.value, kind)
    return place_cost + _other_matches_cost(reader, task)


def _other_matches_cost(reader: Field[Any], task: Task) -> float:
    for sample in (*task.with_value, *task.unlabelled):
        for source in describe(reader).searched:
            try:
                matches = source.find(sample.scope, sample.page)
                read = (read_text(reader, match, sample.page) for match in matches)
                texts = (
                    list(islice(filter(None, read), _MAX_OTHER_MATCHES)) if len(matches) > 1 else []
                )
            except ConversionError:
                continue
            if len(set(texts)) > 1:
                return costs.OTHER_VALUES + 0.05 * len(texts)
    return 0


def _worth_a_trial(proposals: Iterator[Proposal]) -> Iterator[Proposal]:
    yield from islice(proposals, _MAX_TRIALS)
    # The costliest proposals are full paths from the root, which fit if anything does.
    yield from list(proposals)[-_LAST_RESORTS:]


def rank(
    task: Task, proposals: Iterable[Proposal], attempt: Attempt, limit: int, patience: float = inf
) -> list[Candidate]:
    """The best `limit` candidates. Trials stop once no later proposal can be among them.

    `patience` limits the number of trials after the first candidate is found.
    """
    best: list[Candidate] = []
    for proposal in _worth_a_trial(iter(proposals)):
        patience -= bool(best)
        if patience < 0 or (len(best) == limit and best[-1].cost <= proposal.least_cost + 1e-9):
            break
        if candidate := attempt(task, [proposal.source()]):
            best.append(candidate._replace(cost=candidate.cost + proposal.cost))
            best = sorted(best, key=lambda candidate: round(candidate.cost, 6))[:limit]
    return best


def lowest_cost(candidates: Iterable[Candidate], limit: int) -> list[Candidate]:
    return sorted(candidates, key=attrgetter("cost"))[:limit]
