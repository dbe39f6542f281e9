"""A copy of a tree for selectors to run on. The tree is never changed, as others read it too."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from structominer.values.text import Element


class Twin:
    def __init__(self, element: Element) -> None:
        top = element.getroottree().getroot()
        self.root = copy.deepcopy(top)
        self._twins = dict(zip(top.iter(), self.root.iter(), strict=True))
        self._originals = {twin: node for node, twin in self._twins.items()}

    def evaluate(self, xpath: Callable[[Element], Any], scope: Element) -> Any:
        """What the selector finds in the copy, with the original in place of each element."""
        result = xpath(self._twins.get(scope, scope))
        if isinstance(result, list):
            return [self._originals.get(node, node) for node in result]
        return result
