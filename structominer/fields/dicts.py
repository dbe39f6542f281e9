"""The fields for dicts."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, Unpack, overload

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import (
    Options,
    Sources,
    unknown_name,
)
from structominer.fields.records import Structure, StructuredField
from structominer.fields.scalars import TextField

Item = TypeVar("Item")


class DictField(Collection[dict[Any, Item]]):
    """One entry for each match that is not blank. Two values under one key are an error.

    Args:
        key: The field that reads each match's key. A JSON object has its own keys, and needs none.
        item: The field that reads each match's value; a `TextField` if not given.
        min_items: Fewer entries than this are an error.
    """

    _kind = "dict"

    @overload
    def __init__(
        self: DictField[str],
        source: Sources = None,
        *,
        key: Field[Any] | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: Sources = None,
        *,
        key: Field[Any] | str | None = None,
        item: Field[Item],
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    def __init__(
        self,
        source: Sources = None,
        *,
        key: Field[Any] | str | None = None,
        item: Field[Any] | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(source, item, min_items, **options)
        self._key_name = key if isinstance(key, str) else None
        children = item._children if isinstance(item, StructuredField) else {}
        if isinstance(key, str) and key not in children:
            raise SchemaError(f"key= names a child, but {unknown_name(key, children, 'the item')}")
        if isinstance(children[key] if isinstance(key, str) else key, Container):
            raise SchemaError("key= must give a single value, not a list, dict or record")
        if not isinstance(key, str):
            self._children["key"] = adopt(TextField(default="") if key is None else key, "key=")
        self._needs_object = key is None

    def _options(self) -> Mapping[str, Any]:
        return {} if self._key_name is None else {"key": self._key_name}


class StructuredDictField(DictField[dict[str, Any]]):
    """One record for each match, under a `key` that is a field or the name of a child."""

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure,
        key: Field[Any] | str | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        item = StructuredField(structure=structure)
        super().__init__(source, key=key, item=item, min_items=min_items, **options)
