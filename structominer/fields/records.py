"""The field for one record of named children."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeAlias, Unpack, cast

from structominer.errors import SchemaError
from structominer.fields.base import PENDING, Field, Settled
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import MISSING, Options, Setting, Sources, unknown_name
from structominer.fields.numbers import NumberField
from structominer.fields.run import Place, Run
from structominer.fields.single import Absent, SingleField, SingleOptions
from structominer.page import Page
from structominer.sources.matches import Match, is_blank
from structominer.sources.selectors import Selector
from structominer.values.columns import records_of
from structominer.values.text import Element

Structure: TypeAlias = Mapping[str, Field[Any]] | type[Mapping[str, Any]]
"""Fields by name, or a Document class."""

_FEWEST_ROWS = 4
"""Fewer are read more quickly one by one."""


class StructuredField(Container[dict[str, Any] | Absent], Generic[Absent]):
    """A record: a dict whose children's sources are relative to the match.

    Args:
        structure: The children by name, or a Document class.
    """

    _only_hands_down = True
    _children_have_names = True
    _reads_text = False

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **cast(Options, options))
        self._parts = {
            name: adopt(child, f"the child {name!r}")
            for name, child in fields_of(structure).items()
        }

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        if self._preprocessors and not self._reads_text:
            raise SchemaError(
                f"the record {setting.name!r} has no text to preprocess; "
                "put the preprocessor on one of its children"
            )
        for name, child in self._parts.items():
            if isinstance(child, NumberField) and _reads_whole_record(child):
                number = self._parts[name] = child._thawed()
                number._siblings = tuple(other for other in self._parts.values() if other != number)
                number._frozen = True
        is_item = setting.parent is not None and not setting.parent._children_have_names
        is_bare = type(self) is StructuredField and bool(self._parts) and not self._declared_sources
        self._is_bare_item = is_item and is_bare
        sources = (child._sources[0] for child in self._parts.values())
        self._selectors = tuple(s for s in sources if isinstance(s, Selector) and not s.is_scope)

    def _read(self, match: Match, page: Page) -> str:
        """A record is blank if it has no text and no child finds anything, such as an image."""
        if is_blank(match) and not any(c._finds(match, page) for c in self._parts.values()):
            return ""
        return "record"

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        return self._fill(dict.fromkeys(self._parts, PENDING), match, run, place)

    def _fill(self, record: dict[str, Any], match: Match, run: Run, place: Place) -> Any:
        errors_before = len(run.errors)
        for name, child in self._parts.items():
            value = record[name]
            if value is PENDING:
                record[name] = child._value(match, run, (place, child, name, None))
            elif value is MISSING:
                record[name] = child._stand_in(match, run, (place, child, name, None))
        return self._finish(record, errors_before, run, place)

    def _settle(self, scopes: Sequence[Match], page: Page) -> Settled:
        if not self._is_bare_item or len(scopes) < _FEWEST_ROWS:
            return super()._settle(scopes, page)
        if self._selectors:
            from structominer.sources.rows import look_ahead

            look_ahead(self._selectors, scopes, page)
        columns: dict[str, list[Any]] = {}
        open_rows: set[int] = set()
        may_be_blank = set(range(len(scopes)))
        for name, child in self._parts.items():
            values, gaps = child._settle(scopes, page)
            if isinstance(child, SingleField):
                may_be_blank.intersection_update(gaps)
            for at in gaps:
                if values[at] is MISSING and child._default is None:
                    values[at] = None
                else:
                    open_rows.add(at)
            columns[name] = values
        records = records_of(columns, len(scopes))
        return records, range(len(scopes)) if self._postprocessors else open_rows | may_be_blank

    def _resume(self, settled: Any, scope: Match, run: Run, place: Place) -> Any:
        if settled is PENDING:
            return self._extract(scope, run, place)
        return self._fill(settled, scope, run, place) if self._read(scope, run.page) else MISSING

    def _elements_read(self, scope: Match, page: Page) -> Iterable[Element]:
        match = self._locate(scope, page)
        if match is None:
            return ()
        return [e for child in self._parts.values() for e in child._elements_read(match, page)]

    def _child(
        self, place: Place, value: Any, key: Any, entries: list[tuple[Place, Any]] | None
    ) -> tuple[Place, Any]:
        if key not in self._parts:
            raise KeyError(unknown_name(key, self._parts, "the record"))
        child_value = value.get(key) if isinstance(value, Mapping) else getattr(value, key, None)
        return (place, self._parts[key], key, None), child_value


def fields_of(structure: Structure) -> Mapping[str, Field[Any]]:
    """The children that a `structure=` argument declares."""
    fields = getattr(structure, "_fields", None) if isinstance(structure, type) else structure
    if not isinstance(fields, Mapping) or not all(isinstance(name, str) for name in fields):
        raise SchemaError(f"structure= is a dict of fields or a Document class, not {structure!r}")
    return fields


def _reads_whole_record(field: Field[Any]) -> bool:
    return all(getattr(source, "is_scope", False) for source in field._declared_sources)
