"""Chooses among the items of a page, or of a record, those that a field is to read."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from structominer.embedded.graph import Graph
from structominer.embedded.items import Item
from structominer.embedded.microdata import read_microdata
from structominer.embedded.subject import (
    RELATED_ROLES,
    SUBJECT_NEEDS,
    Standing,
    Subject,
    agree,
    can_be_subject,
    is_accessory,
    is_microdata,
)
from structominer.embedded.types import ANY_TYPE, key_of, with_subtypes
from structominer.page import Page
from structominer.values.text import Element

CATALOG_NEEDS = (
    r"/descendant::script[re:test(@type, 'ld\+json', 'i')]",
    "/descendant::*[@itemscope]/@itemscope",
    "/descendant::*[@itemprop]",
    *SUBJECT_NEEDS,
)

Descriptions: TypeAlias = Sequence[Item]
"""What a page says of one thing: often in JSON-LD and in microdata, or in several blocks."""


class Catalog:
    """The items of a page. Build it with `page.shared(Catalog)`."""

    def __init__(self, page: Page) -> None:
        self.items: list[Item] = [*page.shared(Graph).nodes, *page.shared(read_microdata)]
        self._subject = Subject(page)
        self._main: dict[str, Descriptions] = {}

    def main(self, type_name: str) -> Descriptions:
        """The item of that type which the page is about, or else the first that may be."""
        if type_name not in self._main:
            self._main[type_name] = self._choose(of_type(self.items, type_name))
        return self._main[type_name]

    def peers(self, type_name: str) -> list[Item]:
        """The items of that type, less those that only accompany the page's subject."""
        standings = self._standings(of_type(self.items, type_name))
        main = self.main(type_name)
        if not main:
            return list(standings)
        best, same = standings[main[0]], set(main)
        evidence = best.evidence if can_be_subject(main[0]) else 0
        return [
            item
            for item, standing in standings.items()
            if item in same
            or (
                standing.is_unlisted >= best.is_unlisted
                and standing.is_central >= best.is_central
                and standing.evidence >= evidence
                and (item.role != "hasvariant" or item.parent not in same)
            )
        ]

    def within(self, element: Element) -> list[Item]:
        """The items that are written on or inside an element."""
        holders = self._by_holder
        return [item for inner in element.iter() for item in holders.get(inner, ())]

    @cached_property
    def _by_holder(self) -> dict[Element, list[Item]]:
        holders: dict[Element, list[Item]] = {}
        for item in self.items:
            holders.setdefault(item.holder, []).append(item)
        return holders

    def _standings(self, items: list[Item]) -> dict[Item, Standing]:
        return {item: self._subject.standing(item) for item in items}

    def _choose(self, items: list[Item]) -> Descriptions:
        if not items or (len(items) == 1 and not is_accessory(items[0])):
            return items
        standings = self._standings(items)
        first, *others = sorted(items, key=standings.__getitem__, reverse=True)
        if not standings[first].is_eligible:
            return ()
        others = [
            item
            for item in others
            if standings[item].is_eligible
            and standings[item].is_central
            and item.role != "hasvariant"
        ]
        return [first, *_same_thing(first, others)]


def _same_thing(first: Item, others: list[Item]) -> list[Item]:
    """The other descriptions of an item: those that agree, or a lone one that does not differ."""
    if first.is_a("Review", "Comment", "ListItem"):
        return []
    verdicts = {other: agree(first, other) for other in others}
    same = [other for other in others if verdicts[other]]
    unknown = [other for other in others if verdicts[other] is None]
    is_twin = len(unknown) == 1 and is_microdata(unknown[0]) != is_microdata(first)
    return same + unknown if is_twin else same


def of_type(items: Sequence[Item], type_name: str) -> list[Item]:
    if key_of(type_name) == ANY_TYPE:
        return [item for item in items if item.types]
    wanted = with_subtypes(type_name)
    return [item for item in items if not wanted.isdisjoint(item.types)]


def outermost(items: Sequence[Item]) -> list[Item]:
    """The items that are no property of another among them."""
    among = set(items)
    return [item for item in items if item.parent not in among]


def reachable(descriptions: Descriptions, type_name: str) -> list[Item]:
    """The nearest items of a type that belong to one thing."""
    level, seen = list(descriptions), set(descriptions)
    while level:
        keys = ((item, key_of(name)) for item in level for name in item.names())
        values = (v for item, key in keys if key not in RELATED_ROLES for v in item.get(key))
        level = list(dict.fromkeys(v for v in values if isinstance(v, Item) and v not in seen))
        if found := of_type(level, type_name):
            return found
        seen.update(level)
    return []
