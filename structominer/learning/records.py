"""Learns records and nested lists: first the element of each, and then the fields within it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, takewhile
from math import inf
from typing import Any

from lxml import etree

from structominer.errors import LearningError
from structominer.fields.base import Field
from structominer.fields.description import children_of, compile_field, evolve
from structominer.fields.lists import ListField, StructuredListField
from structominer.fields.records import StructuredField
from structominer.learning import costs
from structominer.learning.embedded_data import holder_paths, value_paths
from structominer.learning.examples import (
    Sample,
    Task,
    align,
    common_type,
    evenly_spaced,
    is_absent,
    keys_of,
    leaves,
)
from structominer.learning.narrowing import narrowed
from structominer.learning.places import ValuePlace, find_places, region_cost
from structominer.learning.proposals import Proposal, for_containers, in_order
from structominer.learning.routes import RouteFinder
from structominer.learning.similar_rows import rows_like
from structominer.learning.spellings import may_hold
from structominer.learning.trials import Candidate, check, lowest_cost, matches_of, outcomes, rank
from structominer.sources.base import Source
from structominer.sources.matches import Data, Match, element_of, is_blank, text_of
from structominer.sources.schema_item import SchemaItem
from structominer.sources.selectors import XPath
from structominer.tables.field import TableField
from structominer.values.text import Element

Learn = Callable[[Task], Candidate]

_MAX_PLACES = 4
_MAX_LEVELS = 8
_MAX_ARRANGEMENTS = 16
_MAX_TO_NARROW = 30
_MAX_TO_COVER = 120
_PATIENCE = 4


class RecordLearner:
    """Learns one field whose value is a dict or, with `many`, a list of dicts or of lists."""

    def __init__(self, task: Task, learn: Learn, *, many: bool) -> None:
        self.task = task
        self.learn = learn
        self.many = many
        self.failure: LearningError | None = None
        """Why a child could not be learned in the likeliest record elements."""
        self._items: dict[tuple[object, ...], Candidate | None] = {}
        self._sample = max(task.with_value, key=lambda s: sum(1 for _ in leaves(s.value)))

    def candidates(self, limit: int) -> list[Candidate]:
        task, holders = self.task, self._holders()
        in_markup = for_containers(self._sample, task.name, holders, many=self.many)
        proposals = in_order([*in_markup, *self._in_data()])
        if task.is_open:
            costed = self._with_coverage(proposals[:_MAX_TO_COVER])
            found = rank(task, in_order(costed), self._attempt, limit, _PATIENCE)
        else:
            found = rank(task, proposals, self._attempt, limit)
        if self.many:
            tables = [ValuePlace(one.element) for one in holders if one.element.tag == "table"]
            to_tables = for_containers(self._sample, task.name, tables, many=False)
            found += rank(task, to_tables, self._attempt_table, limit)
            found = found or rank(task, self._narrower(proposals), self._attempt, limit)
        else:
            found += rank(task, [Proposal(costs.FROM_ROOT, XPath, (".",))], self._attempt, 1)
        return lowest_cost(found, limit)

    def _records(self, sample: Sample) -> Sequence[Any]:
        return () if is_absent(sample.value) else sample.value if self.many else [sample.value]

    def _holders(self) -> list[ValuePlace]:
        """The elements around the first record's first values."""
        sample = self._sample
        inside = RouteFinder(sample, self.task.name, "", many=True).lineage
        is_lone = self.many and len(sample.value) == 1 and not sample.is_open
        holders: dict[Element, ValuePlace] = {}
        for value in islice(leaves(sample.value), 2):
            places = find_places(sample, value, common_type(self.task.path, [value]))
            for place in places[:_MAX_PLACES]:
                lineage = [e for e in reversed(inside(place.element)) if e is not sample.scope]
                for level, element in enumerate(lineage[:_MAX_LEVELS]):
                    cost = costs.AROUND_LONE_ITEM * level * is_lone
                    holders.setdefault(element, ValuePlace(element, cost))
        return list(holders.values())

    def _in_data(self) -> list[Proposal]:
        value = next(leaves(self._records(self._sample)), None)
        kind = common_type(self.task.path, [value])
        paths = holder_paths(self._sample, self.task.name, value, kind, self.many)
        return [Proposal(*path) for path in paths]

    def _narrower(self, proposals: Sequence[Proposal]) -> list[Proposal]:
        """Selectors that leave out what stands among the records, such as a header or an advert."""
        sample = self._sample

        def shows(match: Match, record: Any) -> bool:
            text = text_of(match, sample.page)
            return all(may_hold(text, value) for value in leaves(record))

        narrower: list[Proposal] = []
        for proposal in islice((p for p in proposals if p.xpath), _MAX_TO_NARROW):
            matches = matches_of(compile_field(ListField(proposal.source())), sample)
            wanted = align(matches, sample.value, shows)
            if len(wanted) == len(sample.value):
                narrower += narrowed(proposal, matches, wanted)
        return in_order(narrower)

    def _attempt(self, task: Task, sources: Sequence[Source]) -> Candidate | None:
        reader = compile_field(ListField(sources))
        if not (item := self._item(reader, is_table=False)):
            return None
        field: Field[Any]
        if not self.many:
            optional = len(task.with_value) < len(task.samples)
            field = StructuredField(sources, structure=children_of(item.field), optional=optional)
        elif isinstance(item.field, StructuredField):
            field = StructuredListField(sources, structure=children_of(item.field))
        else:
            field = ListField(sources, item=item.field)
        value = next(leaves(self._sample.value))
        first = self._scopes(reader, self._sample)[0]
        place_cost = region_cost(first, self._sample, value, common_type(task.path, [value]))
        return check(field, task, item.cost + place_cost)

    def _attempt_table(self, task: Task, sources: Sequence[Source]) -> Candidate | None:
        reader = compile_field(TableField(sources))
        item = self._item(reader, is_table=True)
        if not item or not isinstance(item.field, StructuredField):
            return None
        optional = len(task.with_value) < len(task.samples)
        field = TableField(sources, structure=children_of(item.field), optional=optional)
        return check(field, task, item.cost + self._coverage_cost(reader))

    def _with_coverage(self, proposals: Sequence[Proposal]) -> Iterator[Proposal]:
        """Adds the cost of missed and extra rows, which is much faster than learning their
        children.
        """
        least = inf
        for proposal in proposals:
            if proposal.cost > least + costs.STEP:
                break
            reader = compile_field(ListField(proposal.source()))
            cost = proposal.cost + self._coverage_cost(reader)
            if self._holds_first_record(reader):
                least = min(least, cost)
            yield proposal._replace(cost=cost)

    def _holds_first_record(self, reader: Field[Any]) -> bool:
        sample = self._sample
        matches = self._scopes(reader, sample)
        ends = {element_of(match) for match in matches}
        return any(
            _may_be_record(sample, ends, m, sample.value[0]) for m in matches[:_MAX_TO_COVER]
        )

    def _coverage_cost(self, reader: Field[Any]) -> float:
        open_samples = (sample for sample in self.task.samples if sample.is_open)
        return sum(rows_like(s).cost(self._scopes(reader, s)) for s in open_samples)

    def _item(self, reader: Field[Any], *, is_table: bool) -> Candidate | None:
        """The field that reads each match, if the matches are as many as the records."""
        samples: list[Sample] = []
        others: list[Sample] = []
        for sample in self.task.samples:
            matches, records = self._scopes(reader, sample), self._records(sample)
            ends = {element_of(match) for match in matches}
            if sample.is_open:
                given = align(matches, records, partial(_may_be_record, sample, ends))
                others += [
                    sample._replace(scope=m) for at, m in enumerate(matches) if at not in given
                ]
                matches = [matches[at] for at in given]
            if len(matches) != len(records):
                return None
            for match, record in zip(matches, records, strict=True):
                siblings = _siblings(match, ends) if self.many else ()
                samples.append(sample._replace(scope=match, value=record, siblings=siblings))
        key = (is_table, len(others), *(_identity(sample.scope) for sample in samples))
        if key not in self._items and len(self._items) < _MAX_ARRANGEMENTS:
            pages = self.task.unlabelled
            more = [page._replace(scope=m) for page in pages for m in self._scopes(reader, page)]
            task = self.task._replace(samples=samples, unlabelled=evenly_spaced([*others, *more]))
            self._items[key] = self._learn_item(task, others)
        return self._items.get(key)

    def _scopes(self, reader: Field[Any], sample: Sample) -> list[Match]:
        matches = [match for match in matches_of(reader, sample) if not is_empty(match)]
        return matches if self.many else matches[:1]

    def _learn_item(self, task: Task, other_rows: Sequence[Sample]) -> Candidate | None:
        children: dict[str, Candidate] = {}
        try:
            if common_type(task.path, [sample.value for sample in task.with_value]) is list:
                return self.learn(task)
            for key in keys_of(task.path, (sample.value for sample in task.with_value)):
                children[key] = self.learn(task.child(key))
        except LearningError as error:
            # If even the first child fails, the elements are wrong and the error says nothing.
            self.failure = self.failure or (error if children else None)
            return None
        structure = {
            key: _optional_if_absent(child.field, other_rows) for key, child in children.items()
        }
        field = StructuredField(structure=structure)
        return Candidate(sum(max(c.cost, 0) for c in children.values()) / len(children), field)


