"""Builds the selectors that lead to a place through ids, classes and positions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import takewhile
from typing import NamedTuple

from structominer.analysis.headings import HEADING_TAGS
from structominer.learning import costs
from structominer.learning.element_tests import ElementDescriber, ElementTest, unit_predicate
from structominer.learning.examples import Sample
from structominer.learning.names import name_similarity
from structominer.learning.places import ValuePlace
from structominer.sources.matches import element_of
from structominer.values.text import Element
from structominer.xpath.syntax import quote

_MAX_ANCHORS = 5
_LONGEST_PATH = 6
_DEEPEST_ITEM = 4
_LAST_CSS_POSITION = 100
"""`:nth-of-type` counts each element's siblings anew, which is slow in a long list."""
XML_SPACE = " \t\r\n"


class Route(NamedTuple):
    """A selector as XPath and, if possible, as CSS, with its cost."""

    cost: float
    css: str | None
    xpath: str

    def child(self, step: ElementTest, cost: float) -> Route:
        css = self.css and step.css and f"{self.css} > {step.css}"
        cost += costs.STEP * (self.xpath == ".")  # A new wrapper inside the record would break it.
        return Route(self.cost + cost, css, f"{self.xpath}/{step.xpath}".removeprefix("./"))

    def descendant(self, step: ElementTest, cost: float) -> Route:
        css = step.css if self.xpath == "." else self.css and step.css and f"{self.css} {step.css}"
        return Route(self.cost + cost, css, f"{self.xpath}//{step.xpath}")


