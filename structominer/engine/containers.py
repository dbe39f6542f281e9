"""The columns of records, lists and dicts. They supply their children's scopes."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Hashable, Mapping, Sequence
from collections.abc import Collection as Indexes
from itertools import accumulate, compress, count
from typing import Any, TypeAlias

from structominer.engine.column import FieldColumn, TracedColumn
from structominer.engine.computed import ComputedColumn
from structominer.engine.matching import (
    Picks,
    Read,
    has_item,
    hint_for,
    item_matches_of_each,
    keyed_matches,
    pick,
    pick_each,
    read_text,
    remainder_of,
)
from structominer.engine.run import Items, Place, Run, failed_within, path_of
from structominer.engine.values import ConvertingColumn, ValueColumn
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import MISSING
from structominer.fields.dicts import DictField
from structominer.fields.records import RECORD_TEXT, StructuredField
from structominer.pruning.view import ViewTooShort
from structominer.sources.columns import RecordScopes
from structominer.sources.matches import Match, is_blank
from structominer.values.columns import records_of, take

MANY_ROWS = 10
"""Starting a stylesheet costs about as much as reading this many rows in Python."""

Unfinished: TypeAlias = list[tuple[str, FieldColumn, Indexes[int]]]
"""The children of a record that have unfinished rows: each one's name, column and those rows."""


def evaluate(field: Field[Any], scope: Match, run: Run) -> Any:
    """The value of a compiled top-level field, or its default. A failure is noted in `run`."""
    if values := _plain_values(field, (scope,), run):
        return values[0]
    return evaluate_column(field, (scope,), run).value(0, (None, field, field._name, None))


def _plain_values(field: Field[Any], scopes: Sequence[Match], run: Run) -> list[Any] | None:
    """The values, unless one needs a second pass. For a few, a column costs more than they do."""
    if field._kind != "value" or field._processors or run.trace is not None:
        return None
    page, values = run.page, []
    try:
        for scope in scopes:
            match, text = pick(field, scope, page)
            if match is None and field._default is not None:
                return None
            values.append(None if match is None else field._convert(text, match, page))
    except ViewTooShort:
        raise
    except Exception:
        return None  # The column meets it again, and notes it.
    return values


def evaluate_column(
    field: Field[Any], scopes: Sequence[Match], run: Run, read: Read = None
) -> FieldColumn:
    """The first pass of a compiled field over the scopes, whose matches may be read already."""
    kind = _COLUMNS[field._kind]
    column = kind(field, scopes, run) if read is None else kind(field, scopes, run, read)
    return column if run.trace is None else TracedColumn(column)


class RecordColumn(ConvertingColumn):
    """A record's match is read like a value. What it converts to is the scope of its children."""

    __slots__ = ("_children", "_children_row")
    field: StructuredField[Any]

    def __init__(self, field: StructuredField[Any], scopes: Sequence[Match], run: Run) -> None:
        every_row = range(len(scopes))
        is_bare_item = field._reads_scope and not field._reads_text
        if is_bare_item:  # Few rows are blank, and the children will show which ones may be.
            picks = Picks(every_row, scopes, [RECORD_TEXT] * len(scopes), {})
        else:
            picks = pick_each(field, scopes, run.page)
        super().__init__(field, scopes, run, picks)
        self.values, self.unfinished = [MISSING] * len(scopes), every_row
        if field._preprocessors:
            return
        rows, inner = picks.rows, self._convert_all()
        if picks.errors:
            converted = [at for at, row in enumerate(rows) if row not in picks.errors]
            rows, inner = take(rows, converted), take(inner, converted)
        records, self._children, unmatched = self._evaluate_children(inner)
        self._children_row = rows if rows == every_row else dict(zip(rows, count()))
        self.values = self._by_row(rows, records)
        if is_bare_item:
            self.missing = [row for row in unmatched if not read_text(field, scopes[row], run.page)]
            for row in self.missing:
                self.values[row] = MISSING
        open_rows = [open_rows for _, _, open_rows in self._children]
        if not field._postprocessors and range not in map(type, open_rows):
            self.unfinished = {*take(rows, set().union(*open_rows)), *picks.errors}

    def _evaluate_children(self, scopes: Sequence[Match]) -> tuple[list[Any], Unfinished, set[int]]:
        """The records so far, what is left to do, and the rows in which no value was found."""
        field, run = self.field, self.run
        columns, children, unmatched = {}, [], set(range(len(scopes)))
        are_few = len(scopes) < MANY_ROWS and not isinstance(scopes, RecordScopes)
        read = {}
        if len(scopes) >= MANY_ROWS:
            from structominer.engine.stylesheet import read_children

            read = read_children(field, scopes, run.page)
        for name, child in field._children.items():
            own_scopes = scopes
            if name in field._remainder_readers:
                own_scopes = [remainder_of(field, scope, run.page) for scope in scopes]
            if are_few and (values := _plain_values(child, own_scopes, run)):
                missing: Sequence[int] = [row for row in unmatched if values[row] is None]
            else:
                column = evaluate_column(child, own_scopes, run, read.get(name))
                values, missing = column.values, column.missing
                failing = column.fill_defaults() if missing else ()
                if open_rows := {*column.unfinished, *failing} if failing else column.unfinished:
                    children.append((name, column, open_rows))
            columns[name] = values
            if unmatched and child._kind == "value" and child._sources[0].reads_page:
                unmatched.intersection_update(missing)
        return records_of(columns, len(scopes)), children, unmatched

    def finish(self, row: int, place: Place) -> Any:
        run, record = self.run, self.values[row]
        if self.field._preprocessors or row in self._picks.errors:
            is_converted, scope = self._convert_in_turn(row, place)
            if not is_converted:
                return scope
            ((record,), children, _), at = self._evaluate_children((scope,)), 0
        elif record is MISSING:
            return MISSING
        else:
            children, at = self._children, self._children_row[row]
        errors_before = len(run.errors)
        in_progress = record, errors_before
        for name, column, open_rows in children:
            if at in open_rows:
                run.record, here = in_progress, (place, column.field, name, None)
                value = column.finish(at, here)
                record[name] = column.default_or_error(at, here) if value is MISSING else value
        if not self.field._processors:
            return record
        return self._finish_container(record, errors_before, row, place)


