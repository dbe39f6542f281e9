"""The fields for dicts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, Unpack, overload

from structominer.errors import ConversionError, SchemaError
from structominer.fields.base import Field
from structominer.fields.bound import path_of
from structominer.fields.collections import Collection, Entries
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import (
    Options,
    Sources,
    unknown_name,
)
from structominer.fields.records import Structure, StructuredField
from structominer.fields.run import Place, Run
from structominer.sources.matches import Match, is_blank

Item = TypeVar("Item")


class DictField(Collection[dict[Any, Item]]):
    """One entry for each match that is not blank. Two values under one key are an error.

    Args:
        key: The field that reads each match's key.
        item: The field that reads each match's value; a `TextField` if not given.
        min_items: Fewer entries than this are an error.
    """

    _only_hands_down = True

    @overload
    def __init__(
        self: DictField[str],
        source: Sources = None,
        *,
        key: Field[Any],
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    @overload
    def __init__(
        self,
        source: Sources = None,
        *,
        key: Field[Any] | str,
        item: Field[Item],
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None: ...

    def __init__(
        self,
        source: Sources = None,
        *,
        key: Field[Any] | str,
        item: Field[Any] | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        super().__init__(source, item, min_items, **options)
        self._key_name = key if isinstance(key, str) else None
        children = item._parts if isinstance(item, StructuredField) else {}
        if isinstance(key, str) and key not in children:
            raise SchemaError(f"key= names a child, but {unknown_name(key, children, 'the item')}")
        if isinstance(children[key] if isinstance(key, str) else key, Container):
            raise SchemaError("key= must give a single value, not a list, dict or record")
        if not isinstance(key, str):
            self._parts["key"] = adopt(key, "key=")

    def _entries(self, matches: Sequence[Match], run: Run, place: Place) -> Entries:
        item = self._parts["item"]
        entries: dict[Any, tuple[Place, Any]] = {}
        for position, match in enumerate(matches):
            if is_blank(match) and not self._has_item(match, run.page):
                continue
            errors_before = len(run.errors)
            key, value = self._entry(match, position, run, place)
            item_place = (place, item, position if key is None else key, position)
            if self._filters and not self._passes_filters(value, errors_before, run, item_place):
                continue
            if key is not None and entries.setdefault(key, (item_place, value))[1] != value:
                reason = f"the key {key!r} has two values, {entries[key][1]!r} and {value!r}"
                run.fail(item_place, None, ConversionError(reason, "use a StructuredListField"))
        return list(entries.values())

    def _entry(self, match: Match, position: int, run: Run, place: Place) -> tuple[Any, Any]:
        """A match's key and value. The key is `None` if it failed, or is optional and missing."""
        item = self._parts["item"]
        if self._key_name is None:
            key_field = self._parts["key"]
            key = key_field._value(match, run, (place, key_field, position, position))
            if key is None:
                return None, None
            return key, item._value(match, run, (place, item, key, position))
        errors_before = len(run.errors)
        record = item._value(match, run, (place, item, position, position))
        if record is None:
            return None, None
        key = self._key_of(record)
        if key is not None:
            by_position, by_key = (path_of((place, item, k, position)) for k in (position, key))
            run.errors[errors_before:] = [
                error.moved(by_key + error.path.removeprefix(by_position))
                for error in run.errors[errors_before:]
            ]
        return key, record

    def _key_of(self, record: Any) -> Any:
        name = self._key_name or ""
        return record.get(name) if isinstance(record, Mapping) else getattr(record, name)

    def _assemble(self, entries: Entries) -> dict[Any, Any]:
        return {place[2]: value for place, value in entries}


class StructuredDictField(DictField[dict[str, Any]]):
    """One record for each match, under a `key` that is a field or the name of a child."""

    _only_hands_down = True

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure,
        key: Field[Any] | str,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        item = StructuredField(structure=structure)
        super().__init__(source, key=key, item=item, min_items=min_items, **options)
