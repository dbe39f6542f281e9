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

Picker: TypeAlias = Callable[[list[Element]], Sequence[Element]]

_NODES_A_TEST_IS_WORTH = 4
"""libxml2 takes about as long over one predicate as Python does to look at this many nodes."""


def look_ahead(selectors: tuple[Selector, ...], rows: Sequence[Match], page: Page) -> None:
    """Put the matches in each row into `page.found`, for those selectors that gain from it."""
    finder = _finder(selectors, page.is_xml)
    if are_rows(rows, page) and finder.pays_on(rows[0]):
        finder.find(rows, page)


@lru_cache(maxsize=256)
def _finder(selectors: tuple[Selector, ...], xml: bool) -> _Finder:
    splits = {one: split_by_layout(anchored(one._parse(xml=xml), "record")) for one in selectors}
    usable = {one: split for one, split in splits.items() if split and not names_tbody(one.expr)}
    return _Finder(usable, xml)


class _Finder:
    def __init__(self, splits: dict[Selector, Split], xml: bool) -> None:
        self._heads = [XPath(str(split.head), one.namespaces) for one, split in splits.items()]
        self._rests = {
            one: split.rest and XPath(str(split.rest), one.namespaces)
            for one, split in splits.items()
        }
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
        self._tests_every_node = any(map(_visits_every_node, tested))
        self._largest_row = len(tested) * _NODES_A_TEST_IS_WORTH

    def pays_on(self, row: Element) -> bool:
        """Whether telling layouts apart is likely to cost less than the selectors do."""
        if self._tests_every_node:
            return True
        return next(islice(row.iter(), self._largest_row, None), None) is None

    def find(self, rows: Sequence[Element], page: Page) -> None:
        nodes = list(map(list, map(etree._Element.iter, rows)))
        pickers = self._pickers(nodes, page)
        for at, (selector, rest) in enumerate(self._rests.items()):
            found: list[Any] = list(map(call, map(itemgetter(at), pickers), nodes))
            if rest is not None:
                found = [
                    rest.find(head[0], page)
                    if len(head) == 1
                    else head and selector.find(row, page)
                    for head, row in zip(found, rows, strict=True)
                ]
            page.found[selector] = dict(zip(rows, found, strict=True))

    def _pickers(self, nodes: list[list[Element]], page: Page) -> list[Any]:
        """For each row and each head, what takes the matches out of the row's nodes."""
        known = page.shared(self._known_layouts)
        layouts = self._layouts(nodes)
        pickers = list(map(known.get, layouts))
        if None in pickers:
            for at, layout in enumerate(layouts):
                if pickers[at] is None:
                    pickers[at] = known.get(layout) or known.setdefault(
                        layout, [_picker(head, nodes[at], page) for head in self._heads]
                    )
        return pickers

    def _known_layouts(self, page: Page) -> dict[Hashable, list[Picker]]:
        return {}

    def _layouts(self, nodes: list[list[Element]]) -> list[Hashable]:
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
            return value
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
