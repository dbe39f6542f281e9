"""A view of a tree in which tables have the `tbody` elements that a browser implies."""

from __future__ import annotations

import copy
from typing import Any

from lxml import etree

from structominer.values.text import Element

_SECTIONS = frozenset({"thead", "tbody", "tfoot", "caption", "colgroup", "col"})
_ROW_WRAPPERS = ("form", "div", "span", "font", "center")


class ImpliedBodies:
    """Evaluates selectors that name `tbody`. The tree is never changed, as others read it too."""

    def __init__(self, root: Element) -> None:
        self._to_view: dict[Element, Element] = {}
        self._to_page: dict[Element, Element] = {}
        top = root.getroottree().getroot()
        if not any(map(_has_bare_rows, top.iter("table"))):
            return
        view = copy.deepcopy(top)
        self._to_view = dict(zip(top.iter(), view.iter(), strict=True))
        self._to_page = {twin: node for node, twin in self._to_view.items()}
        for table in list(filter(_has_bare_rows, view.iter("table"))):
            _wrap_rows(table)

    def evaluate(self, xpath: etree.XPath, scope: Element) -> Any:
        result = xpath(self._to_view.get(scope, scope))
        if isinstance(result, list):
            return [self._to_page.get(node, node) for node in result]
        return result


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
