"""The source for a list that may have group headings among its items."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from operator import and_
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
    number, so is a text without one that is all bold, is several words in capitals, or opens a
    match that holds the next. The last match heads nothing, and if most matches look like
    headings, all are kept.

    Args:
        guess: If false, two signs must agree. Bold or capitals then count only with a colon, or if
            such texts divide the whole list into groups. A colon, tag or class counts only with
            another of those, or for a text that lacks the items' numbers.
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
        texts = {at: _own_text(matches, at, texts) for at in texts}
        marked = {at for at, text in texts.items() if _is_marked(matches[at], text, page)}
        bold = {at for at, text in texts.items() if _is_all_within(_BOLD, matches[at], text, page)}
        capitals = {at for at, text in texts.items() if text.isupper() and " " in text}
        announcing = {at for at, text in texts.items() if text.endswith(_COLONS)}
        holding = {at for at in texts if _holds_next(matches, at)}
        numberless = {at for at, text in texts.items() if not any(map(str.isnumeric, text))}
        plain = texts.keys() - marked - announcing - (numberless & (bold | capitals | holding))
        unlike_the_items = numberless if 2 * len(plain & numberless) <= len(plain) else set()
        if self.guess:
            return marked | announcing | (unlike_the_items & (bold | capitals | holding))
        stressed = (unlike_the_items & bold, unlike_the_items & capitals)
        return (announcing & (marked | bold | holding)).union(
            unlike_the_items & (marked | announcing | holding),
            *(look for look in stressed if _divide(look, list(texts))),
        )

    def needs(self) -> Sequence[Expr] | None:
        return self.source.needs()

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        return type(self)(self.source.with_namespaces(namespaces), guess=self.guess)

    def hint(self, scope: Match, page: Page) -> str | None:
        return self.source.hint(scope, page)

    def __repr__(self) -> str:
        return f"WithoutHeadings({self.source!r}{'' if self.guess else ', guess=False'})"


def _divide(headings: set[int], places: list[int]) -> bool:
    """Whether the list is groups of items under several headings. Of many, one may lack its own."""
    starts = [at in headings for at in places]
    has_empty_group = any(map(and_, starts, [*starts[1:], True]))
    return len(headings) + any(starts[:1]) > 2 and not has_empty_group


def _holds_next(matches: Sequence[Match], at: int) -> bool:
    following = matches[at + 1] if at + 1 < len(matches) else None
    holders = following.iterancestors() if isinstance(following, etree._Element) else ()
    return any(holder is matches[at] for holder in holders)


def _own_text(matches: Sequence[Match], at: int, texts: dict[int, str]) -> str:
    """The text of a match, up to the list that is nested in it."""
    inner = texts.get(at + 1) if _holds_next(matches, at) else None
    return texts[at].partition(inner)[0].strip() if inner else texts[at]


def _is_marked(match: Match, text: str, page: Page) -> bool:
    if isinstance(match, etree._Element) and _HEADING_CLASS.search(match.get("class") or ""):
        return True
    return _is_all_within(_HEADINGS, match, text, page)


def _is_all_within(tags: Sequence[str], match: Match, text: str, page: Page) -> bool:
    inner = next(match.iter(*tags), None) if isinstance(match, etree._Element) else None
    return inner is not None and text_of(inner, page) == text
