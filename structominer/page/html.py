"""Parses HTML, and recovers what libxml2 would drop or misplace."""

from __future__ import annotations

import threading

from lxml import etree

from structominer.page.body import gather_body
from structominer.page.decoding import valid_utf8
from structominer.page.flattening import flatten
from structominer.pruning.breaks import respell_breaks
from structominer.values.text import Element


class _Parsers(threading.local):
    """A parser for each thread, since threads that share one take turns."""

    def __init__(self) -> None:
        self.html = etree.HTMLParser(encoding="utf-8", huge_tree=True)


_parsers = _Parsers()


def parse_html(markup: bytes, too_deep: bool = False) -> Element:
    """The root of the HTML in UTF-8, with all of its content inside.

    A part of a page that is `too_deep` is rewritten as that page is, since this leaves traces.
    """
    markup = respell_breaks(valid_utf8(markup).replace(b"\0", b""))
    parser = _parsers.html
    root: Element | None = None if too_deep else etree.fromstring(markup or b" ", parser)
    if too_deep or (root is not None and _stopped_at_depth_limit(parser)):
        root = etree.fromstring(flatten(markup), parser)
    if root is None:
        return etree.fromstring(b"<html></html>", parser)
    gather_body(root)
    return root


def _stopped_at_depth_limit(parser: etree.HTMLParser[Element]) -> bool:
    error = parser.error_log.last_error
    return error is not None and error.level == etree.ErrorLevels.FATAL
