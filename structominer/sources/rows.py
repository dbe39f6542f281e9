"""Runs selectors on the many rows of a list, and only once for rows that have one layout.

libxml2 still decides what matches. What it finds in one row stands at the same places in the next.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from itertools import accumulate, chain, islice, repeat
from operator import attrgetter, call, itemgetter
from typing import Any, TypeAlias

from lxml import etree

from structominer.page import Page
from structominer.sources.matches import Match
from structominer.sources.selectors import Selector, XPath, are_rows
from structominer.values.text import Element
from structominer.xpath.compiler import anchored, names_tbody
from structominer.xpath.layout import Split, split_by_layout
from structominer.xpath.syntax import Path, Step, walk

Layout: TypeAlias = tuple[Hashable, ...]
Picker: TypeAlias = Callable[[list[Element]], Sequence[Element]]

_NODES_A_TEST_IS_WORTH = 4
"""libxml2 takes about as long over one predicate as Python does to look at this many nodes."""
_TESTS_IN_A_ROW = 8
"""What a predicate on every node, as in `.price`, counts as."""
# Layouts are remembered from one page to the next, within these bounds.
_MOST_LAYOUTS = 256
_MOST_NODES = 200
_LONGEST_VALUE = 500


def look_ahead(selectors: tuple[Selector, ...], rows: Sequence[Match], page: Page) -> None:
    """Put the matches in each row into `page.found`, for those selectors that gain from it."""
    finder = _finder(selectors, page.is_xml)
    if finder and are_rows(rows, page):
        finder.find(rows, page)


@lru_cache(maxsize=256)
def _finder(selectors: tuple[Selector, ...], xml: bool) -> _Finder | None:
    splits = {one: split_by_layout(anchored(one._parse(xml=xml), "record")) for one in selectors}
    usable = {one: split for one, split in splits.items() if split and not names_tbody(one.expr)}
    return _Finder(usable, xml) if usable else None


class _Finder:
    def __init__(self, splits: dict[Selector, Split], xml: bool) -> None:
        self._heads = [XPath(str(split.head), one.namespaces) for one, split in splits.items()]
        self._rests = {
            one: split.rest and XPath(str(split.rest), one.namespaces)
            for one, split in splits.items()
        }
        self._known: dict[Layout, list[Picker]] = {}
        self._texts: dict[bytes, list[str]] = {}
        for name, text in frozenset().union(*(split.clues for split in splits.values())):
            self._texts.setdefault(name.encode(), []).extend(() if text is None else [text])
        paths = [part for head in self._heads for part in walk(head.expr) if isinstance(part, Path)]
        steps = [step for path in paths for step in path.steps if step.axis != "attribute"]
        names_tags = any(step.test not in ("*", "node()") for step in steps)
        self._traits: list[Callable[[Element], Hashable]] = [
            len,
            attrgetter("tag") if names_tags else type,
            *([attrgetter("prefix")] if xml else []),
        ]
        tested = [step for step in steps if step.predicates or xml]
        tests = sum(_TESTS_IN_A_ROW if _visits_every_node(step) else 1 for step in tested)
        self._large = min(tests * _NODES_A_TEST_IS_WORTH + 1, _MOST_NODES)

    def find(self, rows: Sequence[Element], page: Page) -> None:
        nodes = self._nodes_of_small_rows(rows)
        rows = list(map(itemgetter(0), nodes))
        pickers = self._pickers(nodes, page)
        for at, (selector, rest) in enumerate(self._rests.items()):
            found: list[Any] = list(map(call, map(itemgetter(at), pickers), nodes))
            if rest is not None:
                for index, heads in enumerate(found):
                    if len(heads) == 1:
                        found[index] = rest.find(heads[0], page)
                    elif heads:
                        found[index] = selector.find(rows[index], page)
            page.found[selector] = dict(zip(rows, found, strict=True))

    def _nodes_of_small_rows(self, rows: Sequence[Element]) -> list[list[Element]]:
        """A large row costs more to compare than to search, and is seldom like another."""
        nodes: list[list[Element]] = []
        for at, row in enumerate(rows):
            if len(inside := [*islice(row.iter(), self._large)]) < self._large:
                nodes.append(inside)
            elif at > 2 * len(nodes) + 4:
                break
        return nodes

    def _pickers(self, nodes: list[list[Element]], page: Page) -> list[Any]:
        """For each row and each head, what takes the matches out of the row's nodes."""
        layouts = self._layouts(nodes)
        pickers = list(map(self._known.get, layouts))
        if None not in pickers:
            return pickers
        new: dict[Layout, list[Picker]] = {}
        for layout, sample, known in zip(layouts, nodes, pickers, strict=True):
            if known is None and layout not in new:
                new[layout] = [_picker(head, sample, page) for head in self._heads]
        if len(self._known) > _MOST_LAYOUTS:
            self._known.clear()
        self._known.update(new)
        return list(map(new.get, layouts, pickers))

    def _layouts(self, nodes: list[list[Element]]) -> list[Layout]:
        """For each row, all that the heads could tell it from another by."""
        every = list(chain.from_iterable(nodes))
        width = len(self._traits) + len(self._texts)
        facts: list[Hashable] = [None] * (width * len(every))
        for at, trait in enumerate(self._traits):
            facts[at::width] = map(trait, every)
        for at, (name, texts) in enumerate(self._texts.items(), len(self._traits)):
            values = list(map(etree._Element.get, every, repeat(name)))
            telling = {value: _telling(value, texts) for value in set(values)}
            facts[at::width] = map(telling.get, values)
        ends = list(accumulate(width * len(row) for row in nodes))
        return list(map(tuple(facts).__getitem__, map(slice, [0, *ends], ends)))


def _telling(value: str | None, texts: list[str]) -> Hashable:
    """The attribute's value, or only that it has one, if no selector looks for a part of it."""
    if value is None:
        return None
    for text in texts:
        if text in value:
            return value if len(value) <= _LONGEST_VALUE else object()
    return True


def _picker(head: Selector, nodes: list[Element], page: Page) -> Picker:
    matches = head.find(nodes[0], page)
    if len(matches) > 1:
        places: dict[object, int] = {node: at for at, node in enumerate(nodes)}
        return itemgetter(*(places[match] for match in matches))
    start = nodes.index(matches[0]) if matches else 0  # type: ignore[arg-type]
    return itemgetter(slice(start, start + len(matches)))


def _visits_every_node(step: Step) -> bool:
    return step.axis.startswith("descendant") and step.test == "*"
