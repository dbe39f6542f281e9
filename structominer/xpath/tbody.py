"""A view of a tree in which tables have the `tbody` elements that a browser implies."""

from __future__ import annotations

from structominer.values.text import Element
from structominer.xpath.twin import Twin

_SECTIONS = frozenset({"thead", "tbody", "tfoot", "caption", "colgroup", "col"})


def with_implied_bodies(root: Element) -> Twin | None:
    """The copy for selectors that name `tbody`, if the tree lacks any."""
    if not any(map(_has_bare_rows, root.getroottree().iter("table"))):
        return None
    twin = Twin(root)
    for table in list(filter(_has_bare_rows, twin.root.iter("table"))):
        _wrap_rows(table)
    return twin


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
