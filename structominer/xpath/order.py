"""The document order of a tree's nodes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import count
from typing import Any

from lxml import etree

from structominer.values.text import Element

_count_elements = etree.XPath("count(descendant-or-self::*)", regexp=False)


class DocumentOrder:
    """Numbers the nodes under a root, so that each subtree is one range of numbers."""

    def __init__(self, root: Element) -> None:
        self.root = root
        self._ends: dict[Element, int] = {}

    @cached_property
    def size(self) -> int:
        """How many elements there are. Counting is much cheaper than numbering."""
        return int(_count_elements(self.root))

    @cached_property
    def numbers(self) -> dict[Element, int]:
        return dict(zip(self.root.iter(), count()))

    def ends(self, elements: Sequence[Element]) -> list[int]:
        """For each element, the number of the first node after its subtree."""
        following: list[Element] = list(map(etree._Element.getnext, elements))  # type: ignore[arg-type]
        return [
            self._end_of_last_child(element) if end is None else end
            for element, end in zip(elements, map(self.numbers.get, following), strict=True)
        ]

    def _end_of_last_child(self, element: Element) -> int:
        climbed = []
        node: Element | None = element
        end = None
        while end is None and node is not None and node is not self.root:
            climbed.append(node)
            following = node.getnext()
            end = self._ends.get(node) if following is None else self.numbers[following]
            node = node.getparent()
        end = len(self.numbers) if end is None else end
        self._ends.update(dict.fromkeys(climbed, end))
        return end

    def outermost(self, elements: Sequence[Element]) -> list[Element]:
        """Of elements in document order, those that are inside no other."""
        kept, reached = [], 0
        for element, end in zip(elements, self.ends(elements), strict=True):
            if self.numbers[element] >= reached:
                kept.append(element)
                reached = end
        return kept


def ancestors_of(elements: Iterable[Element]) -> set[Element]:
    """Every element that has one of these inside it."""
    found: set[Element] = set()
    level: set[Any] = set(elements)
    while level := {element.getparent() for element in level} - found - {None}:
        found |= level
    return found
