"""The fields for lists."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar, Unpack, overload

from structominer.fields.base import Field
from structominer.fields.collections import Collection, Entries
from structominer.fields.definition import (
    MISSING,
    Options,
    Sources,
)
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.sources.matches import Match, is_blank

Item = TypeVar("Item")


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
        extract = item._extract
        entries: Entries = []
        for position, match in enumerate(matches):
            errors_before = len(errors)
            item_place = (place, item, len(entries), position)
            value = extract(match, run, item_place)
            if value is MISSING:
                if item._default is MISSING and (not item._declared_sources or is_blank(match)):
                    continue
                value = item._stand_in(match, run, item_place)
            if not filters or self._passes_filters(value, errors_before, run, item_place):
                entries.append((item_place, value))
        return entries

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
