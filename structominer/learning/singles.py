"""Learns a single value."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.learning.examples import Task
from structominer.learning.likeness import likeness_test
from structominer.learning.proposals import Proposal, for_value, in_order
from structominer.learning.readings import propose_readings
from structominer.learning.spellings import field_types, may_hold
from structominer.learning.trials import Candidate, cheapest, matching_cost, runnable
from structominer.sources.base import Source


def propose(task: Task, kind: type) -> list[Proposal]:
    """The sources that the first example suggests."""
    sample = task.shown[0]
    likeness = likeness_test([shown.value for shown in task.shown])
    return in_order(for_value(sample, task.name, sample.value, kind, many=False, likeness=likeness))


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
            match, text = reader._pick(sample.scope, sample.page)
        except ConversionError:
            return None
        if match is None or not may_hold(text, sample.value):
            return None
        texts.append(text)
    return texts