class CollectionColumn(FieldColumn):
    """What lists and dicts share: filters, `min_items`, and the default of an empty one."""

    __slots__ = ("_errors",)
    field: Collection[Any]
    _errors: dict[int, Exception]

    def _passes_filters(self, value: Any, errors_before: int, place: Place) -> bool:
        """Whether to keep an item. One that is dropped takes its errors with it."""
        run = self.run
        failures = run.errors[errors_before:]
        if value is None or (failures and not isinstance(value, dict)):
            return True
        if failures:
            # Without its failed children, so that no record is dropped for a value it never had.
            path = path_of(place)
            value = {
                key: child
                for key, child in value.items()
                if not any(failed_within(path + to, failures) for to in (f".{key}", f"[{key!r}]"))
            }
        for processor in self.field._filters:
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

    def _finish_collection(
        self, value: Any, has_matches: bool, errors_before: int, row: int, place: Place
    ) -> Any:
        field, run = self.field, self.run
        if not value and field._missing_if_empty and len(run.errors) == errors_before:
            return MISSING
        if len(value) < field._min_items:
            reason = f"found {len(value)} items, but min_items is {field._min_items}"
            hint = None if has_matches else hint_for(field, self.scopes[row], run.page)
            hint = hint or "correct the source, or lower min_items if a page may have fewer"
            return self._recover(ConversionError(reason, hint), value, None, place)
        return self._finish_container(value, errors_before, row, place)


class ListColumn(CollectionColumn):
    """The items of all the rows' lists are one column."""

    __slots__ = ("_found", "_items", "_open_items", "_rows_with_open_items")

    def __init__(
        self, field: Collection[Any], scopes: Sequence[Match], run: Run, read: Read = None
    ) -> None:
        self.field, self.scopes, self.run = field, scopes, run
        self._errors, self.missing, every_row = {}, (), range(len(scopes))
        self._found = read or item_matches_of_each(field, scopes, run.page, self._errors)
        matches, _, stops = self._found
        self._items = items = evaluate_column(field._children["item"], matches, run, read)
        self._open_items = items.unfinished
        missing = items.fill_defaults()
        if failing := [at for at in missing if not self._is_skipped(at)]:
            self._open_items = {*items.unfinished, *failing}
        self._rows_with_open_items: Indexes[int] = every_row
        self.unfinished = every_row
        if field._filters or type(self._open_items) is range:
            self.values = [MISSING] * len(scopes)
            return
        self._rows_with_open_items = {bisect_right(stops, at) for at in self._open_items}
        self.values = self._lists(bool(missing))
        if not field._postprocessors:
            self.unfinished = {*self._rows_with_open_items, *self._errors}
            if fewest := max(field._min_items, field._missing_if_empty):
                self.unfinished.update(row for row in every_row if len(self.values[row]) < fewest)

    def _is_skipped(self, at: int) -> bool:
        """Whether an item that is missing is left out, as its match is blank."""
        item = self._items.field
        if item._default is not MISSING:
            return False
        return not item._declared_sources or is_blank(self._found.items[at])

    def _lists(self, has_gaps: bool) -> list[Any]:
        values, (_, starts, stops) = self._items.values, self._found
        if has_gaps:
            is_kept = [value is not MISSING for value in values]
            before = list(accumulate(is_kept, initial=0))
            values = list(compress(values, is_kept))
            starts, stops = take(before, starts), take(before, stops)
        return [values[start:stop] for start, stop in zip(starts, stops, strict=True)]

    def finish(self, row: int, place: Place) -> Any:
        if row in self._errors:
            return self._recover(self._errors.pop(row), None, None, place)
        run, (_, starts, stops) = self.run, self._found
        errors_before = len(run.errors)
        if row in self._rows_with_open_items:
            values, positions = self._finish_items(starts[row], stops[row], place)
        else:
            values, positions = self.values[row], None
        if positions is not None or self.field._processors:
            run.items[place] = Items(tuple(values), range(len(values)), positions)
        return self._finish_collection(values, starts[row] < stops[row], errors_before, row, place)

    def _finish_items(self, start: int, stop: int, place: Place) -> tuple[list[Any], list[int]]:
        """The items that are kept, and the positions of their matches."""
        items, open_items, errors = self._items, self._open_items, self.run.errors
        values: list[Any] = []
        positions = []
        for position, at in enumerate(range(start, stop)):
            errors_before, here = len(errors), (place, items.field, len(values), position)
            value = items.finish(at, here) if at in open_items else items.values[at]
            if value is MISSING:
                if self._is_skipped(at):
                    continue
                value = items.default_or_error(at, here)
            if not self.field._filters or self._passes_filters(value, errors_before, here):
                values.append(value)
                positions.append(position)
        return values, positions


