"""The sources for records that have no element of their own: sections and lines."""

from __future__ import annotations

import copy
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, takewhile
from typing import Self

from lxml import etree

from structominer.analysis.visibility import is_rendered, visible_text
from structominer.errors import ConversionError, SchemaError
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.sources.origins import append_copies, origins_of, wrapper
from structominer.sources.selectors import CSS, Selector, xpath_source
from structominer.values.tags import BLOCK_TAGS
from structominer.values.text import Element
from structominer.xpath.order import ancestors_of
from structominer.xpath.syntax import Expr, Path, Step


class _Regrouping(Source):
    """Regroups what a selector finds, in copies."""

    def __init__(self, xpath: str | None = None, *, css: str | None = None) -> None:
        if (xpath is None) == (css is None):
            raise SchemaError(f"{type(self).__name__} takes an XPath or css=, and not both")
        if not isinstance(xpath or css, str):
            raise SchemaError(f"a selector is a string, not {xpath or css!r}")
        self.selector: Selector = xpath_source(xpath or "") if css is None else CSS(css)
        if not self.selector.finds_nodes:
            raise SchemaError(f"{self!r} needs a selector for elements, not one for a value")

    def _elements(self, scope: Match, page: Page) -> list[Element]:
        matches = self.selector.find(scope, page)
        elements = [match for match in matches if isinstance(match, etree._Element)]
        if len(elements) < len(matches):
            raise ConversionError("the selector finds text, not elements", "select the elements")
        return elements

    def needs(self) -> Sequence[Expr]:
        return (self.selector.expr,)

    def with_namespaces(self, namespaces: Mapping[str, str]) -> Self:
        clone = copy.copy(self)
        clone.selector = self.selector.with_namespaces(namespaces)
        return clone

    def hint(self, scope: Match, page: Page) -> str | None:
        return self.selector.hint(scope, page)

    def __repr__(self) -> str:
        keyword = "css=" if isinstance(self.selector, CSS) else ""
        return f"{type(self).__name__}({keyword}{self.selector.selector!r})"


class Sections(_Regrouping):
    """Each match with its following siblings up to the next match, as if one element held them."""

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        headings = self._elements(scope, page)
        ends = {*headings, *ancestors_of(headings)}
        origins, sections = page.shared(origins_of), []
        for heading in headings:
            siblings = takewhile(lambda sibling: sibling not in ends, heading.itersiblings())
            parent = heading.getparent()
            section = wrapper("div", heading if parent is None else parent, page)
            pieces = [piece for node in (heading, *siblings) for piece in (node, node.tail)]
            append_copies(section, pieces, page)
            origins[section] = origins.get(heading, heading)
            sections.append(section)
        return sections

    def needs(self) -> Sequence[Expr]:
        following = Path((Step("following-sibling", "node()"),), start=self.selector.expr)
        return (self.selector.expr, following)


class Lines(_Regrouping):
    """Each line of a match that is not blank, as if one element held it.

    Blocks and `<br>` end a line. An element that holds several lines is repeated in each.
    """

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        matches = self._elements(scope, page)
        found = set(matches)
        outermost = (match for match in matches if found.isdisjoint(match.iterancestors()))
        lines = chain.from_iterable(_LineBuilder(match, page).lines() for match in outermost)
        return [line for line in lines if visible_text(line) or line.find(".//img") is not None]


class _LineBuilder:
    """Copies an element's content into one wrapper for each line."""

    def __init__(self, element: Element, page: Page) -> None:
        self._element = element
        self._page = page
        breaks = (node for node in element.iterdescendants() if node.tag in BLOCK_TAGS)
        self._to_enter = {*(found := list(breaks)), *ancestors_of(found)}
        self._lines: list[Element] = []
        self._open: list[Element] = []
        """The elements around the current place, outermost first."""
        self._copies: list[Element] = []
        """The current line, and in it the copies of as many open elements as have content."""

    def lines(self) -> list[Element]:
        waiting: list[Iterator[Element]] = [iter(self._element)]
        self._add_text(self._element.text)
        while waiting:
            node = next(waiting[-1], None)
            if node is None:
                waiting.pop()
                if waiting:
                    self._leave()
            elif node in self._to_enter and is_rendered(node):
                self._break_at(node)
                self._open.append(node)
                self._add_text(node.text)
                waiting.append(iter(node))
            else:
                self._add(node)
                self._add_text(node.tail)
        return self._lines

    def _leave(self) -> None:
        node = self._open.pop()
        del self._copies[len(self._open) + 1 :]
        self._break_at(node)
        self._add_text(node.tail)

    def _break_at(self, node: Element) -> None:
        if node.tag in BLOCK_TAGS:
            self._copies = []

    def _add_text(self, text: str | None) -> None:
        if not text:
            return
        is_preformatted = any(node.tag == "pre" for node in (self._element, *self._open))
        for at, line in enumerate(text.split("\n") if is_preformatted else [text]):
            if at:
                self._copies = []
            if line and (self._copies or line.strip()):
                self._add(line)

    def _add(self, piece: Element | str) -> None:
        if not self._copies:
            self._copies = [wrapper("span", self._element, self._page)]
            self._lines += self._copies
        origins = self._page.shared(origins_of)
        for node in self._open[len(self._copies) - 1 :]:
            self._copies.append(shell := _without_content(node))
            self._copies[-2].append(shell)
            origins[shell] = origins.get(node, node)
        append_copies(self._copies[-1], [piece], self._page)


def _without_content(element: Element) -> Element:
    """A copy with only the attributes. lxml refuses to make names that a browser takes."""
    shell = element.makeelement("span")
    with suppress(ValueError):
        shell.tag = element.tag
    for name, value in element.items():
        with suppress(ValueError):
            shell.set(name, value)
    return shell
