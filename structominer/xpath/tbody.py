"""A view of a tree in which tables have the `tbody` elements that a browser implies."""

from __future__ import annotations

import copy
from collections.abc import Callable
from typing import Any

from structominer.values.text import Element

_SECTIONS = frozenset({"thead", "tbody", "tfoot", "caption", "colgroup", "col"})


class TreeCopy:
    """A copy of a tree for selectors to run on. The tree is never changed, as others read it."""

    def __init__(self, element: Element) -> None:
        top = element.getroottree().getroot()
        self.root = copy.deepcopy(top)
        self._copies = dict(zip(top.iter(), self.root.iter(), strict=True))
        self._originals = {copied: node for node, copied in self._copies.items()}

    def evaluate(self, xpath: Callable[[Element], Any], scope: Element) -> Any:
        """What the selector finds in the copy, with the original in place of each element."""
        result = xpath(self._copies.get(scope, scope))
        if isinstance(result, list):
            return [self._originals.get(node, node) for node in result]
        return result


def with_implied_bodies(root: Element) -> TreeCopy | None:
    """The copy for selectors that name `tbody`, if the tree lacks any."""
    if not any(map(_has_bare_rows, root.getroottree().iter("table"))):
        return None
    copied = TreeCopy(root)
    for table in list(filter(_has_bare_rows, copied.root.iter("table"))):
        _wrap_rows(table)
    return copied


def _has_bare_rows(table: Element) -> bool:
    return table.find("tr") is not None


def _wrap_rows(table: Element) -> None:
    """An implied body runs from a row to the next section, and takes in any script or form."""
    body = None
    for child in list(table):
        if child.tag in _SECTIONS:
            body = None
        elif body is None and child.tag == "tr":
            body = table.makeelement("tbody")
            child.addprevious(body)
        if body is not None:
            body.append(child)
