"""Takes each field through the steps: find places, propose sources, try them, rank."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from itertools import tee
from math import inf
from typing import Any

from structominer.document import Document
from structominer.errors import LearningError
from structominer.learning import costs, failures, joining, lists, singles
from structominer.learning.classes import check_names, learned_class
from structominer.learning.examples import (
    Task,
    common_type,
    keys_of,
    leaves,
    read_examples,
    read_unlabelled,
)
from structominer.learning.proposals import Proposal, in_order
from structominer.learning.records import RecordLearner
from structominer.learning.trials import Attempt, Candidate, lowest_cost, rank
from structominer.page import PageInput

_MAX_EXAMPLES_PROPOSING = 4
_PATIENCE = 60


def learn(
    examples: Iterable[tuple[PageInput, Mapping[str, Any]]],
    name: str = "Learned",
    *,
    unlabelled: Iterable[PageInput] = (),
) -> type[Document]:
    """A Document class that gives each example's values on its page.

    Args:
        examples: Pairs of a page and the values wanted from it. A value's type chooses the field.
            `None` says that the page has no such value; a name left out says nothing. A list that
            ends in `...` stands for its items and the others like them.
        name: The name of the class.
        unlabelled: More pages of the site, which show which sources hold up.

    Raises:
        LearningError: A value is not on its page, or no field gives every example's value.
    """
    samples, others = read_examples(examples), read_unlabelled(unlabelled)
    for sample in samples:
        if not isinstance(sample.value, Mapping):
            raise LearningError(f"example {sample.number}: the values are a dict, by field name")
    keys = keys_of("the examples", (sample.value for sample in samples))
    check_names(name, keys)
    fields = {}
    for key in keys:
        labelled = [s._replace(value=s.value[key]) for s in samples if key in s.value]
        task = Task(key, key, labelled, others)
        failures.check_consistent(task)
        fields[key] = _best(task).field
    return learned_class(name, fields)


def propose_fields(
    name: str,
    examples: Iterable[tuple[PageInput, Any]],
    *,
    limit: int = 5,
    unlabelled: Iterable[PageInput] = (),
) -> list[Candidate]:
    """The best fields for one name, from pairs of a page and its value. There is at least one."""
    task = Task(name, name, read_examples(examples), read_unlabelled(unlabelled))
    failures.check_consistent(task)
    return [_with_safeguards(task, candidate) for candidate in ranked(task, max(limit, 1))]


def _best(task: Task) -> Candidate:
    return _with_safeguards(task, ranked(task, 1)[0])


def _with_safeguards(task: Task, candidate: Candidate) -> Candidate:
    """The candidate with `min_items` and `WithoutHeadings`, for pages that differ from the
    examples.
    """
    return lists.with_min_items(task, lists.with_heading_filter(task, candidate))


def ranked(task: Task, limit: int) -> list[Candidate]:
    """The best candidates, of which there is at least one."""
    if not any(True for sample in task.with_value for _ in leaves(sample.value)):
        raise LearningError(f"{task.path}: no example has a value; add a page that shows one")
    if candidates := _search(task, limit):
        return candidates
    raise failures.missing_value(task) or failures.no_fitting_source(
        task, partial(_search, limit=1)
    )


def _search(task: Task, limit: int) -> list[Candidate]:
    values = [sample.value for sample in task.with_value]
    kind = common_type(task.path, values)
    if kind is dict:
        return _search_records(task, limit, many=False)
    if kind is not list:
        return _search_single(task, limit, kind)
    kind = common_type(task.path, [item for value in values for item in value])
    if kind in (dict, list):
        return _search_records(task, limit, many=True)
    return _search_list(task, limit, kind)


def _search_single(task: Task, limit: int, kind: type) -> list[Candidate]:
    propose, attempt = partial(singles.propose, kind=kind), partial(singles.attempt, kind=kind)
    proposals, for_links, tried = tee(propose(task), 3)
    found = rank(task, proposals, attempt, limit)
    found[:1] = [joining.with_label_fallback(task, best, for_links, attempt) for best in found[:1]]
    if not _is_good(found):
        found += _across_examples(task, limit, tried, propose, attempt)
    if not found and kind is bool:
        found = rank(task, singles.propose_boolean(task), singles.attempt_boolean, limit)
    return lowest_cost(found, limit)


def _search_list(task: Task, limit: int, kind: type) -> list[Candidate]:
    propose, attempt = partial(lists.propose, kind=kind), partial(lists.attempt, kind=kind)
    proposals = list(propose(task))
    # Perhaps no source covers an open list's rows exactly. Then only a limit ends the trials.
    patience = _PATIENCE if task.is_open else inf
    found = rank(task, proposals, attempt, limit, patience)
    if not found or found[0].cost > proposals[0].cost + costs.HEADINGS:
        found += rank(task, lists.propose_without_headings(task, proposals), attempt, limit)
    if not _is_good(found):
        found += rank(
            task, lists.propose_narrower(task, proposals, kind), attempt, limit, patience / 4
        )
    found = found or _across_examples(task, limit, proposals, propose, attempt)
    if not found and kind is str and not task.is_open:
        found = list(lists.split_candidates(task, limit)) or joining.concatenation(task, attempt)
    return lowest_cost(found, limit)


def _across_examples(
    task: Task, limit: int, tried: Iterable[Proposal], propose: joining.Propose, attempt: Attempt
) -> list[Candidate]:
    """If the first example's sources fail: those of the other examples, or a fallback list."""
    if len(task.with_value) < 2:
        return []
    known = {proposal.key for proposal in tried}
    others = (
        p
        for s in task.with_value[:_MAX_EXAMPLES_PROPOSING]
        for p in propose(task._replace(samples=[s]))
    )
    found = rank(task, in_order(p for p in others if p.key not in known), attempt, limit)
    return found if _is_good(found) else found + joining.alternatives(task, propose, attempt)


def _search_records(task: Task, limit: int, *, many: bool) -> list[Candidate]:
    learner = RecordLearner(task, _best, many=many)
    found = learner.candidates(limit)
    if not found and learner.failure:
        raise failures.missing_value(task) or learner.failure
    return found


def _is_good(found: list[Candidate]) -> bool:
    return bool(found) and found[0].cost <= costs.GOOD
