"""Many matches at once: the ways to hold and read a column of them without work for each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeGuard, cast, overload

from lxml import etree

from structominer.page import Page
from structominer.sources.matches import (
    Data,
    Found,
    Match,
    element_of,
    text_of,
)
from structominer.values.columns import take
from structominer.values.text import Element, collapse_all
from structominer.xpath.order import DocumentOrder
from structominer.xpath.query import Rows

_language_attributes = etree.XPath(
    "/descendant::*/@lang | /descendant::*/@*[name() = 'xml:lang']", regexp=False
)
_LEAVES = (etree._Comment, etree._ProcessingInstruction, etree._Entity)


class LazyMatches(Sequence[Match]):
    """Matches that are only made if someone asks for one: `make(texts[n], holders[n])`."""

    def __init__(
        self, texts: Sequence[Any], holders: Sequence[Any], make: Callable[[Any, Any], Match]
    ) -> None:
        self.texts = texts
        self.holders = holders
        self.make = make

    def __len__(self) -> int:
        return len(self.texts)

    @overload
    def __getitem__(self, index: int) -> Match: ...

    @overload
    def __getitem__(self, index: slice) -> Sequence[Match]: ...

    def __getitem__(self, index: int | slice) -> Match | Sequence[Match]:
        if isinstance(index, slice):
            return take_matches(self, range(len(self))[index])
        return self.make(self.texts[index], self.holders[index])

    def __iter__(self) -> Iterator[Match]:
        return map(self.make, self.texts, self.holders)


class TextColumn(LazyMatches):
    """Matches whose `text_of` is known, such as a table's cells or a pattern's holes."""

    are_elements = False
    """Whether the holders are the matches themselves."""


class RecordScopes(LazyMatches):
    """The scopes of many records, with what they hand to some of their children, by name."""

    parts: Mapping[str, Sequence[Match]]


def take_matches(matches: Sequence[Match], indexes: Sequence[int]) -> Sequence[Match]:
    """The matches at those indexes, in a column of the same kind."""
    if not isinstance(matches, TextColumn):
        return take(matches, indexes)
    taken = object.__new__(type(matches))
    vars(taken).update(vars(matches))
    taken.texts, taken.holders = take(matches.texts, indexes), take(matches.holders, indexes)
    return taken


def parts_named(name: str, scopes: Sequence[Match]) -> Sequence[Match] | None:
    """What each scope hands to the child of that name, if that is known for the whole column."""
    if isinstance(scopes, RecordScopes):
        return scopes.parts.get(name)
    kinds = set(map(type, scopes))
    if kinds == {Data}:
        return [scope.part(name) for scope in cast("Sequence[Data]", scopes)]
    return None if any(issubclass(kind, Found) for kind in kinds) else scopes


def are_elements(matches: Sequence[Match]) -> TypeGuard[Sequence[Element]]:
    if isinstance(matches, LazyMatches):
        return False
    kinds = set(map(type, matches))
    return all(issubclass(kind, etree._Element) and not issubclass(kind, _LEAVES) for kind in kinds)


def elements_of(matches: Sequence[Match]) -> Sequence[Element | None]:
    """The `element_of` each match."""
    if isinstance(matches, TextColumn) and matches.are_elements:
        matches = matches.holders
    return matches if are_elements(matches) else list(map(element_of, matches))


def texts_of(matches: Sequence[Match], page: Page) -> Sequence[str]:
    """The `text_of` each match."""
    if isinstance(matches, TextColumn):
        return matches.texts
    if not isinstance(matches, LazyMatches) and set(map(type, matches)) == {str}:
        return collapse_all(matches)  # type: ignore[arg-type]
    return [text_of(match, page) for match in matches]


def languages_of(matches: Sequence[Match], page: Page) -> set[str | None]:
    """The languages in force at the matches."""
    marked = page.shared(_elements_with_language)
    if marked <= {page.root}:
        return {page.language()}
    languages, level = set(), set(elements_of(matches))
    while level:
        languages |= {page.language(element) for element in level if element in marked}
        if None in level:
            languages.add(page.language())
        level = {one.getparent() for one in level if one is not None and one not in marked}
    return languages


def _elements_with_language(page: Page) -> set[Element]:
    return {attribute.getparent() for attribute in _language_attributes(page.root)}


def document_order(page: Page) -> DocumentOrder:
    """Call it as `page.shared(document_order)`."""
    return DocumentOrder(page.root.getroottree().getroot())


def rows_of(scopes: Sequence[Match], page: Page) -> Rows | None:
    """The scopes as rows for selectors, if all are elements other than the root."""
    latest = page.shared(_latest_rows)
    if not latest or latest[0].elements is not scopes:
        if not are_elements(scopes) or page.root in scopes:
            return None
        latest[:] = [Rows(scopes, page.shared(document_order))]
    return latest[0]


def _latest_rows(page: Page) -> list[Rows]:
    """The children of one record ask in turn."""
    return []
