"""Learns a list of single values."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from operator import methodcaller
from typing import Any

from structominer.engine import read_text
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.description import children_of, compile_field, describe, evolve
from structominer.fields.lists import ListField, StructuredListField
from structominer.fields.scalars import TextField
from structominer.learning import costs, singles
from structominer.learning.examples import Sample, Task, align
from structominer.learning.field_options import propose_options
from structominer.learning.narrowing import narrowed
from structominer.learning.places import region_cost
from structominer.learning.proposals import Proposal, for_value, in_order, merged
from structominer.learning.similar_rows import rows_like
from structominer.learning.spellings import converts, field_types, may_hold, spans_of
from structominer.learning.trials import Candidate, cheapest, check, matches_of, rank
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.sources.without_headings import WithoutHeadings

_SEPARATORS = (", ", "; ", " | ", " / ", " · ", " • ", ",", "/")
_MAX_TO_NARROW = 12
_LINE = re.compile(r"\d\w{0,3} \w|(?: \S+){3}")  # A quantity of something, or four words.
_QUANTITY = re.compile(r"\A\d\S{0,3} \w")


def longest(task: Task) -> Sample:
    return max(task.with_value, key=lambda sample: len(sample.value))


def propose(task: Task, kind: type) -> Iterator[Proposal]:
    """The sources for the first item and for the longest one, which is the least ambiguous."""
    sample = longest(task)
    items = dict.fromkeys([max(sample.value, key=lambda item: len(str(item))), sample.value[0]])
    return merged(for_value(sample, task.name, item, kind, many=True) for item in items)


def attempt(task: Task, sources: Sequence[Source], kind: type) -> Candidate | None:
    values = [item for sample in task.with_value for item in sample.value]
    for field_type in field_types(kind, values):
        reader = compile_field(ListField(sources, item=field_type()))
        texts: list[str] = []
        coverage = 0.0
        for sample in reversed(task.with_value):  # As for single values, to fail sooner.
            items = read_items(reader, sample)
            found = [text for _, text in items]
            if sample.is_open:
                coverage += rows_like(sample).cost([match for match, _ in items])
                found = _given_texts(found, sample.value, kind)
            if len(found) != len(sample.value) or not all(map(may_hold, found, sample.value)):
                break
            texts[:0] = found
        else:
            option_sets = propose_options(task, texts, values, kind, field_type)
            fields = (
                (c, ListField(sources, item=field_type(**options))) for c, options in option_sets
            )
            if candidate := cheapest(fields, task):
                sample = longest(task)
                first, _ = read_items(reader, sample)[0]
                place_cost = region_cost(first, sample, sample.value[0], kind)
                return candidate._replace(cost=candidate.cost + place_cost + coverage)
    return None


def _given_texts(texts: Sequence[str], values: Sequence[Any], kind: type) -> list[str]:
    """The texts that correspond to the items of an open example."""
    indexes = align(texts, values, lambda text, v: may_hold(text, v) and converts(text, v, kind))
    if len(indexes) < len(values):
        indexes = align(texts, values, may_hold)
    return [texts[at] for at in indexes]


def read_items(reader: Field[Any], sample: Sample) -> list[tuple[Match, str]]:
    """The matches of a compiled list that are not blank, with their texts."""
    read = partial(read_text, children_of(reader)["item"])
    try:
        return [(m, text) for m in matches_of(reader, sample) if (text := read(m, sample.page))]
    except ConversionError:
        return []


def propose_narrower(task: Task, proposals: Sequence[Proposal], kind: type) -> list[Proposal]:
    """The selectors that match too much, such as group headings, with tests that exclude it."""
    sample = longest(task)
    reader_type = field_types(kind, sample.value)[-1]

    def narrow(proposal: Proposal) -> list[Proposal]:
        reader = compile_field(ListField(proposal.source(), item=reader_type()))
        items = read_items(reader, sample)
        matches, texts = [match for match, _ in items], [text for _, text in items]
        if sample.is_open:
            return list(narrowed(proposal, matches, rows_like(sample).first_in_each(matches)))
        fits = spans_of if proposal.needs_hole else converts
        wanted = align(texts, sample.value, lambda text, item: bool(fits(text, item, kind)))
        return list(narrowed(proposal, matches, wanted)) if len(wanted) == len(sample.value) else []

    found = filter(None, map(narrow, proposals[: _MAX_TO_NARROW * 4]))
    return in_order(proposal for group in islice(found, _MAX_TO_NARROW) for proposal in group)


def propose_without_headings(task: Task, proposals: Sequence[Proposal]) -> list[Proposal]:
    """The proposals inside `WithoutHeadings`, for an example that leaves out group headings."""
    return [
        Proposal(p.cost + costs.HEADINGS, _without_headings, (p.make, *p.arguments), p.needs_hole)
        for p in (proposals[:_MAX_TO_NARROW] if _are_lines(task) else ())
    ]


def _without_headings(make: Callable[..., Source], *arguments: Any) -> Source:
    return WithoutHeadings(make(*arguments))


def _are_lines(task: Task) -> bool:
    """Whether most items are like ingredients or steps, and not names or tags."""
    items = [item for sample in task.with_value for item in sample.value]
    line = _QUANTITY if task.is_open else _LINE
    return 2 * sum(isinstance(i, str) and bool(line.search(i)) for i in items) >= len(items)


def with_min_items(task: Task, candidate: Candidate) -> Candidate:
    """Sets `min_items=1`, unless an example shows that a page may have no items."""
    if type(candidate.field) not in (ListField, StructuredListField):
        return candidate
    field = evolve(candidate.field, min_items=int(len(task.with_value) == len(task.samples)))
    return candidate._replace(field=field)


def with_heading_filter(task: Task, best: Candidate) -> Candidate:
    """Wraps a list of lines in `WithoutHeadings`, since another page may put them in groups."""
    is_guarded = any(isinstance(source, WithoutHeadings) for source in best.sources)
    if type(best.field) is not ListField or is_guarded or not _are_lines(task):
        return best
    sources = [WithoutHeadings(source, guess=False) for source in best.sources]
    guarded = check(ListField(sources, item=children_of(best.field)["item"]), task, best.cost)
    return best._replace(field=guarded.field) if guarded else best


def split_candidates(task: Task, limit: int) -> Iterator[Candidate]:
    """Fields that split one text, such as `Drama, Comedy`, into the list."""
    sample = longest(task)
    if len(sample.value) < 2:
        return
    for separator in _SEPARATORS:
        if re.sub(r"\s", "", separator.join(sample.value)) not in sample.text_map.text:
            continue
        samples = [s._replace(value=separator.join(s.value or ()) or None) for s in task.samples]
        joined = task._replace(samples=samples)
        attempt_single = partial(singles.attempt, kind=str)
        for single in rank(joined, singles.propose(joined, str), attempt_single, limit):
            default: dict[str, Any] = {"default": []} if len(task.with_value) < len(samples) else {}
            cuts = [processor.function for processor in describe(single.field).processors]
            split = methodcaller("split", separator)
            field = TextField(single.sources, pre=cuts, post=split, **default)
            if candidate := check(field, task, single.cost + costs.SPLIT):
                yield candidate
