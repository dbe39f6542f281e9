"""The fields for lists."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, count, repeat
from typing import Any, TypeVar, Unpack, overload

from structominer.fields.base import PENDING, Field, Settled, settle
from structominer.fields.collections import Collection, Entries
from structominer.fields.definition import (
    MISSING,
    Options,
    Sources,
)
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.page import Page
from structominer.sources.matches import Match, is_blank
from structominer.sources.selectors import CSS, XPath

Item = TypeVar("Item")

_BATCH = 200
"""Items are read this many at a time, so that what is looked up for them is soon let go."""


class ListField(Collection[list[Item]]):
    """One item for each match that is not blank.

    Args:
        item: The field that reads each match; a `TextField` if not given. If it is optional or has
            a default, blank matches keep their places.
        min_items: Fewer items than this are an error.
    """

    _only_hands_down = True

    @overload
    def __init__(
        self: ListField[str],
        source: Sources = None,
        *,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: Sources = None,
        *,
        item: Field[Item],
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    def __init__(
        self,
        source: Sources = None,
        *,
        item: Field[Any] | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(source, item, min_items, **options)

    def _entries(self, matches: Sequence[Match], run: Run, place: Place) -> Entries:
        item, filters, errors = self._parts["item"], self._filters, run.errors
        entries: Entries = []
        for start in range(0, len(matches), _BATCH):
            batch = matches[start : start + _BATCH]
            values, gaps = settle(item, batch, run.page)
            if not gaps and not filters:
                places = zip(repeat(place), repeat(item), count(len(entries)), count(start))
                entries += zip(places, values, strict=False)
                continue
            is_open = set(gaps)
            for at, value in enumerate(values):
                match, errors_before = batch[at], len(errors)
                item_place = (place, item, len(entries), start + at)
                if at in is_open:
                    value = item._resume(value, match, run, item_place)
                if value is MISSING:
                    if item._default is MISSING and (not item._declared_sources or is_blank(match)):
                        continue
                    value = item._stand_in(match, run, item_place)
                if not filters or self._passes_filters(value, errors_before, run, item_place):
                    entries.append((item_place, value))
        return entries

    def _settle(self, scopes: Sequence[Match], page: Page) -> Settled:
        source, *fallbacks = self._sources
        has_rules = self._processors or self._missing_if_empty
        is_ours = type(self) in (ListField, StructuredListField)
        if fallbacks or has_rules or not is_ours or type(source) not in (XPath, CSS):
            return super()._settle(scopes, page)
        found = source.find_each(scopes, page)
        items, open_items = self._parts["item"]._settle(list(chain.from_iterable(found)), page)
        ends = list(accumulate(map(len, found)))
        lists: list[Any] = list(map(items.__getitem__, map(slice, [0, *ends], ends)))
        gaps = {bisect_right(ends, at) for at in open_items}
        if self._min_items:
            gaps.update(at for at, one in enumerate(lists) if len(one) < self._min_items)
        for at in gaps:
            lists[at] = PENDING
        return lists, gaps

    def _assemble(self, entries: Entries) -> list[Any]:
        return [value for _, value in entries]


class StructuredListField(ListField[dict[str, Any]]):
    """One record for each match: short for `ListField(item=StructuredField(structure=...))`."""

    _only_hands_down = True

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        item = StructuredField(structure=structure)
        super().__init__(source, item=item, min_items=min_items, **options)
