"""The field for content as Markdown."""

from __future__ import annotations

import copy
from contextlib import suppress
from html import escape

from lxml import etree

from structominer.analysis.visibility import is_rendered
from structominer.fields.single import Absent, SingleField
from structominer.fields.urls import link_of
from structominer.page import Page
from structominer.sources.matches import Found, Match, html_inside, lines_of
from structominer.values.text import Element
from structominer.values.urls import is_script, needs_base, resolve_url

_HIDDEN = "structominer-hidden"
_TABLE_PARTS = ("thead", "tbody", "tfoot", "tr")


class MarkdownField(SingleField[str, Absent]):
    """The visible content as GitHub Flavored Markdown, with its links resolved."""

    def convert(self, text: str) -> str:
        return text

    def _read(self, match: Match, page: Page) -> str:
        import turbohtml

        element = match.search_root if isinstance(match, Found) else match
        if isinstance(element, etree._Element) and page.is_xml:
            element = html_inside(element)
        if isinstance(element, etree._Element):
            markup = _visible_markup(element, page)
        else:
            markup = escape(lines_of(match, page)).replace("\n", "<br>")
        return turbohtml.parse(markup).to_markdown().strip()


def _visible_markup(element: Element, page: Page) -> str:
    root = copy.copy(element)
    for node in [node for node in root.iterdescendants(etree.Element) if not is_rendered(node)]:
        node.tag = _HIDDEN
    etree.strip_elements(root, _HIDDEN, with_tail=False)
    for node in root.iter("a", "img"):
        name = "href" if node.tag == "a" else "src"
        link = node.get(name) if node.tag == "a" else link_of(node)
        node.attrib.pop(name, "")
        if link and not is_script(link) and not (name == "href" and link.startswith("data:")):
            base = page.base_url(element if page.is_xml else None) if needs_base(link) else None
            with suppress(ValueError):  # What is no address is left as text.
                node.set(name, resolve_url(link, base))
    markup = etree.tostring(root, encoding="unicode", method="html", with_tail=False)
    return f"<!doctype html><body>{'<table>' if root.tag in _TABLE_PARTS else ''}{markup}"