def _optional_if_absent(field: Field[Any], rows: Sequence[Sample]) -> Field[Any]:
    """The field, made optional if it is absent from some of the rows that no example shows."""
    if not any(map(is_absent, outcomes(compile_field(field), rows))):
        return field
    return (
        evolve(field, min_items=0) if isinstance(field, ListField) else evolve(field, optional=True)
    )


def _may_be_record(sample: Sample, ends: set[Element | None], match: Match, record: Any) -> bool:
    if isinstance(match, Data | SchemaItem):
        inside = sample._replace(scope=match)
        return all(
            value_paths(inside, "", v, common_type("", [v]), many=False) for v in leaves(record)
        )
    texts = [text_of(part, sample.page) for part in (match, *_siblings(match, ends))]
    if isinstance(match, etree._Element):
        texts += match.xpath("descendant-or-self::*/@*")
    return all(may_hold(" ".join(texts), value) for value in leaves(record))


def is_empty(match: Match) -> bool:
    element = element_of(match)
    has_link = element is not None and element.xpath("boolean(.//@src | .//@href | .//@content)")
    return is_blank(match) and not has_link


def _siblings(match: Match, ends: set[Element | None]) -> tuple[Element, ...]:
    """What follows a record's element, up to the next record's."""
    element = element_of(match)
    if element is not match or element is None:
        return ()
    return tuple(takewhile(lambda sibling: sibling not in ends, element.itersiblings("*")))


def _identity(match: Match) -> object:
    """A key that is equal when two sources find the same match."""
    if isinstance(match, SchemaItem):
        return match.descriptions[0]
    return id(match.value) if isinstance(match, Data) else element_of(match)
