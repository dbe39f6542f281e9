"""What lists and dicts share: one item for each match, filters and `min_items`."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar, Unpack

from structominer.errors import ConversionError, FieldError, SchemaError
from structominer.fields.base import Field
from structominer.fields.bound import UNTRACED, path_of
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import (
    MISSING,
    Function,
    Options,
    Setting,
    Sources,
    unknown_name,
)
from structominer.fields.processors import Processor
from structominer.fields.run import Place, Run
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.sources.matches import Match
from structominer.values.text import Element

T_co = TypeVar("T_co", covariant=True)
Entries = list[tuple[Place, Any]]


class _KeptEntries(Entries):
    """Tells where an item came from, even if a postprocessor has moved it."""

    def place_of(self, value: Any, key: Hashable) -> Place | None:
        places = self._places_by_identity.get(id(value), {})
        return places.get(key) or next(iter(places.values()), None)

    @cached_property
    def _places_by_identity(self) -> dict[int, dict[Hashable, Place]]:
        places: dict[int, dict[Hashable, Place]] = {}
        for place, value in self:
            places.setdefault(id(value), {})[place[2]] = place
        return places


class Collection(Container[T_co]):
    _takes_first_match = False

    def __init__(
        self, source: Sources, item: Field[Any] | None, min_items: int, **options: Unpack[Options]
    ) -> None:
        super().__init__(source, **options)
        if not isinstance(min_items, int) or min_items < 0:
            raise SchemaError(f"min_items= is a count, not {min_items!r}")
        self._min_items = min_items
        self._parts = {"item": adopt(TextField() if item is None else item, "item=")}
        for processor in self._processors_of("preprocessor"):
            self._attach(processor)

    def filter(self, function: Function) -> Function:
        """Decorate a function that gets each item's value, and says whether to keep it."""
        return self._decorate("filter", function)

    def _attach(self, processor: Processor) -> None:
        # A collection has no text but that of its items.
        if processor.kind == "preprocessor" and self._parts:
            self._parts["item"]._attach(processor)
        else:
            super()._attach(processor)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._filters = self._processors_of("filter")
        # An optional list that may be empty has no need of None.
        has_stand_in = self._default is not None or self._min_items > 0
        self._missing_if_empty = self._default is not MISSING and has_stand_in

    def _structure(self) -> Mapping[str, Field[Any]]:
        item = self._parts["item"]
        return {**self._parts, **(item._structure() if isinstance(item, Container) else {})}

    def _matches(self, scope: Match, page: Page) -> Sequence[Match]:
        """The matches of the first source that finds more than blanks."""
        blanks: Sequence[Match] = ()
        for source in self._sources:
            matches = source.find_all(scope, page)
            if len(self._sources) == 1 or any(self._has_item(match, page) for match in matches):
                return matches
            blanks = blanks or matches
        return blanks

    def _has_item(self, match: Match, page: Page) -> bool:
        return any(part._finds(match, page) for part in self._parts.values())

    def _extract(self, scope: Match, run: Run, place: Place) -> Any:
        errors_before = len(run.errors)
        try:
            matches = self._matches(scope, run.page)
        except ConversionError as error:
            return self._recover(error, None, None, run, place)
        entries = self._entries(matches, run, place)
        if not entries and self._missing_if_empty and len(run.errors) == errors_before:
            return MISSING
        value = self._assemble(entries)
        if len(entries) < self._min_items:
            reason = f"found {len(entries)} items, but min_items is {self._min_items}"
            hint = None if matches else self._hint(scope, run.page)
            hint = hint or "correct the source, or lower min_items if a page may have fewer"
            return self._recover(ConversionError(reason, hint), value, None, run, place)
        if self._postprocessors or len(entries) < len(matches) or isinstance(value, dict):
            run.entries[place] = _KeptEntries(entries)
        return self._finish(value, errors_before, run, place)

    def _entries(self, matches: Sequence[Match], run: Run, place: Place) -> Entries:
        """The place and value of each item that is kept."""
        raise NotImplementedError

    def _assemble(self, entries: Entries) -> Any:
        raise NotImplementedError

    def _passes_filters(self, value: Any, errors_before: int, run: Run, place: Place) -> bool:
        """Whether to keep an item. One that is dropped takes its errors with it."""
        failures = run.errors[errors_before:]
        if value is None or (failures and not isinstance(value, dict)):
            return True
        if failures:
            # Without its failed children, so that no record is dropped for a value it never had.
            path = path_of(place)
            value = {k: v for k, v in value.items() if not _failed_within(path, k, failures)}
        for processor in self._filters:
            try:
                keep = run.process(processor, value, place, key=place[2])
            except Exception as error:
                if not failures:
                    run.fail(place, None, error, processor.name)
                return True
            if not keep:
                del run.errors[errors_before:]
                return False
        return True

    def _locate(self, scope: Match, page: Page) -> Match | None:
        try:
            return next((m for m in self._matches(scope, page) if self._has_item(m, page)), None)
        except ConversionError:
            return None

    def _finds(self, scope: Match, page: Page) -> bool:
        return self._locate(scope, page) is not None

    def _elements_read(self, scope: Match, page: Page) -> Iterable[Element]:
        matches = self._matches(scope, page) if self._finds(scope, page) else ()
        parts = self._parts.values()
        return [e for match in matches for part in parts for e in part._elements_read(match, page)]

    def _child(
        self, place: Place, value: Any, key: Any, entries: Entries | None
    ) -> tuple[Place, Any]:
        if isinstance(value, Mapping) and key not in value:
            raise KeyError(unknown_name(key, value, path_of(place)))
        if isinstance(value, Sequence):
            if not isinstance(key, int):
                raise TypeError(f"{path_of(place)} is a list: its keys are indexes, not {key!r}")
            if not -len(value) <= key < len(value):
                raise IndexError(f"{path_of(place)} has no item {key}; it has {len(value)}")
            key %= len(value)
        child, item = value[key], self._parts["item"]
        if isinstance(entries, _KeptEntries):
            return entries.place_of(child, key) or (place, item, key, UNTRACED), child
        made_from_matches = isinstance(value, list) and not self._error_handlers
        return (place, item, key, key if made_from_matches else UNTRACED), child


def _failed_within(path: str, key: Hashable, failures: Sequence[FieldError]) -> bool:
    """Whether the child of a record or dict failed, or anything inside it did."""
    starts = tuple(path + step + end for step in (f".{key}", f"[{key!r}]") for end in ".[")
    return any(f"{failure.path}.".startswith(starts) for failure in failures)
