"""Learns a single value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from heapq import merge
from operator import attrgetter
from typing import Any

from structominer.engine.matching import pick
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.learning import costs
from structominer.learning.examples import Task
from structominer.learning.names import name_similarity, words_of
from structominer.learning.predicates import value_predicate
from structominer.learning.proposals import Proposal, for_value, in_order
from structominer.learning.readings import propose_readings
from structominer.learning.spellings import field_types, may_hold
from structominer.learning.trials import Candidate, cheapest, matching_cost, runnable
from structominer.sources.base import Source

_SMALL_NUMBERS = frozenset(range(31))


def propose(task: Task, kind: type) -> Iterable[Proposal]:
    """The sources that the first example suggests, the cheapest first."""
    sample = task.shown[0]
    predicate = value_predicate([shown.value for shown in task.shown])
    found = for_value(sample, task.name, sample.value, kind, many=False, predicate=predicate)
    if issubclass(kind, date) and sample.is_whole_page:
        return merge(found, _page_dates(task.name), key=attrgetter("least_cost"))
    if kind in (int, float, Decimal) and len(task.shown) == 1 and sample.value in _SMALL_NUMBERS:
        return in_order(p._replace(cost=p.cost + _chance_cost(p, task.name)) for p in found)
    return found


def _chance_cost(proposal: Proposal, name: str) -> float:
    return 0 if name_similarity(name, repr(proposal.arguments)) else costs.BY_CHANCE


def _page_dates(name: str) -> list[Proposal]:
    """The date finder, if the field's name asks for what it finds."""
    from structominer.sources.dates import Modified, Published

    words = set(words_of(name))
    if words & {"modified", "updated"}:
        return [Proposal(costs.PAGE_DATE, Modified, ())]
    is_asked = words == {"date"} or words & {"published", "publication", "posted", "pubdate"}
    return [Proposal(costs.PAGE_DATE, Published, ())] if is_asked else []


def attempt(task: Task, sources: Sequence[Source], kind: type) -> Candidate | None:
    values = [sample.value for sample in task.shown]
    optional: dict[str, Any] = {"optional": True} if len(values) < len(task.samples) else {}
    for field_type in field_types(kind, values):
        reader = runnable(field_type(sources))
        if (texts := _texts(reader, task)) is None:
            continue
        readings = propose_readings(task, texts, values, kind, field_type)
        fields = ((cost, field_type(sources, **optional, **options)) for cost, options in readings)
        if candidate := cheapest(fields, task):
            return candidate._replace(cost=candidate.cost + matching_cost(reader, task, kind))
    return None


def _texts(reader: Field[Any], task: Task) -> list[str] | None:
    """The text found in each sample that has a value, unless there is none in one of them."""
    texts = []
    for sample in task.shown:
        try:
            match, text = pick(reader, sample.scope, sample.page)
        except ConversionError:
            return None
        if match is None or not may_hold(text, sample.value):
            return None
        texts.append(text)
    return texts