class DictColumn(CollectionColumn):
    """The keys of all the rows' dicts are one column, and their items another."""

    __slots__ = ("_items", "_keys", "_positions")
    field: DictField[Any]

    def __init__(self, field: DictField[Any], scopes: Sequence[Match], run: Run) -> None:
        self.field, self.scopes, self.run = field, scopes, run
        self.values, self.missing = [MISSING] * len(scopes), ()
        self._errors, self.unfinished = {}, range(len(scopes))
        self._positions: list[range] = []
        key_scopes: list[Match] = []
        matches: list[Match] = []
        for row, scope in enumerate(scopes):
            try:
                keys, found = keyed_matches(field, scope, run.page)
            except ConversionError as error:
                self._errors[row], keys, found = error, None, ()
            self._positions.append(range(len(matches), len(matches) + len(found)))
            key_scopes += found if keys is None else keys
            matches += found
        key_field = field._children.get("key")
        self._keys = None if key_field is None else evaluate_column(key_field, key_scopes, run)
        self._items = evaluate_column(field._children["item"], matches, run)

    def finish(self, row: int, place: Place) -> Any:
        if row in self._errors:
            return self._recover(self._errors.pop(row), None, None, place)
        field, run, item = self.field, self.run, self._items.field
        errors_at_start = len(run.errors)
        entries: dict[Hashable, Any] = {}
        positions: dict[Hashable, int] = {}
        for position, at in enumerate(self._positions[row]):
            if self._is_skipped(at):
                continue
            errors_before = len(run.errors)
            try:
                key, value = self._entry(at, position, place)
            except ConversionError as error:
                run.fail((place, item, position, position), None, error)
                continue
            here = (place, item, position if key is None else key, position)
            is_kept = not field._filters or self._passes_filters(value, errors_before, here)
            if key is None or not is_kept:
                continue
            positions.setdefault(key, position)
            if entries.setdefault(key, value) != value:
                reason = f"the key {key!r} has two values, {entries[key]!r} and {value!r}"
                run.fail(here, None, ConversionError(reason, "use a StructuredListField"))
        run.items[place] = Items(list(entries.values()), list(entries), list(positions.values()))
        has_matches = bool(self._positions[row])
        return self._finish_collection(entries, has_matches, errors_at_start, row, place)

    def _is_skipped(self, at: int) -> bool:
        """Whether the match is blank. An object's key keeps its place if the item has a default."""
        match = self._items.scopes[at]
        has_own_key = self._keys is not None and self._keys.scopes[at] is not match
        if has_own_key and self._items.field._default is not MISSING:
            return False
        return is_blank(match) and not has_item(self.field, match, self.run.page)

    def _entry(self, at: int, position: int, place: Place) -> tuple[Any, Any]:
        """A match's key and value. The key is `None` if it failed, or is optional and missing."""
        items, errors = self._items, self.run.errors
        if self._keys is not None:
            key = self._keys.value(at, (place, self._keys.field, position, position))
            if key is None:
                return None, None
            return key, items.value(at, (place, items.field, _checked_key(key), position))
        errors_before, name = len(errors), self.field._key_name or ""
        record = items.value(at, (place, items.field, position, position))
        if record is None:
            return None, None
        is_mapping = isinstance(record, Mapping)
        key = _checked_key(record.get(name) if is_mapping else getattr(record, name, MISSING))
        if key is not None and len(errors) > errors_before:
            by_position, by_key = (path_of((place, items.field, k, 0)) for k in (position, key))
            errors[errors_before:] = [
                error.moved(by_key + error.path.removeprefix(by_position))
                for error in errors[errors_before:]
            ]
        return key, record


def _checked_key(key: Any) -> Any:
    if key is MISSING:
        raise ConversionError("the postprocessed record lacks its key", "give key= a field")
    try:
        hash(key)
    except TypeError:
        kind = type(key).__name__
        raise ConversionError(f"a {kind} cannot be a key", "return text or a tuple") from None
    return key


_COLUMNS: dict[str, Callable[..., FieldColumn]] = {
    "value": ValueColumn,
    "record": RecordColumn,
    "list": ListColumn,
    "dict": DictColumn,
    "computed": ComputedColumn,
}
