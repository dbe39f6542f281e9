"""Step 2: proposes the sources that may lead to a value, the most lasting first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from heapq import heapify, heappop, heappush
from itertools import repeat
from math import inf
from typing import Any, NamedTuple

from structominer.learning import costs
from structominer.learning.embedded_data import value_paths
from structominer.learning.examples import Sample
from structominer.learning.labels import caption_routes, captions, label_only_captions
from structominer.learning.names import name_similarity
from structominer.learning.places import ValuePlace, find_places
from structominer.learning.routes import Route, Router
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.meta_tag import MetaTag
from structominer.sources.selectors import CSS, XPath
from structominer.tables.column import Column, TableRow

_COMPARES_TEXT = re.compile(r"normalize-space\(\)[=,]")
_MOST_PLACES = 24
_MOST_PARTS = 6


class Proposal(NamedTuple):
    """A source that is not made yet, since most are never tried."""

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


Group = tuple[float, Iterable[Proposal]]
"""Proposals that are made on demand, after the least that one of them can cost."""


def _cheapest_first(groups: Iterable[Group]) -> Iterator[Proposal]:
    """As `in_order`. The first few are mostly enough, so a group waits until it is its turn."""
    waiting: list[tuple[float, int, int, Any]] = [
        (floor - 1e-9, at, -1, group) for at, (floor, group) in enumerate(groups)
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
    router = Router(sample, name, value, many=many, predicate=predicate)
    places = find_places(sample, value, kind)[:_MOST_PLACES]
    if many and len(sample.value) == 1 and not sample.is_open:
        places = [p._replace(cost=p.cost + costs.AROUND_LONE_ITEM * p.level) for p in places]
    in_data = [Proposal(*path) for path in value_paths(sample, name, value, kind, many=many)]
    # Beside a place that is the value, few that only hold it are worth a look.
    whole = [place for place in places if place.before is None]
    parts = [place for place in places if place.before is not None]
    places = whole + (parts[:_MOST_PARTS] if whole else parts)
    groups = (group for place in places for group in _for_place(router, place))
    return _cheapest_first([(-inf, in_data), *groups])


def for_containers(
    sample: Sample, name: str, containers: Iterable[ValuePlace], *, many: bool
) -> list[Proposal]:
    """In order, the selectors for elements that each hold a record."""
    router = Router(sample, name, "", many=many)
    groups = (group for place in containers for _, group in _for_place(router, place))
    return in_order(proposal for group in groups for proposal in group if proposal.xpath)


def _for_place(router: Router, place: ValuePlace) -> Iterator[Group]:
    is_part = place.before is not None
    element = place.element
    name = (element.get("property") or element.get("name", "")).strip()
    if name and element.tag == "meta" and place.attribute == "content":
        cost = costs.META_TAG + name_similarity(router.describer.field_name, name)
        yield cost, [Proposal(cost, MetaTag, (name,), is_part)]
        return
    for floor, routes in router.routes(place):
        yield floor + costs.HOLE * is_part, map(from_route, routes, repeat(is_part))
    for cost, text in label_only_captions(router, place):
        yield cost, _by_label(place, cost, text)
    for caption in captions(router, place):
        if caption.distance >= 0:
            yield caption.cost, _by_label(place, caption.cost, caption.text)
        needs_hole, routes = (
            is_part or caption.piece is None,
            caption_routes(router, place, caption),
        )
        floor = router.floor(caption.cost, place) + costs.HOLE * needs_hole
        yield floor, map(from_route, routes, repeat(needs_hole))
    if isinstance(row := router.sample.scope, TableRow):
        around = router.lineage(place.element)
        for at, cell in enumerate(row.row.elements or ()):
            if cell in around and at < len(row.body.header.names):
                yield costs.COLUMN, [Proposal(costs.COLUMN, Column, (row.body.header.names[at],))]


def _by_label(place: ValuePlace, cost: float, text: str) -> Iterator[Proposal]:
    if not place.attribute:
        setting = max(place.cost - costs.TEXT_NODE, costs.AROUND_LINK * place.is_link)
        yield Proposal(cost + setting, Label, (text.rstrip(":： "),))


def from_route(route: Route, needs_hole: bool = False) -> Proposal:
    if route.css is None:
        return Proposal(route.cost, XPath, (route.xpath,), needs_hole, route.xpath)
    return Proposal(route.cost, CSS, (route.css,), needs_hole, route.xpath)
