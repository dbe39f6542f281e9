"""Learns a single value."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from decimal import Decimal
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import Any

from structominer.engine.matching import pick
from structominer.errors import ConversionError, SchemaError
from structominer.fields.base import Field
from structominer.fields.description import compile_field
from structominer.fields.scalars import BoolField, TextField
from structominer.learning import costs
from structominer.learning.element_tests import value_predicate
from structominer.learning.examples import Sample, Task
from structominer.learning.field_options import propose_options
from structominer.learning.names import name_similarity, words_of
from structominer.learning.proposals import Proposal, for_value, in_order
from structominer.learning.spellings import field_types, may_hold
from structominer.learning.trials import (
    Candidate,
    cheapest,
    check,
    matching_cost,
    outcome,
)
from structominer.sources.base import Source
from structominer.sources.matches import element_of
from structominer.values.text import collapse

_SMALL_NUMBERS = frozenset(range(31))

_LONGEST_BOOLEAN_TEXT = 40
_MAX_BOOLEAN_TEXTS = 5


def propose(task: Task, kind: type) -> Iterable[Proposal]:
    """The sources that the first example suggests, the cheapest first."""
    sample = task.with_value[0]
    predicate = value_predicate([shown.value for shown in task.with_value])
    found = for_value(sample, task.name, sample.value, kind, many=False, predicate=predicate)
    if issubclass(kind, date) and sample.is_whole_page:
        return merge(found, _page_dates(task.name), key=attrgetter("least_cost"))
    if (
        kind in (int, float, Decimal)
        and len(task.with_value) == 1
        and sample.value in _SMALL_NUMBERS
    ):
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
    values = [sample.value for sample in task.with_value]
    optional: dict[str, Any] = {"optional": True} if len(values) < len(task.samples) else {}
    for field_type in field_types(kind, values):
        reader = compile_field(field_type(sources))
        if (texts := _texts(reader, task)) is None:
            continue
        option_sets = propose_options(task, texts, values, kind, field_type)
        fields = (
            (cost, field_type(sources, **optional, **options)) for cost, options in option_sets
        )
        if candidate := cheapest(fields, task):
            return candidate._replace(cost=candidate.cost + matching_cost(reader, task, kind))
    return None


def _texts(reader: Field[Any], task: Task) -> list[str] | None:
    """The text found in each sample that has a value, unless there is none in one of them."""
    texts = []
    # The sources come from the first sample, so another rules out most of them sooner.
    for sample in reversed(task.with_value):
        try:
            match, text = pick(reader, sample.scope, sample.page)
        except ConversionError:
            return None
        if match is None or not may_hold(text, sample.value):
            return None
        texts.append(text)
    return texts[::-1]


def propose_boolean(task: Task) -> list[Proposal]:
    """Sources for a bool in the page's own words, such as `In stock` for the field `in_stock`.

    The examples must include both answers. Otherwise the text could be a label that is always
    there.
    """
    if {sample.value for sample in task.with_value} != {True, False}:
        return []
    sample = next(sample for sample in task.with_value if sample.value)
    texts = islice(_texts_like_name(sample, task.name), _MAX_BOOLEAN_TEXTS)
    found = (p for text in texts for p in for_value(sample, task.name, text, str, many=False))
    return in_order(proposal for proposal in found if proposal.cost <= costs.GOOD)


def _texts_like_name(sample: Sample, name: str) -> list[str]:
    scope, text_map = element_of(sample.scope), sample.text_map
    text_nodes = [text_map.text_nodes[at] for at in text_map.within(scope)]
    texts = [
        (collapse(text_node.text), text_node.parent.get("class", "")) for text_node in text_nodes
    ]
    return [
        text
        for text, names in texts
        if len(text) <= _LONGEST_BOOLEAN_TEXT and name_similarity(name, f"{text} {names}")
    ]


def attempt_boolean(task: Task, sources: Sequence[Source]) -> Candidate | None:
    reader = compile_field(TextField(sources))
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
