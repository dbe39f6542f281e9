"""A view of a tree in which tables have the `tbody` elements that a browser implies."""

from __future__ import annotations

from structominer.values.text import Element
from structominer.xpath.twin import Twin

_SECTIONS = frozenset({"thead", "tbody", "tfoot", "caption", "colgroup", "col"})
_ROW_WRAPPERS = ("form", "div", "span", "font", "center")


def with_implied_bodies(root: Element) -> Twin | None:
    """The copy for selectors that name `tbody`, if the tree lacks any."""
    if not any(map(_has_bare_rows, root.getroottree().iter("table"))):
        return None
    twin = Twin(root)
    for table in list(filter(_has_bare_rows, twin.root.iter("table"))):
        _wrap_rows(table)
    return twin


def _bare_rows(child: Element) -> list[Element]:
    if child.tag == "tr":
        return [child]
    return list(child.iterchildren("tr")) if child.tag in _ROW_WRAPPERS else []


def _has_bare_rows(table: Element) -> bool:
    return any(map(_bare_rows, table.iterchildren("tr", *_ROW_WRAPPERS)))


def _wrap_rows(table: Element) -> None:
    body = None
    for child in list(table):
        if child.tag in _SECTIONS:
            body = None
        for row in _bare_rows(child):
            if body is None:
                body = table.makeelement("tbody")
                child.addprevious(body)
            body.append(row)
