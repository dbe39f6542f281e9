"""Makes XPath quick on very deep trees, such as lists whose items are never closed."""

from __future__ import annotations

from functools import cached_property
from itertools import islice
from typing import Any

from lxml import etree

from structominer.values.text import Element
from structominer.xpath.syntax import Expr, Operation, Path, walk
from structominer.xpath.twin import Twin

_DEEP = 100
_DO_NOTHING = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
<template match="/"/></stylesheet>"""


class Numbering:
    """Lets libxml2 sort matches by number, not by a climb to the root for each pair.

    The numbers go stale if elements move, so this is only for trees that users never get.
    """

    def __init__(self, root: Element) -> None:
        self._root = root
        self._is_done = False

    def add_if_deep(self, element: Element) -> None:
        if not self._is_done and any(True for _ in islice(element.iterancestors(), _DEEP, None)):
            self._is_done = True
            # libxslt numbers a tree before it transforms it, and lxml has no other way to ask.
            etree.XSLT(etree.XML(_DO_NOTHING))(self._root)

    def evaluate_without(self, xpath: etree.XPath, scope: Element) -> Any:
        """By number, the text after an element comes before the elements inside it."""
        return self._unnumbered.evaluate(xpath, scope) if self._is_done else xpath(scope)

    @cached_property
    def _unnumbered(self) -> Twin:
        return Twin(self._root)


def may_mix_text_and_elements(expr: Expr) -> bool:
    """Whether the selector could have to sort texts or comments among nodes of another kind."""
    parts = list(walk(expr))
    paths = ([s for s in p.steps if s.axis != "self"] for p in parts if isinstance(p, Path))
    ends = {steps[-1].test for steps in paths if steps and steps[-1].axis != "parent"}
    has_union = any(isinstance(part, Operation) and part.operator == "|" for part in parts)
    return "node()" in ends or (has_union and any(test.endswith(")") for test in ends))
