"""Makes XPath quick on very deep trees, such as lists whose items are never closed."""

from __future__ import annotations

from itertools import islice

from lxml import etree

from structominer.values.text import Element

_DEEP = 100
_DO_NOTHING = """<stylesheet version="1.0" xmlns="http://www.w3.org/1999/XSL/Transform">
<template match="/"/></stylesheet>"""


def is_deep(element: Element) -> bool:
    return next(islice(element.iterancestors(), _DEEP, None), None) is not None


def number_elements(root: Element) -> None:
    """Let libxml2 sort matches by number, not by a climb to the root for each pair.

    libxslt numbers a tree before it transforms it, and lxml has no other way to ask for that.
    The numbers go stale if elements move, so this is only for trees that users never get.
    """
    etree.XSLT(etree.XML(_DO_NOTHING))(root)
