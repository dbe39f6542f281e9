"""Values that an element takes from its ancestors."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

from structominer.values.text import Element

T = TypeVar("T")


def inherited(
    element: Element | None,
    known: dict[Element, T],
    default: T,
    extend: Callable[[T, Element], T] | None = None,
) -> T:
    """The value of the nearest ancestor-or-self in `known`, or else `default`.

    `extend(parent_value, child)` changes it on the way back down. Every result is added to
    `known`, so that all the elements of a page together take linear time.
    """
    climbed = []
    while element is not None and element not in known:
        climbed.append(element)
        element = element.getparent()
    value = default if element is None else known[element]
    for node in reversed(climbed):
        value = known[node] = value if extend is None else extend(value, node)
    return value
