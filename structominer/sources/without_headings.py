"""The source for a list that may have group headings among its items."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from operator import and_
from typing import Self

from lxml import etree

from structominer.analysis.headings import HEADING_TAGS
from structominer.analysis.pairs.items import COLONS
from structominer.errors import SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match, text_of
from structominer.sources.selectors import xpath_source
from structominer.xpath.syntax import Expr

_BOLD = ("b", "strong")
_HEADING_CLASS = re.compile(
    r"(?<!has-)(?<!with-)(?<!no-)(?:\b|_|sub)(?:heading|header|headline)\b", re.IGNORECASE
)


class WithoutHeadings(Source):
    """The matches of a source, but for the headings of groups, such as `For the sauce:`.

    A match is a heading if it ends in a colon, or has a heading's tag or class. Where most items
    hold a number, as ingredients do, a match without one is also a heading if it is all bold, is
    several words in capitals, or contains the next match. The last match is never a heading. If
    most matches look like headings, all are kept.

    Args:
        guess: If false, one sign is not enough. `<b>Sauce:</b>` is left out, and so is `Sauce:`
            among items with numbers. A plain `<b>Sauce</b>` is left out only if several such texts
            divide the list into groups.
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
        with_colon = {at for at, text in texts.items() if text.endswith(COLONS)}
        containing = {at for at in texts if _holds_next(matches, at)}
        numberless = {at for at, text in texts.items() if not any(map(str.isnumeric, text))}
        plain = texts.keys() - marked - with_colon - (numberless & (bold | capitals | containing))
        unlike_the_items = numberless if 2 * len(plain & numberless) <= len(plain) else set()
        if self.guess:
            return marked | with_colon | (unlike_the_items & (bold | capitals | containing))
        stressed = (unlike_the_items & bold, unlike_the_items & capitals)
        return (with_colon & (marked | bold | containing)).union(
            unlike_the_items & (marked | with_colon | containing),
            *(look for look in stressed if _divide_into_groups(look, list(texts))),
        )

    def needs(self) -> Sequence[Expr] | None:
        return self.source.needs()

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        return type(self)(self.source.with_namespaces(namespaces), guess=self.guess)

    def hint(self, scope: Match, page: Page) -> str | None:
        return self.source.hint(scope, page)

    def __repr__(self) -> str:
        return f"WithoutHeadings({self.source!r}{'' if self.guess else ', guess=False'})"


def _divide_into_groups(headings: set[int], places: list[int]) -> bool:
    """Whether several headings each have items under them. The first group may have none."""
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
    return _is_all_within(HEADING_TAGS, match, text, page)


def _is_all_within(tags: Iterable[str], match: Match, text: str, page: Page) -> bool:
    inner = next(match.iter(*tags), None) if isinstance(match, etree._Element) else None
    return inner is not None and text_of(inner, page) == text
