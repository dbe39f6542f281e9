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
_HEADING_CLASS = re.compile(r"(?:\b|_|sub)(?:heading|header|headline)\b", re.IGNORECASE)


class WithoutHeadings(Source):
    """The matches of a source, but for the headings of groups, such as `For the sauce:`.

    A heading ends in a colon, or has a heading's tag or class. Among items that mostly hold a
    number, so is a text without one that is all bold, or is several words in capitals. The last
    match heads nothing, and if most matches look like headings, all are kept.
    """

    def __init__(self, source: str | Source) -> None:
        if not isinstance(source, str | Source):
            raise SchemaError(f"WithoutHeadings takes an XPath or a source object, not {source!r}")
        self.source = xpath_source(source) if isinstance(source, str) else source

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        matches = self.source.find_all(scope, page)
        texts = {at: text for at, match in enumerate(matches) if (text := text_of(match, page))}
        headings = {at for at, text in texts.items() if _is_marked(matches[at], text, page)}
        striking = {at for at, text in texts.items() if _stands_out(matches[at], text, page)}
        plain = [texts[at] for at in texts.keys() - headings - striking]
        if 2 * sum(map(_has_number, plain)) >= len(plain):
            headings |= striking
        headings.discard(max(texts, default=0))
        if 2 * len(headings) > len(texts):
            return matches
        return [match for at, match in enumerate(matches) if at not in headings]

    def needs(self) -> Sequence[Expr] | None:
        return self.source.needs()

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        return type(self)(self.source.with_namespaces(namespaces))

    def hint(self, scope: Match, page: Page) -> str | None:
        return self.source.hint(scope, page)

    def __repr__(self) -> str:
        return f"WithoutHeadings({self.source!r})"


def _is_marked(match: Match, text: str, page: Page) -> bool:
    if isinstance(match, etree._Element) and _HEADING_CLASS.search(match.get("class", "")):
        return True
    return text.endswith((":", "：")) or _is_all_within(_HEADINGS, match, text, page)


def _stands_out(match: Match, text: str, page: Page) -> bool:
    is_capitals = text.isupper() and " " in text
    return not _has_number(text) and (is_capitals or _is_all_within(_BOLD, match, text, page))


def _is_all_within(tags: Sequence[str], match: Match, text: str, page: Page) -> bool:
    inner = next(match.iter(*tags), None) if isinstance(match, etree._Element) else None
    return inner is not None and text_of(inner, page) == text


def _has_number(text: str) -> bool:
    return any(map(str.isnumeric, text))
