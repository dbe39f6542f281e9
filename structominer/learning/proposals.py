"""Step 2: proposes the sources that may lead to a value, the most lasting first."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from structominer.learning import costs
from structominer.learning.data import value_paths
from structominer.learning.examples import Sample
from structominer.learning.labels import caption_routes, captions, label_only_captions
from structominer.learning.names import kinship
from structominer.learning.places import Place, find_places
from structominer.learning.routes import Route, Router
from structominer.sources.base import Source
from structominer.sources.label import Label
from structominer.sources.meta_tag import MetaTag
from structominer.sources.selectors import CSS, XPath
from structominer.tables.column import Column
from structominer.tables.table_row import TableRow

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


def for_value(
    sample: Sample, name: str, value: Any, kind: type, *, many: bool, likeness: str | None = None
) -> list[Proposal]:
    """The sources for a single value or, with `many`, for a list that it is an item of."""
    router = Router(sample, name, value, many=many, likeness=likeness)
    places = find_places(sample, value, kind)[:_MOST_PLACES]
    if many and len(sample.value) == 1:
        places = [p._replace(cost=p.cost + costs.AROUND_LONE_ITEM * p.level) for p in places]
    in_data = [Proposal(*path) for path in value_paths(sample, name, value, kind, many=many)]
    # Beside a place that is the value, few that only hold it are worth a look.
    whole = [place for place in places if place.before is None]
    parts = [place for place in places if place.before is not None]
    places = whole + (parts[:_MOST_PARTS] if whole else parts)
    return in_data + [proposal for place in places for proposal in for_place(router, place)]


def for_place(router: Router, place: Place) -> Iterator[Proposal]:
    is_part = place.before is not None
    element = place.element
    name = (element.get("property") or element.get("name", "")).strip()
    if name and element.tag == "meta" and place.attribute == "content":
        cost = costs.META_TAG + kinship(router.describer.field_name, name)
        yield Proposal(cost, MetaTag, (name,), is_part)
        return
    for route in router.routes(place):
        yield from_route(route, is_part)
    for cost, text in label_only_captions(router, place):
        yield from _by_label(place, cost, text)
    for caption in captions(router, place):
        if caption.distance >= 0:
            yield from _by_label(place, caption.cost, caption.text)
        for route in caption_routes(router, place, caption):
            yield from_route(route, is_part or caption.piece is None)
    if isinstance(row := router.sample.scope, TableRow):
        around = router.lineage(place.element)
        for at, cell in enumerate(row.row.elements or ()):
            if cell in around and at < len(row.body.header.names):
                yield Proposal(costs.COLUMN, Column, (row.body.header.names[at],))


def _by_label(place: Place, cost: float, text: str) -> Iterator[Proposal]:
    if not place.attribute:
        setting = max(place.cost - costs.TEXT_NODE, costs.AROUND_LINK * place.is_link)
        yield Proposal(cost + setting, Label, (text.rstrip(":： "),))


def from_route(route: Route, needs_hole: bool = False) -> Proposal:
    if route.css is None:
        return Proposal(route.cost, XPath, (route.xpath,), needs_hole, route.xpath)
    return Proposal(route.cost, CSS, (route.css,), needs_hole, route.xpath)