class RouteFinder:
    """Finds routes within one sample's scope. With `many`, they must reach a list's other items
    too.
    """

    def __init__(
        self,
        sample: Sample,
        field_name: str,
        value: object,
        *,
        many: bool,
        predicate: str | None = None,
    ) -> None:
        self.sample = sample
        self.scope = element_of(sample.scope)
        self.many = many
        self._positions = cache(self._count_siblings)
        self._tests = cache(self._list_tests)
        self.predicate = predicate
        self.describer = ElementDescriber(field_name, value, sample.page.is_xml)
        self.anywhere = "//" if sample.is_whole_page else ".//"

    def routes(self, place: ValuePlace) -> Iterator[tuple[float, Iterator[Route]]]:
        """Lazy groups of routes, each with a lower bound on their cost."""
        for start, routes in self._to_element(place.element):
            yield (
                self.lower_bound(start, place),
                (r for to in routes for r in self.endings(to, place)),
            )

    def lower_bound(self, start: float, place: ValuePlace) -> float:
        """A lower bound on the cost of a route to the place, given the cost of its start."""
        last = self._tests(place.element)[0].cost
        gain = min(last - start + costs.ANCHOR, 0) / 2
        return start + gain + place.cost + costs.SIMILAR_NAME * bool(place.attribute)

    def _to_element(self, element: Element) -> Iterator[tuple[float, Iterable[Route]]]:
        lineage = self.lineage(element)
        top = lineage[0]
        if top is not self.scope:
            yield costs.SIBLING - 0.1, self._to_sibling(top, lineage[1:])
            return
        below = lineage[1:]
        if not self.sample.is_whole_page:
            yield costs.CLASS, self.down(Route(costs.CLASS, None, "."), below)
        else:
            start = Route(costs.FROM_ROOT, None, "." if self.sample.page.anchor != "page" else "/*")
            yield start.cost, self._counted(start, below)
        if not below:
            return
        for step in self._tests(element):
            yield step.cost, [self._start(step)]
        anchors = [at for at in range(len(below) - 1) if self.describer.named(below[at])]
        for rank, at in enumerate(reversed(anchors)):
            for step in self.describer.named(below[at])[:2]:
                if rank < _MAX_ANCHORS or step.cost < costs.CLASS:
                    start = self._start(step._replace(cost=step.cost + costs.ANCHOR + 0.05 * rank))
                    yield start.cost, self.down(start, below[at + 1 :])
        for length in range(1, min(len(below), 3)):
            start = self._start(self.describer.tag(below[-length - 1]))
            yield start.cost, self.down(start, below[-length:])

    def _to_sibling(self, sibling: Element, below: Sequence[Element]) -> Iterator[Route]:
        """Routes by position among all siblings, so that no record takes the next one's value."""
        position = self.sample.siblings.index(sibling) + 1
        for step in self._tests(sibling):
            xpath = f"following-sibling::*[{position}][self::{step.xpath}]"
            yield from self.down(Route(costs.SIBLING + step.cost / 10, None, xpath), below)

    def lineage(self, element: Element) -> list[Element]:
        """The elements from the scope, or one of its siblings, down to this one."""
        tops = (self.scope, *self.sample.siblings)
        inside = list(takewhile(lambda e: e not in tops, (element, *element.iterancestors())))
        top = inside[-1].getparent() if inside else element
        return ([] if top is None else [top]) + inside[::-1]

    def _start(self, step: ElementTest) -> Route:
        return Route(step.cost, step.css, self.anywhere + step.xpath)

    def _list_tests(self, element: Element) -> list[ElementTest]:
        return list(dict.fromkeys([*self.describer.named(element), self.describer.tag(element)]))

    def down(self, start: Route, path: Sequence[Element]) -> Iterator[Route]:
        """The ways to extend a route down a path of descendants."""
        if not path:
            yield start
            return
        for step in self._tests(path[-1]):
            # A good name offsets a weak start. A weak name costs more the deeper it is.
            weakness = max(step.cost - costs.CLASS, 0) / 3
            gain = min(step.cost - start.cost + costs.ANCHOR, 0) / 2
            cost = gain + weakness * (0.3 + 0.15 * min(len(path), _LONGEST_PATH))
            yield start.descendant(step, cost + 0.05)
            if len(path) == 1:
                yield start.child(step, cost + 0.1)
        if len(path) > 1:
            for step, cost in self._positions(path[-1]):
                yield start.descendant(step, cost + 3 * costs.STEP)
            for at in range(max(len(path) - 3, 0), len(path) - 1):
                # In a record, `h3 > a` is safer than `a`, which would match any link added before
                # it.
                is_heading = start.xpath == "." and path[at].tag in HEADING_TAGS
                cost = 0 if is_heading else 2 * costs.STEP
                via = start.descendant(self.describer.tag(path[at]), cost)
                yield self._plain(via, path[at + 1 :])
        if len(path) <= _LONGEST_PATH:
            yield self._plain(start._replace(cost=start.cost + costs.STEP), path)
            yield from self._partly_counted(start, path)
        yield from self._counted(start, path)

    def _plain(self, route: Route, path: Sequence[Element]) -> Route:
        if not path:
            return route
        steps = [self.describer.tag(element) for element in path]
        names = [step.css for step in steps if step.css]
        css = " > ".join(names) if len(names) == len(steps) else None
        return route.child(
            ElementTest(0, css, "/".join(s.xpath for s in steps)), costs.STEP * len(steps)
        )

    def _counted(self, route: Route, path: Sequence[Element]) -> Iterator[Route]:
        """The path with a position wherever there are siblings, except in a list's last steps."""
        for at, element in enumerate(path):
            if self.many and len(path) - at <= _DEEPEST_ITEM:
                yield self._plain(route._replace(cost=route.cost + costs.STEP), path[at:])
            positions = self._positions(element)
            route = route.child(*(positions or [(self.describer.tag(element), costs.STEP)])[0])
        if not self.many:
            yield route

    def _partly_counted(self, start: Route, path: Sequence[Element]) -> Iterator[Route]:
        """The path with one position, as for a column of a table or the second of two lists."""
        for at, element in enumerate(path):
            if positions := self._positions(element):
                lead = self._plain(start, path[:at])
                for step, cost in positions:
                    yield self._plain(lead.child(step, cost), path[at + 1 :])

    def _count_siblings(self, element: Element) -> list[tuple[ElementTest, float]]:
        tag = str(element.tag)
        before = len(list(element.itersiblings(tag, preceding=True)))
        is_last = next(element.itersiblings(tag), None) is None
        if is_last and not before:
            return []
        _, css, xpath = self.describer.tag(element)
        css = css if before < _LAST_CSS_POSITION else None
        nth = f":nth-of-type({before + 1})" if before else ":first-of-type"
        cost = costs.POSITION + 0.1 * min(before, 10)
        steps = [(ElementTest(0, css and css + nth, f"{xpath}[{before + 1}]"), cost)]
        if is_last:
            last = ElementTest(0, css and f"{css}:last-of-type", f"{xpath}[last()]")
            steps.append((last, costs.POSITION + 0.25))
        return steps

    def endings(self, route: Route, place: ValuePlace) -> Iterator[Route]:
        """A route to the place's element, extended to its attribute or text node."""
        route = Route(route.cost + place.cost, route.css, route.xpath)
        if name := place.attribute:
            gain = (
                name_similarity(self.describer.field_name, name) if name.startswith("data-") else 0
            )
            if re.fullmatch(r"[A-Za-z][\w-]*", name, re.ASCII):
                yield _ended(route, f"::attr({name})", f"@{name}", gain)
            else:
                yield _ended(route, None, f"@*[name()={quote(name)}]", gain)
            return
        yield from self._to_text_node(route, place) if place.text_node else [route]
        if (predicate := self.predicate or unit_predicate(place.around[1])) and route.xpath != ".":
            node = f"{route.xpath}/text()" if place.text_node else route.xpath
            yield Route(route.cost + costs.PREDICATE, None, f"{node}[{predicate}]")

    def _to_text_node(self, route: Route, place: ValuePlace) -> Iterator[Route]:
        assert place.text_node is not None
        nodes = [(None, place.element.text), *((node, node.tail) for node in place.element)]
        owners = [node for node, text in nodes if (text or "").strip(XML_SPACE)]
        position = owners.index(place.text_node.previous) + 1
        if position == 1 or self.many:
            yield _ended(route, "::text", "text()", 0)
        if len(owners) > 1:
            cost = costs.POSITION * (0.3 if position == 1 else 0.6 + 0.1 * min(position, 10))
            yield _ended(route, None, f"text()[normalize-space()][{position}]", cost)
            if position == len(owners):
                yield _ended(
                    route, None, "text()[normalize-space()][last()]", costs.POSITION * 0.85
                )


def _ended(route: Route, css: str | None, xpath: str, cost: float) -> Route:
    ended = f"{route.xpath}/{xpath}".removeprefix("./")
    return Route(route.cost + cost, route.css and css and route.css + css, ended)
