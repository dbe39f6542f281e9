"""The source for a list that may have group headings among its items."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from typing import Self

from lxml import etree

from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match, text_of
from structominer.sources.selectors import xpath_source
from structominer.xpath.syntax import Expr

_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BOLD = ("b", "strong")
_HEADING_CLASS = re.compile(
    r"(?<!has-)(?<!with-)(?<!no-)(?:\b|_|sub)(?:heading|header|headline)\b", re.IGNORECASE
)
_COLONS = (":", "：")


class WithoutHeadings(Source):
    """The matches of a source, but for the headings of groups, such as `For the sauce:`.

    A heading ends in a colon, or has a heading's tag or class. Among items that mostly hold a
    number, so is a text without one that is all bold, or is several words in capitals. The last
    match heads nothing, and if most matches look like headings, all are kept.

    Args:
        guess: If false, markup and text must agree. A heading then ends in a colon and is bold or
            has a heading's tag or class, or it has that tag or class and lacks the items' numbers.
    """

    def __init__(self, source: str | Source, *, guess: bool = True) -> None:
        if not isinstance(source, str | Source):
            raise SchemaError(f"WithoutHeadings takes an XPath or a source object, not {source!r}")
        self.source = xpath_source(source) if isinstance(source, str) else source
        self.guess = guess

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        matches = self.source.find_all(scope, page)
        texts = {at: text for at, match in enumerate(matches) if (text := text_of(match, page))}
        headings = self._headings(matches, texts, page) - {max(texts, default=0)}
        if 2 * len(headings) > len(texts):
            return matches
        return [match for at, match in enumerate(matches) if at not in headings]

    def _headings(self, matches: Sequence[Match], texts: dict[int, str], page: Page) -> set[int]:
        marked = {at for at, text in texts.items() if _is_marked(matches[at], text, page)}
        bold = {at for at, text in texts.items() if _is_all_within(_BOLD, matches[at], text, page)}
        capitals = {at for at, text in texts.items() if text.isupper() and " " in text}
        announcing = {at for at, text in texts.items() if text.endswith(_COLONS)}
        numberless = {at for at, text in texts.items() if not any(map(str.isnumeric, text))}
        plain = texts.keys() - marked - announcing - (numberless & (bold | capitals))
        unlike_the_items = numberless if 2 * len(plain & numberless) <= len(plain) else set()
        if self.guess:
            return marked | announcing | (unlike_the_items & (bold | capitals))
        return (announcing & (marked | bold)) | (unlike_the_items & marked)

    def needs(self) -> Sequence[Expr] | None:
        return self.source.needs()

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        return type(self)(self.source.with_namespaces(namespaces), guess=self.guess)

    def hint(self, scope: Match, page: Page) -> str | None:
        return self.source.hint(scope, page)

    def __repr__(self) -> str:
        return f"WithoutHeadings({self.source!r}{'' if self.guess else ', guess=False'})"


def _is_marked(match: Match, text: str, page: Page) -> bool:
    if isinstance(match, etree._Element) and _HEADING_CLASS.search(match.get("class") or ""):
        return True
    return _is_all_within(_HEADINGS, match, text, page)


def _is_all_within(tags: Sequence[str], match: Match, text: str, page: Page) -> bool:
    inner = next(match.iter(*tags), None) if isinstance(match, etree._Element) else None
    return inner is not None and text_of(inner, page) == text
