"""The fields for lists."""

from __future__ import annotations

from typing import Any, TypeVar, Unpack, overload

from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import (
    Options,
    Sources,
)
from structominer.fields.records import Structure, StructuredField

Item = TypeVar("Item")


class ListField(Collection[list[Item]]):
    """One item for each match that is not blank.

    Args:
        item: The field that reads each match; a `TextField` if not given. If it is optional or has
            a default, blank matches keep their places.
        min_items: Fewer items than this are an error.
    """

    _kind = "list"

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


class StructuredListField(ListField[dict[str, Any]]):
    """One record for each match: short for `ListField(item=StructuredField(structure=...))`."""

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
