"""Joins sources where no single one fits: for pages of two layouts, or a list in two places."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, takewhile

from structominer.fields.lists import ListField
from structominer.learning import costs, lists
from structominer.learning.examples import Task, agrees, is_absent
from structominer.learning.proposals import Proposal, for_value, in_order
from structominer.learning.trials import Attempt, Candidate, outcome, runnable
from structominer.sources.selectors import XPath

Propose = Callable[[Task], Sequence[Proposal]]

_MOST_LAYOUTS = 3
_MOST_TRIALS = 25
_MOST_PARTS = 4


def alternatives(task: Task, propose: Propose, attempt: Attempt) -> Candidate | None:
    """A field with several sources, each right wherever those before it find nothing."""
    for chain in islice(_chains(task, propose, attempt, _MOST_LAYOUTS), _MOST_TRIALS):
        if candidate := attempt(task, [proposal.source() for proposal in chain]):
            return candidate._replace(cost=candidate.cost + sum(part.cost for part in chain))
    return None


def _chains(task: Task, propose: Propose, attempt: Attempt, most: int) -> Iterator[list[Proposal]]:
    seen = set()
    for first in task.shown[: _MOST_LAYOUTS * 2] if most else ():
        for proposal in _good(propose(task._replace(samples=[first]))):
            reader = runnable(ListField(proposal.source()))
            reaches = tuple(bool(lists.read_items(reader, sample)) for sample in task.samples)
            reached = [s for s, hit in zip(task.samples, reaches, strict=True) if hit]
            rest = [s for s, hit in zip(task.samples, reaches, strict=True) if not hit]
            if reaches in seen or not reached or any(is_absent(s.value) for s in reached):
                continue
            part = attempt(task._replace(samples=reached, unlabelled=()), [proposal.source()])
            if not part or part.cost + proposal.cost > costs.MOST_FOR_A_PART:
                continue
            seen.add(reaches)
            if not (remaining := task._replace(samples=rest)).shown:
                yield [proposal]
            for chain in _chains(remaining, propose, attempt, most - 1):
                yield [proposal, *chain]


def _good(proposals: Sequence[Proposal]) -> Iterator[Proposal]:
    good = takewhile(lambda proposal: proposal.least_cost <= costs.MOST_FOR_A_PART, proposals)
    return islice(good, _MOST_TRIALS)


def union(task: Task, attempt: Attempt) -> Candidate | None:
    """One XPath for a list of texts that stand in several places, each with its own route."""
    sample = lists.longest(task)
    parts: list[Proposal] = []
    found: list[str] = []
    while len(parts) < _MOST_PARTS and len(found) < len(sample.value):
        missing = next((i for i in sample.value if not any(agrees(f, i) for f in found)), None)
        if missing is None:
            return None
        proposals = in_order(for_value(sample, task.name, missing, str, many=True))
        for proposal in islice((p for p in proposals if p.xpath and not p.needs_hole), 80):
            reader = runnable(ListField(_united([*parts, proposal])))
            more = outcome(reader, sample)
            is_longer = isinstance(more, list) and len(more) > len(found)
            if is_longer and all(_is_among(outcome(reader, s), s.value) for s in task.samples):
                parts, found = [*parts, proposal], more
                break
        else:
            return None
    if len(parts) < 2 or _differ_in_position_only(parts):
        return None
    candidate = attempt(task, [_united(parts)])
    return candidate and candidate._replace(cost=candidate.cost + sum(p.cost for p in parts))


def _united(parts: Sequence[Proposal]) -> XPath:
    return XPath(" | ".join(str(part.xpath) for part in parts))


def _is_among(found: object, wanted: Sequence[str] | None) -> bool:
    """Whether all that was found is wanted, and in that order."""
    remaining = iter(wanted or ())
    return isinstance(found, list) and all(any(agrees(f, w) for w in remaining) for f in found)


def _differ_in_position_only(parts: Sequence[Proposal]) -> bool:
    """`li[1] | li[2]` is a list that the user cut short, and would cut every other page's too."""
    paths = [re.sub(r"\[(\d+|last\(\))\]", "", str(part.xpath)) for part in parts]
    return len(set(paths)) < len(paths)
