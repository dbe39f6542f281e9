"""Finds spots outwards from the headline, and measures how far from it each stands."""

from __future__ import annotations

import sys
from bisect import bisect_right
from collections.abc import Callable, Iterable
from itertools import count
from typing import TypeAlias

from structominer.dates.spots import Spot
from structominer.values.text import Element

BREAKS = frozenset({"p", "h1", "h2", "h3", "nav"})
"""Distance from the headline is counted in these elements."""
CLOSE = 2
"""The greatest distance at which a spot is close to the headline."""

Finder: TypeAlias = Callable[[list[Element]], Iterable[Spot]]


class Walk:
    """A body in the order of reading. `lineage` is the headline and its ancestors."""

    def __init__(self, lineage: list[Element]) -> None:
        headline, body = lineage[0], lineage[-1]
        self._nodes = list(body.iter())
        self._positions = positions = dict(zip(self._nodes, count()))
        self._breaks = [positions[node] for node in body.iter(*BREAKS) if node is not headline]
        self._start = positions[headline]
        self._breaks_above = bisect_right(self._breaks, self._start)
        menus = (positions[menu] for menu in body.iter("nav"))
        self._navigation = max((at for at in menus if at < self._start), default=0)
        self._lineage = lineage
        self._rises = dict(zip(lineage, count()))

    def within(self, distance: int, find: Finder, most_nodes: int = sys.maxsize) -> list[Spot]:
        """The spots up to a distance from the headline."""
        start, end = self._span(distance)
        start, end = max(start, self._start - most_nodes), min(end, self._start + most_nodes)
        return self._located(find(self._nodes[start:end]))

    def beyond(self, distance: int, find: Finder) -> list[Spot]:
        """The other spots."""
        start, end = self._span(distance)
        return self._located(find(self._nodes[:start] + self._nodes[end:]))

    def everywhere(self, find: Finder) -> list[Spot]:
        return self._located(find(self._nodes))

    def precedes(self, spot: Spot, element: Element) -> bool:
        return spot.position < self._positions[element]

    def _span(self, distance: int) -> tuple[int, int]:
        first, last = self._breaks_above - distance - 1, self._breaks_above + distance + 1
        end = self._breaks[last] if last < len(self._breaks) else len(self._nodes)
        return self._breaks[first] if first >= 0 else 0, end

    def _located(self, found: Iterable[Spot]) -> list[Spot]:
        spots = [spot for spot in found if spot.holder in self._positions]
        for spot in spots:
            at = spot.position = self._positions[spot.holder if spot.after is None else spot.after]
            spot.is_below = at >= self._start or spot.after in self._lineage
            spot.is_above_navigation = at < self._navigation and not spot.is_below
            spot.distance = abs(bisect_right(self._breaks, at) - self._breaks_above)
            spot.rise = self._rise(spot.holder)
            # The paragraph that a date stands in is not between it and the headline.
            if spot.is_below and spot.distance and _is_in_break(spot.holder):
                spot.distance -= 1
        return spots

    def _rise(self, element: Element) -> int:
        way_up = []
        node: Element | None = element
        while node is not None and node not in self._rises:
            way_up.append(node)
            node = node.getparent()
        rise = 0 if node is None else self._rises[node]
        self._rises.update(dict.fromkeys(way_up, rise))
        return rise


def nearest_first(spots: list[Spot]) -> list[Spot]:
    return sorted(
        spots, key=lambda spot: (spot.distance, spot.rise, not spot.is_below, spot.position)
    )


def _is_in_break(element: Element) -> bool:
    parent = element.getparent()
    return element.tag in BREAKS or (parent is not None and parent.tag in BREAKS)
