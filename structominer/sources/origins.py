"""The way back to the tree, for matches that a source had to copy out of it."""

from __future__ import annotations

from structominer.page import Page
from structominer.values.text import Element

Origins = dict[Element, Element]
"""For each copied element, the one in the tree that it stands for."""


def origins_of(page: Page) -> Origins:
    """Call it as `page.shared(origins_of)`."""
    return {}


def in_tree(element: Element | None, page: Page) -> Element | None:
    """The element itself or, for a copy, the one that it was made from."""
    return None if element is None else page.shared(origins_of).get(element, element)
