"""The source of a top-level template or pattern that names none."""

from __future__ import annotations

from collections.abc import Sequence

from structominer.errors import ConversionError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.xpath.syntax import Expr


class PageText(Source):
    """Finds the page's markup as it was received, before parsing."""

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        text = page.text
        if text is None:
            raise ConversionError(
                "the field reads the page as it came, but only its tree was given",
                "pass the page's text or bytes, or give the field a source",
            )
        return (text,)

    def needs(self) -> Sequence[Expr]:
        return ()

    def __repr__(self) -> str:
        return "the page as it came"
