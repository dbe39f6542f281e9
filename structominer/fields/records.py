"""The field for one record of named children."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Generic, TypeAlias, Unpack, cast

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import Options, Setting, Sources, unknown_name
from structominer.fields.numbers import NumberField
from structominer.fields.run import Place, Run
from structominer.fields.single import Absent, SingleOptions
from structominer.page import Page
from structominer.sources.matches import Match, is_blank
from structominer.values.text import Element

Structure: TypeAlias = Mapping[str, Field[Any]] | type[Mapping[str, Any]]
"""Fields by name, or a Document class."""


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

    def _read(self, match: Match, page: Page) -> str:
        """A record is blank if it has no text and no child finds anything, such as an image."""
        if is_blank(match) and not any(c._finds(match, page) for c in self._parts.values()):
            return ""
        return "record"

    def _build(self, text: str, raw: str, match: Match, run: Run, place: Place) -> Any:
        errors_before = len(run.errors)
        record = {}
        for name, child in self._parts.items():
            record[name] = child._value(match, run, (place, child, name, None))
        return self._finish(record, errors_before, run, place)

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
