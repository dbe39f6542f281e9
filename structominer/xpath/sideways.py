"""Takes a step along a following or preceding axis from many elements at once.

libxml2 walks the axis afresh from each. Here it lists the step's candidates once, and each element
gets its run of them by bisection.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import count, islice
from typing import Any

from structominer.values.columns import Groups
from structominer.values.text import Element
from structominer.xpath.order import DocumentOrder, ancestors_of
from structominer.xpath.rewrites import SIBLING_AXES
from structominer.xpath.syntax import Literal, Step, is_positional

SIDEWAYS_AXES = (*SIBLING_AXES, "following", "preceding")
_MANY_STARTS = 32
"""From fewer elements, libxml2 is quicker."""


class SidewaysStep:
    """A step such as `following-sibling::p[@id][1]` or `preceding::h2`."""

    def __init__(self, axis: str, position: int | None, find: Callable[[Element], Any]) -> None:
        self._axis = axis
        self._position = position
        self._find_candidates = find

    @classmethod
    def of(cls, step: Step, compile: Callable[[Step], Callable[..., Any]]) -> SidewaysStep | None:
        """The step, if it finds elements, and counts them in a last predicate or not at all."""
        axis, test, predicates = step
        position = None
        match predicates:
            case (*tests, Literal(float(number))) if number >= 1 and number.is_integer():
                predicates, position = tuple(tests), int(number)
        if axis not in SIDEWAYS_AXES or test.endswith(")") or any(map(is_positional, predicates)):
            return None
        downward = "child" if axis in SIBLING_AXES else "descendant"
        return cls(axis, position, compile(Step(downward, test, predicates)))

    def from_each(self, elements: Sequence[Element], order: DocumentOrder) -> Groups[Any] | None:
        """What the step finds from each element, or `None` to leave that to libxml2."""
        if self._axis in SIBLING_AXES:
            return self._siblings(elements)
        if len(elements) < _MANY_STARTS or not all(map(order.numbers.__contains__, elements)):
            return None
        candidates = self._find_candidates(order.root)
        numbers = [order.numbers[candidate] for candidate in candidates]
        if self._axis == "following":
            firsts = (bisect_left(numbers, end) for end in order.ends(elements))
            return _groups(candidates, [self._run(range(at, len(numbers))) for at in firsts])
        stops = [bisect_left(numbers, order.numbers[element]) for element in elements]
        if ancestors_of(elements).isdisjoint(candidates):
            return _groups(candidates, [self._run(range(stop)[::-1]) for stop in stops])
        if self._position is None:
            return None
        # An element's ancestors start before it, but do not precede it.
        ends, runs = order.ends(candidates), []
        for element, stop in zip(elements, stops, strict=True):
            before = (at for at in range(stop)[::-1] if ends[at] <= order.numbers[element])
            runs.append(self._run(list(islice(before, self._position))))
        return _groups(candidates, runs)

    def _siblings(self, elements: Sequence[Element]) -> Groups[Any] | None:
        parents: list[Any] = [element.getparent() for element in elements]
        if None in parents or len(parents) - len(set(parents)) < _MANY_STARTS:
            return None
        candidates: list[Element] = []
        runs, families = [], {}
        for element, parent in zip(elements, parents, strict=True):
            if parent not in families:
                index, found = dict(zip(parent, count())), self._find_candidates(parent)
                family = range(len(candidates), len(candidates) + len(found))
                families[parent] = family, index, [index[child] for child in found]
                candidates += found
            family, index, numbers = families[parent]
            if self._axis == "following-sibling":
                runs.append(self._run(family[bisect_right(numbers, index[element]) :]))
            else:
                runs.append(self._run(family[: bisect_left(numbers, index[element])][::-1]))
        return _groups(candidates, runs)

    def _run(self, nearest_first: Sequence[int]) -> tuple[int, int]:
        """The start and stop of what the step keeps of adjacent candidates."""
        if self._position:
            nearest_first = nearest_first[self._position - 1 : self._position]
        start = min(nearest_first[0], nearest_first[-1]) if nearest_first else 0
        return start, start + len(nearest_first)


def _groups(candidates: Sequence[Element], runs: Sequence[tuple[int, int]]) -> Groups[Any]:
    return Groups(candidates, [start for start, _ in runs], [stop for _, stop in runs])
