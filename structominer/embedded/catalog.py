"""Chooses which of a page's or a record's schema.org items a field reads."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TypeAlias

from structominer.analysis.visibility import visible_text
from structominer.embedded.items import Item
from structominer.embedded.json_ld import JsonLdGraph
from structominer.embedded.microdata import is_inert, microdata_types, read_microdata, read_rdfa
from structominer.embedded.next_js import pushed_json_ld
from structominer.embedded.offers import chosen_variant, has_price
from structominer.embedded.scripts import JsonBlock, json_ld_blocks, json_ld_scripts, page_as_json
from structominer.embedded.subject import (
    RELATED_ROLES,
    SUBJECT_NEEDS,
    PageSubject,
    SubjectRank,
    agreement,
    can_be_subject,
    is_accessory,
    name_of,
)
from structominer.embedded.vocabulary import ANY_TYPE, key_of, with_subtypes
from structominer.errors import ConversionError
from structominer.page import Page
from structominer.values.text import Element

CATALOG_NEEDS = (
    r"/descendant::script[re:test(@type, 'ld\+json', 'i')]",
    "/descendant::*[@itemscope]/@itemscope",
    "/descendant::*[@itemprop]",
    "/descendant::*[@typeof]/@typeof",
    "/descendant::*[@typeof or @resource or @about]/descendant::*[@property]",
    *SUBJECT_NEEDS,
)
_WRITTEN_TYPES = r"""@type["']?\s*+:\s*+(\[[^\]\[]*+|["'][^"']*+)"""
_SHORTEST_LISTING = 3

Descriptions: TypeAlias = Sequence[Item]
"""The items that describe one thing: often in both JSON-LD and microdata, or in several blocks."""


class Catalog:
    """The items of a page. Build it with `page.shared(Catalog)`."""

    def __init__(self, page: Page) -> None:
        written = page.shared(json_ld_scripts)
        scripts = {script: written[script] for script in written if not is_inert(script)}
        if not scripts and (text := page.shared(page_as_json)):
            scripts = {page.root: json_ld_blocks(text, page)}
        graph = JsonLdGraph(page, scripts)
        self._json_ld = graph.items
        self.broken = graph.broken
        """The JSON-LD blocks that cannot be read."""
        self._page = page
        self._subject = page.shared(PageSubject)
        self._main: dict[str, Descriptions] = {}

    @cached_property
    def items(self) -> list[Item]:
        """Every item that is written in the page."""
        page = self._page
        return [*self._json_ld, *page.shared(read_microdata), *page.shared(read_rdfa)]

    def main(self, type_name: str) -> Descriptions:
        """The item of that type which the page is about, or else the first that may be.

        Raises `ConversionError` if that item may be in a broken block.
        """
        main = self._likeliest(type_name)
        is_listed = main and main[0].is_a("Product") and main[0] in self._listed_products
        return () if is_listed else main

    @cached_property
    def _listed_products(self) -> set[Item]:
        """The products of a listing: there are several, and the page's heading names none."""
        products = self._written("Product") or of_type(self._pushed.items, "Product")
        if len(products) < _SHORTEST_LISTING or (heading := self._subject.heading) is None:
            return set()
        ranks = self._ranks(products)
        best = max(ranks.values())
        equals = {item for item in products if ranks[item] == best and item.role != "hasvariant"}
        names = set(map(name_of, equals))
        if best.evidence or best.mention or len(names) < _SHORTEST_LISTING:
            return set()
        # A variant's name is the heading with an option, as in `Classic Tee - S`.
        variant = re.compile(re.escape(visible_text(heading).casefold()) + r" ?[-–—,/|(:]")
        return set() if all(variant.match(name.casefold()) for name in names) else equals

    def _likeliest(self, type_name: str) -> Descriptions:
        if type_name not in self._main:
            main, broken = self._choose(self._written(type_name)), self.broken
            if not main:
                main = self._choose(of_type(self._pushed.items, type_name))
                broken = broken + self._pushed.broken
            for block in broken:
                is_settled = main and self._outranks(main[0], block)
                if not is_settled and self._may_hold(block, type_name):
                    raise _broken(block, type_name)
            self._main[type_name] = main
        return self._main[type_name]

    def every(self, type_name: str) -> list[Item]:
        """All items of that type. Raises `ConversionError` if a broken block has more."""
        check_blocks(self.broken, type_name)
        if written := self._written(type_name):
            return written
        check_blocks(self._pushed.broken, type_name)
        return of_type(self._pushed.items, type_name)

    def peers(self, type_name: str) -> list[Item]:
        """The items of that type, less those that only accompany the page's subject."""
        main = self._likeliest(type_name)
        items = self._written(type_name) or of_type(self._pushed.items, type_name)
        ranks = self._ranks([*items, *main])
        if not main:
            return list(ranks)
        best, same = ranks[main[0]], set(main)
        evidence = best.evidence if can_be_subject(main[0]) else 0
        return [
            item
            for item, rank in ranks.items()
            if (item.role != "hasvariant" or item.parent not in same)
            and (
                item in same
                or (
                    rank.is_unlisted >= best.is_unlisted
                    and rank.is_central >= best.is_central
                    and rank.evidence >= evidence
                )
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

    @cached_property
    def _pushed(self) -> JsonLdGraph:
        """Next.js repeats the written scripts in its data, so this is read only as a fallback."""
        return JsonLdGraph(self._page, {self._page.root: pushed_json_ld(self._page)})

    def _written(self, type_name: str) -> list[Item]:
        """The written items of a type. Microdata is read only if it has one."""
        page, wanted = self._page, with_subtypes(type_name)
        if ANY_TYPE in wanted or not wanted.isdisjoint(page.shared(microdata_types)):
            return of_type(self.items, type_name)
        return of_type([*self._json_ld, *page.shared(read_rdfa)], type_name)

    def _may_hold(self, block: JsonBlock, type_name: str) -> bool:
        if re.search(_WRITTEN_TYPES, block.text):
            return _names_type(block, type_name)
        return self._subject.is_named_in(block.text)

    def _outranks(self, item: Item, block: JsonBlock) -> bool:
        """Whether a readable item can be used despite a broken block: the page names it, or the
        block does.
        """
        if self._subject.rank(item).evidence:
            return True
        written = re.search(r'"(?:name|headline)"\s*+:\s*+"([^"]+)"', block.text)
        return written is not None and written[1].strip() == name_of(item)

    def _ranks(self, items: list[Item]) -> dict[Item, SubjectRank]:
        return {item: self._subject.rank(item) for item in items}

    def _choose(self, items: list[Item]) -> Descriptions:
        if not items or (len(items) == 1 and not is_accessory(items[0])):
            return items
        ranks = self._ranks(items)
        first, *others = sorted(items, key=ranks.__getitem__, reverse=True)
        if not ranks[first].is_eligible:
            return ()
        alike = [item for item in others if ranks[item] == ranks[first] and _are_alike(first, item)]
        if alike and has_price(first):
            variants = [first, *alike]
            first = chosen_variant(variants)
            others = [item for item in (variants[0], *others) if item is not first]
        others = [
            item
            for item in others
            if ranks[item].is_eligible and ranks[item].is_central and item.role != "hasvariant"
        ]
        return [first, *_same_thing(first, others)]


def check_blocks(blocks: Sequence[JsonBlock], type_name: str) -> None:
    """Raise `ConversionError` if a broken block has an item of that type."""
    for block in blocks:
        if block.problem and _names_type(block, type_name):
            raise _broken(block, type_name)


def _names_type(block: JsonBlock, type_name: str) -> bool:
    written = re.findall(r"\w+", " ".join(re.findall(_WRITTEN_TYPES, block.text)).lower())
    if key_of(type_name) == ANY_TYPE:
        return bool(written)
    return not with_subtypes(type_name).isdisjoint(written)


def _broken(block: JsonBlock, type_name: str) -> ConversionError:
    return ConversionError(
        f"in the JSON-LD block that may hold the {type_name}, {block.problem}",
        "put another source before this one",
    )


def _are_alike(one: Item, other: Item) -> bool:
    """Whether two items are variants or copies of one product."""
    if one.role == other.role == "hasvariant":
        return one.parent is other.parent
    return (
        one.syntax == other.syntax and one.is_a("Product") and name_of(one) == name_of(other) != ""
    )


def _same_thing(first: Item, others: list[Item]) -> list[Item]:
    """The other descriptions of an item: those that agree, or the only one in another syntax."""
    if first.is_a("Review", "Comment", "ListItem"):
        return []
    verdicts = agreement(first, others)
    same = [other for other in others if verdicts[other]]
    unknown = [other for other in others if verdicts[other] is None]
    is_other_syntax = len(unknown) == 1 and unknown[0].syntax != first.syntax
    return same + unknown if is_other_syntax else same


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
