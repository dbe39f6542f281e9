"""Parses with libxml2: the HTML that the scanner writes, and XML, strictly."""

from __future__ import annotations

import re
import threading

from lxml import etree

from structominer.errors import PageError
from structominer.page.decoding import valid_utf8
from structominer.pruning.libxml2 import PARSER_IS_OLD, SHIELD
from structominer.pruning.native import Markup
from structominer.pruning.view import View
from structominer.values.text import Element

if PARSER_IS_OLD:
    from structominer.page.old_parser import rewrite

_starts_with_rows = re.compile(rb"(?is)(?:\s|<!--.*?-->)*+<t(?:[rdh]|head|body|foot)[\s>]").match


class _Parsers(threading.local):
    """Parsers for each thread, since threads that share one take turns."""

    def __init__(self) -> None:
        self.page = etree.HTMLParser(encoding="utf-8", huge_tree=True)
        # A selector with `id()` gets the whole page, and no field reads the doctype.
        self.view = etree.HTMLParser(
            encoding="utf-8", huge_tree=True, collect_ids=False, default_doctype=False
        )


_parsers = _Parsers()


def parse_html(markup: bytes | Markup) -> Element:
    """The root of the tree that a browser builds of the HTML in UTF-8."""
    markup = Markup(markup) if isinstance(markup, bytes) else markup
    root = _parse(markup.whole(), _parsers.page)
    if markup.was_rewritten:  # Its line numbers are no longer the page's, and 0 is unknown.
        for element in root.iter("*"):
            element.sourceline = 0  # type: ignore[misc]
    return root


def with_table_around_rows(markup: bytes) -> bytes:
    """A fragment that starts with rows or cells is meant for a table. Outside one they are lost."""
    return b"<table>" + markup if _starts_with_rows(markup) else markup


def parse_view(view: View) -> Element:
    """The root of the part of that tree which a plan keeps."""
    return _parse(view, _parsers.view)


def _parse(view: View, parser: etree.HTMLParser[Element]) -> Element:
    markup = valid_utf8(view.markup)
    root = etree.fromstring(rewrite(markup) if PARSER_IS_OLD else markup, parser)
    if view.has_shields:
        etree.strip_tags(root, SHIELD)
    return root


def parse_xml(markup: bytes) -> Element:
    """The root of the XML in UTF-8, whatever encoding its declaration names."""
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities="internal", no_network=True, huge_tree=True
    )
    try:
        return etree.fromstring(valid_utf8(markup).lstrip(), parser)
    except etree.XMLSyntaxError as error:
        raise PageError(
            f"malformed XML: {error.msg}; to read it leniently, set Meta.format = 'html'"
        ) from None
