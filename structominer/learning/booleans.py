"""Learns a bool that a page states in its own words, such as `In stock` and `Sold out`."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any

from structominer.errors import SchemaError
from structominer.fields.scalars import BoolField, TextField
from structominer.learning import costs
from structominer.learning.examples import Sample, Task
from structominer.learning.names import name_similarity
from structominer.learning.proposals import Proposal, for_value, in_order
from structominer.learning.trials import Candidate, check, matching_cost, outcome, runnable
from structominer.sources.base import Source
from structominer.sources.matches import element_of
from structominer.values.text import collapse

_LONGEST = 40
_MOST_TEXTS = 5


def propose(task: Task) -> list[Proposal]:
    """The sources of texts that say what the field's name says.

    Without both answers among the examples, such a text could be a label that is always there.
    """
    if {sample.value for sample in task.shown} != {True, False}:
        return []
    sample = next(sample for sample in task.shown if sample.value)
    texts = islice(_texts_like_name(sample, task.name), _MOST_TEXTS)
    found = (p for text in texts for p in for_value(sample, task.name, text, str, many=False))
    return in_order(proposal for proposal in found if proposal.cost <= costs.GOOD)


def _texts_like_name(sample: Sample, name: str) -> list[str]:
    scope, text_map = element_of(sample.scope), sample.text_map
    pieces = [text_map.pieces[at] for at in text_map.within(scope)]
    texts = [(collapse(piece.text), piece.parent.get("class", "")) for piece in pieces]
    return [
        text
        for text, names in texts
        if len(text) <= _LONGEST and name_similarity(name, f"{text} {names}")
    ]


def attempt(task: Task, sources: Sequence[Source]) -> Candidate | None:
    reader = runnable(TextField(sources))
    said = [(sample.value, outcome(reader, sample)) for sample in task.samples]
    options: dict[str, Any] = {}
    for keyword, answer in (("true", True), ("false", False)):
        options[keyword] = {text for value, text in said if value is answer and type(text) is str}
    for value, text in said:
        if text is None:
            options["default"] = value
    try:
        return check(BoolField(sources, **options), task, matching_cost(reader, task, bool))
    except SchemaError:  # One text stands for both answers.
        return None
