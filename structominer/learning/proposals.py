"""Proposes the sources that may lead to a value, the lowest cost first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush, merge
from itertools import repeat
from math import inf
from typing import Any, NamedTuple

from structominer.learning import costs
from structominer.learning.embedded_data import value_paths
from structominer.learning.examples import Sample
from structominer.learning.labels import nearby_labels, pair_labels, routes_from_label
from structominer.learning.names import name_similarity
from structominer.learning.places import ValuePlace, find_places
from structominer.learning.routes import Route, RouteFinder
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.meta_tag import MetaTag
from structominer.sources.selectors import CSS, XPath
from structominer.tables.column import Column, TableRow

_COMPARES_TEXT = re.compile(r"normalize-space\(\)[=,]")
_MAX_PLACES = 24
_MAX_PARTS = 6


class Proposal(NamedTuple):
    """A source and its cost. It is built on demand, since most proposals are never tried."""

    cost: float
    make: Callable[..., Source]
    arguments: tuple[Any, ...]
    needs_hole: bool = False
    xpath: str | None = None

    @property
    def least_cost(self) -> float:
        """The least that a field with this source can cost."""
        return self.cost + costs.HOLE * self.needs_hole

    @property
    def key(self) -> object:
        return self.make, self.arguments

    @property
    def is_by_wording(self) -> bool:
        return self.make is Label or bool(_COMPARES_TEXT.search(self.xpath or ""))

    def source(self) -> Source:
        return self.make(*self.arguments)


def in_order(proposals: Iterable[Proposal]) -> list[Proposal]:
    """Each proposal once, the cheapest first."""
    unique: dict[object, Proposal] = {}
    for proposal in sorted(proposals, key=lambda proposal: proposal.least_cost):
        unique.setdefault(proposal.key, proposal)
    return list(unique.values())


def merged(streams: Iterable[Iterable[Proposal]]) -> Iterator[Proposal]:
    """A lazy `in_order`, for streams that are each in order."""
    seen = set()
    for proposal in merge(*streams, key=lambda proposal: proposal.least_cost):
        if proposal.key not in seen:
            seen.add(proposal.key)
            yield proposal


Group = tuple[float, Iterable[Proposal]]
"""A lower bound on the cost of some proposals, and an iterable that makes them on demand."""


def _cheapest_first(groups: Iterable[Group]) -> Iterator[Proposal]:
    """A lazy `in_order`: a group is expanded only when its lower bound is the lowest cost left."""
    waiting: list[tuple[float, int, int, Any]] = [
        (lower_bound - 1e-9, at, -1, group) for at, (lower_bound, group) in enumerate(groups)
    ]
    heapify(waiting)
    seen = set()
    while waiting:
        _, at, number, entry = heappop(waiting)
        if number < 0:
            for number, proposal in enumerate(entry):
                heappush(waiting, (proposal.least_cost, at, number, proposal))
        elif entry.key not in seen:
            seen.add(entry.key)
            yield entry


def for_value(
    sample: Sample, name: str, value: Any, kind: type, *, many: bool, predicate: str | None = None
) -> Iterator[Proposal]:
    """In order, the sources for a single value or, with `many`, for a list that has it."""
    finder = RouteFinder(sample, name, value, many=many, predicate=predicate)
    places = find_places(sample, value, kind)[:_MAX_PLACES]
    if many and len(sample.value) == 1 and not sample.is_open:
        places = [p._replace(cost=p.cost + costs.AROUND_LONE_ITEM * p.level) for p in places]
    in_data = [Proposal(*path) for path in value_paths(sample, name, value, kind, many=many)]
    # If some place is exactly the value, try only a few of those that merely contain it.
    whole = [place for place in places if place.before is None]
    parts = [place for place in places if place.before is not None]
    places = whole + (parts[:_MAX_PARTS] if whole else parts)
    groups = (group for place in places for group in _for_place(finder, place))
    return _cheapest_first([(-inf, in_data), *groups])


def for_containers(
    sample: Sample, name: str, containers: Iterable[ValuePlace], *, many: bool
) -> list[Proposal]:
    """In order, the selectors for elements that each hold a record."""
    finder = RouteFinder(sample, name, "", many=many)
    groups = (group for place in containers for _, group in _for_place(finder, place))
    return in_order(proposal for group in groups for proposal in group if proposal.xpath)


def _for_place(finder: RouteFinder, place: ValuePlace) -> Iterator[Group]:
    is_part = place.before is not None
    element = place.element
    name = (element.get("property") or element.get("name", "")).strip()
    if name and element.tag == "meta" and place.attribute == "content":
        cost = costs.META_TAG + name_similarity(finder.describer.field_name, name)
        yield cost, [Proposal(cost, MetaTag, (name,), is_part)]
        return
    for lower_bound, routes in finder.routes(place):
        yield lower_bound + costs.HOLE * is_part, map(from_route, routes, repeat(is_part))
    for cost, text in pair_labels(finder, place):
        yield cost, _by_label(place, cost, text)
    for label in nearby_labels(finder, place):
        if label.distance >= 0:
            yield label.cost, _by_label(place, label.cost, label.text)
        needs_hole = is_part or label.text_node is None
        routes = routes_from_label(finder, place, label)
        lower_bound = finder.lower_bound(label.cost, place) + costs.HOLE * needs_hole
        yield lower_bound, map(from_route, routes, repeat(needs_hole))
    if isinstance(row := finder.sample.scope, TableRow):
        around = finder.lineage(place.element)
        for at, cell in enumerate(row.row.elements or ()):
            if cell in around and at < len(row.body.header.names):
                yield costs.COLUMN, [Proposal(costs.COLUMN, Column, (row.body.header.names[at],))]


def _by_label(place: ValuePlace, cost: float, text: str) -> Iterator[Proposal]:
    if not place.attribute:
        place_cost = max(place.cost - costs.TEXT_NODE, costs.AROUND_LINK * place.is_link)
        yield Proposal(cost + place_cost, Label, (text.rstrip(":： "),))


def from_route(route: Route, needs_hole: bool = False) -> Proposal:
    if route.css is None:
        return Proposal(route.cost, XPath, (route.xpath,), needs_hole, route.xpath)
    return Proposal(route.cost, CSS, (route.css,), needs_hole, route.xpath)
