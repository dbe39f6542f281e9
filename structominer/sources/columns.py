"""Many matches at once: the ways to hold and read a column of them without work for each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, repeat
from typing import Any, TypeGuard, overload

from lxml import etree

from structominer.analysis.visibility import PlainMarkup, Prominence
from structominer.page import Page
from structominer.sources.matches import (
    Attribute,
    Found,
    MachineText,
    Match,
    element_of,
    is_machine_attribute,
    prominence_of,
    text_of,
    value_attribute,
)
from structominer.values.columns import Groups, take
from structominer.values.text import Element, collapse
from structominer.xpath.order import DocumentOrder
from structominer.xpath.query import Rows

_ELEMENTS_PER_MATCH = 40
"""In a tree with more than this, reading each match is cheaper than surveying the tree once."""
_language_attributes = etree.XPath("//@lang | //@*[name() = 'xml:lang']", regexp=False)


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


class AttributeColumn(LazyMatches):
    """The values of one attribute, as written, with their elements as the holders."""

    def __init__(self, texts: Sequence[str], holders: Sequence[Element], name: str) -> None:
        def make(value: str, element: Element) -> Attribute:
            attribute = Attribute(value)
            attribute.attrname, attribute.element = name, element
            return attribute

        super().__init__(texts, holders, make)
        self.name = name


class RecordScopes(LazyMatches):
    """The scopes of many records, with what they hand to some of their children, by name."""

    parts: Mapping[str, Sequence[Match]]


def take_matches(matches: Sequence[Match], indexes: Sequence[int]) -> Sequence[Match]:
    """The matches at those indexes, in a column of the same kind."""
    if not isinstance(matches, TextColumn | AttributeColumn):
        return take(matches, indexes)
    taken = object.__new__(type(matches))
    vars(taken).update(vars(matches))
    taken.texts, taken.holders = take(matches.texts, indexes), take(matches.holders, indexes)
    return taken


def attributes_of(elements: Groups[Element], name: str) -> Groups[Match]:
    """An attribute of each of the elements that have it."""
    items, starts, stops = elements
    values: list[Any] = list(map(etree._Element.get, items, repeat(name.encode())))
    if None in values:
        has_it = [value is not None for value in values]
        before = list(accumulate(has_it, initial=0))
        values, items = list(compress(values, has_it)), list(compress(items, has_it))
        starts, stops = take(before, starts), take(before, stops)
    return Groups(AttributeColumn(values, items, name), starts, stops)


def parts_named(name: str, scopes: Sequence[Match]) -> Sequence[Match] | None:
    """What each scope hands to the child of that name, if that is known for the whole column."""
    if isinstance(scopes, RecordScopes):
        return scopes.parts.get(name)
    return None if any(issubclass(kind, Found) for kind in set(map(type, scopes))) else scopes


def are_elements(matches: Sequence[Match]) -> TypeGuard[Sequence[Element]]:
    if isinstance(matches, LazyMatches):
        return False
    return all(issubclass(kind, etree._Element) for kind in set(map(type, matches)))


def elements_of(matches: Sequence[Match]) -> Sequence[Element | None]:
    """The `element_of` each match."""
    if isinstance(matches, AttributeColumn):
        return matches.holders
    if isinstance(matches, TextColumn):
        matches = matches.holders
    return matches if are_elements(matches) else list(map(element_of, matches))


def texts_of(matches: Sequence[Match], page: Page) -> Sequence[str]:
    """The `text_of` each match."""
    if isinstance(matches, TextColumn):
        return matches.texts
    if isinstance(matches, AttributeColumn):
        texts = map(collapse, matches.texts)
        return list(map(MachineText, texts) if is_machine_attribute(matches.name) else texts)
    if are_elements(matches) and (plain := _plain_markup_for(matches, page)):
        shown = plain.visible_texts(matches)
        return [text or value_attribute(one) for text, one in zip(shown, matches, strict=True)]
    if not isinstance(matches, LazyMatches) and set(map(type, matches)) == {str}:
        return list(map(collapse, matches))  # type: ignore[arg-type]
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


def less_prominent(matches: Sequence[Match], page: Page) -> list[int]:
    """The indexes of the matches that are hidden or struck out."""
    elements: Any = elements_of(matches)
    plain = _plain_markup_for(matches, page)
    if page.is_xml or (plain and plain.are_shown(elements)):
        return []
    return [
        at
        for at, element in enumerate(elements)
        if element is not None and prominence_of(element, page) is not Prominence.SHOWN
    ]


def _plain_markup_for(matches: Sequence[Match], page: Page) -> PlainMarkup | None:
    order = page.shared(document_order)
    is_worth_it = "numbers" in vars(order) or order.size < _ELEMENTS_PER_MATCH * len(matches)
    return page.shared(_plain_markup) if is_worth_it and not page.is_xml else None


def _plain_markup(page: Page) -> PlainMarkup:
    return PlainMarkup(page.shared(document_order))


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
