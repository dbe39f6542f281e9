"""The source for the main text of a page."""

from __future__ import annotations

from collections.abc import Sequence

from lxml import etree

from structominer.extras import require
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.sources.ranked.base import check_whole_page
from structominer.xpath.syntax import Expr


class MainText(Source):
    """The body of the page's article, a paragraph to a line. It needs the `text` extra."""

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        check_whole_page(self, scope, page)
        require("text", "trafilatura")
        from trafilatura import extract

        # From the tree, so that a page gives the same text whether or not it came parsed.
        markup = etree.tostring(page.full.root, encoding="unicode", method="html", with_tail=False)
        text = extract(markup, include_comments=False)
        return (text,) if text else ()

    def needs(self) -> Sequence[Expr]:
        return ()  # It reads the full page, and leaves the other fields their pruned one.

    def hint(self, scope: Match, page: Page) -> str:
        return "the page has no running text: give the field a selector, or pass optional=True"

    def __repr__(self) -> str:
        return "MainText()"
