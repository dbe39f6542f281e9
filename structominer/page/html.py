"""Parses HTML, and recovers what libxml2 would drop or misplace."""

from __future__ import annotations

import threading

from lxml import etree

from structominer.page.body import gather_body
from structominer.page.decoding import valid_utf8
from structominer.page.flattening import flatten
from structominer.pruning.dialect import PARSER_IS_OLD, SHIELD
from structominer.pruning.native import mend
from structominer.pruning.view import View
from structominer.values.text import Element

if PARSER_IS_OLD:
    from structominer.page.old_parser import respell as _spelt
else:

    def _spelt(markup: bytes) -> bytes:
        return markup


class _Parsers(threading.local):
    """Parsers for each thread, since threads that share one take turns."""

    def __init__(self) -> None:
        self.page = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        # A selector with `id()` gets the whole page, and no field reads the doctype.
        self.view = etree.HTMLParser(
            encoding="utf-8", huge_tree=True, collect_ids=False, default_doctype=False
        )


_parsers = _Parsers()


def parse_html(markup: bytes) -> Element:
    """The root of the HTML in UTF-8, with all of its content inside."""
    markup, too_deep, has_shields, _, _ = mend(valid_utf8(markup).replace(b"\0", b""))
    parser = _parsers.page
    root: Element | None = None if too_deep else etree.fromstring(_spelt(markup) or b" ", parser)
    if too_deep or (root is not None and _stopped_at_depth_limit(parser)):
        root = etree.fromstring(_spelt(flatten(_spelt(markup))), parser)
    if root is None:
        return etree.fromstring(b"<html></html>", parser)
    gather_body(root)
    if has_shields:
        etree.strip_tags(root, SHIELD)
    return root


def parse_view(view: View) -> Element:
    """As `parse_html`, for what the scanner wrote, which needs little of that care."""
    markup, flattened, needs_tidying, _, _ = view
    if not markup.isascii():
        markup = valid_utf8(markup)
    # A part of a page that is too deep is rewritten as that page is, since this leaves traces.
    if flattened:
        markup = flatten(_spelt(markup))
    root = etree.fromstring(_spelt(markup), _parsers.view)
    if needs_tidying:
        gather_body(root)
        etree.strip_tags(root, SHIELD)
    return root


def _stopped_at_depth_limit(parser: etree.HTMLParser[Element]) -> bool:
    error = parser.error_log.last_error
    return error is not None and error.level == etree.ErrorLevels.FATAL
