"""Joins sources where no single one fits: for pages of two layouts, or a list in two places."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, takewhile
from typing import Any

from structominer.engine import first_match
from structominer.fields.base import Field
from structominer.fields.description import compile_field
from structominer.fields.lists import ListField
from structominer.learning import costs, lists
from structominer.learning.examples import Sample, Task, agrees, is_absent
from structominer.learning.proposals import Proposal, for_value
from structominer.learning.trials import Attempt, Candidate, matches_of, outcome, rank
from structominer.sources.all_of import AllOf
from structominer.sources.label import Label
from structominer.sources.matches import element_of
from structominer.sources.selectors import XPath
from structominer.values.text import Element

Propose = Callable[[Task], Iterable[Proposal]]

_MAX_LAYOUTS = 3
_MAX_TRIALS = 25
_MAX_PARTS = 4


def alternatives(task: Task, propose: Propose, attempt: Attempt) -> list[Candidate]:
    """A field with several sources, each right wherever those before it find nothing."""
    for chain in islice(_chains(task, propose, attempt, _MAX_LAYOUTS), _MAX_TRIALS):
        if candidate := attempt(task, [proposal.source() for proposal in chain]):
            return [candidate._replace(cost=candidate.cost + sum(part.cost for part in chain))]
    return []


def _chains(task: Task, propose: Propose, attempt: Attempt, most: int) -> Iterator[list[Proposal]]:
    if not most:
        return
    seen = set()
    for first in task.with_value[: _MAX_LAYOUTS * 2]:
        for proposal in _good(propose(task._replace(samples=[first]))):
            reader = compile_field(ListField(proposal.source()))
            reaches = tuple(bool(lists.read_items(reader, sample)) for sample in task.samples)
            reached = [s for s, hit in zip(task.samples, reaches, strict=True) if hit]
            rest = [s for s, hit in zip(task.samples, reaches, strict=True) if not hit]
            if reaches in seen or not reached or any(is_absent(s.value) for s in reached):
                continue
            part = attempt(task._replace(samples=reached, unlabelled=()), [proposal.source()])
            if not part or part.cost + proposal.cost > costs.MAX_FOR_A_PART:
                continue
            seen.add(reaches)
            if not (remaining := task._replace(samples=rest)).with_value:
                yield [proposal]
            for chain in _chains(remaining, propose, attempt, most - 1):
                yield [proposal, *chain]


def _good(proposals: Iterable[Proposal]) -> Iterator[Proposal]:
    good = takewhile(lambda proposal: proposal.least_cost <= costs.MAX_FOR_A_PART, proposals)
    # A heading that only some pages have is more likely content than a second layout.
    return islice((p for p in good if not p.is_by_wording or p.cost < costs.HEADING), _MAX_TRIALS)


def with_label_fallback(
    task: Task, best: Candidate, proposals: Iterable[Proposal], attempt: Attempt
) -> Candidate:
    """Adds a `Label` as a fallback for a link, since other pages may show the value unlinked."""
    sample = task.with_value[0]
    match = first_match(compile_field(best.field), sample.scope, sample.page)
    if getattr(match, "tag", None) != "a" or not isinstance(best.sources[0], XPath):
        return best
    near = takewhile(lambda p: p.least_cost <= best.cost + costs.AROUND_LINK, proposals)
    labels = (proposal for proposal in near if proposal.make is Label)
    for label in rank(task, labels, attempt, 1):
        if both := attempt(task, [*best.sources, *label.sources]):
            return best._replace(field=both.field)
    return best


def concatenation(task: Task, attempt: Attempt) -> list[Candidate]:
    """An `AllOf` for a list whose items stand in several places."""
    for distinct in (False, True):
        for parts in islice(_runs(task, [], 0, distinct), _MAX_TRIALS):
            source = AllOf(*(part.source() for part in parts), distinct=distinct)
            if (parts[1:] or distinct) and (candidate := attempt(task, [source])):
                return [candidate._replace(cost=candidate.cost + sum(part.cost for part in parts))]
    return []


def _runs(task: Task, parts: list[Proposal], done: int, distinct: bool) -> Iterator[list[Proposal]]:
    """Each way to extend `parts`, which give the first `done` items of the longest list, to all."""
    sample = lists.longest(task)
    if done == len(sample.value):
        yield parts
        return
    proposals = for_value(sample, task.name, sample.value[done], str, many=True)
    usable = (p for p in proposals if not p.needs_hole and p.cost < costs.PLAIN_WORDS + 2)
    seen = set()
    for proposal in islice(usable, _MAX_TRIALS * 3 if len(parts) < _MAX_PARTS else 0):
        longer = [*parts, proposal]
        reader = compile_field(ListField(AllOf(*(p.source() for p in longer), distinct=distinct)))
        counts = tuple(takewhile(lambda n: n >= 0, (_progress(reader, s) for s in task.samples)))
        if len(counts) < len(task.samples) or counts in seen:
            continue
        count = _progress(reader, sample)
        if count > done and not _picks_among_siblings(longer, sample):
            seen.add(counts)
            yield from _runs(task, longer, count, distinct)


def _progress(reader: Field[Any], sample: Sample) -> int:
    """How many of the sample's first items a list gives, or -1 if it gives anything else."""
    found, wanted = outcome(reader, sample), list(sample.value or ())
    return len(found) if isinstance(found, list) and agrees(found, wanted[: len(found)]) else -1


def _picks_among_siblings(parts: Sequence[Proposal], sample: Sample) -> bool:
    """Whether parts pick from one list, as `li[1]` and `li[2]` do, and so cut it short."""
    rows: Counter[object] = Counter()
    for part in parts:
        if part.make is not Label or part.cost >= costs.PLAIN_WORDS:
            elements = map(element_of, matches_of(compile_field(ListField(part.source())), sample))
            rows.update({_row_of(element) for element in elements if element is not None})
    return any(count > 1 for count in rows.values())


def _row_of(element: Element) -> object:
    """What elements have in common if they are items of one list."""
    around = [element, *element.iterancestors()]
    item = next((e for e in around[:3] if e.tag == "li"), element)
    return item.getparent(), item.tag, element.tag, element.get("class")
