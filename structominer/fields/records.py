"""The field for one record of named children."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeAlias, Unpack, cast

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import Options, Setting, Sources, unknown_name
from structominer.fields.single import Absent, SingleOptions
from structominer.page import Page
from structominer.sources.matches import Match

Structure: TypeAlias = Mapping[str, Field[Any]] | type[Mapping[str, Any]]
"""Fields by name, or a Document class."""
RECORD_TEXT = "record"
"""What a record that is not blank reads, if it has no use for its text."""


class StructuredField(Container[dict[str, Any] | Absent], Generic[Absent]):
    """A record: a dict whose children's sources are relative to the match.

    Args:
        structure: The children by name, or a Document class.
    """

    _kind = "record"
    _children_have_names = True

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, **cast(Options, options))
        self._children = {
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
        is_shared = len(self._children) > 1 and not self._reads_text
        self._remainder_readers = tuple(
            name
            for name, child in self._children.items()
            if is_shared and child._reads_remainder and _reads_whole_record(child)
        )
        """The numbers that read the record's own text, less what their siblings read."""

    def _convert(self, text: str, match: Match, page: Page) -> Match:
        return match

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Match] | None:
        return matches

    def _child_named(self, name: Any, value: Any) -> Field[Any]:
        if name not in self._children:
            raise KeyError(unknown_name(name, self._children, "the record"))
        child: Field[Any] = self._children[name]
        return child


def fields_of(structure: Structure) -> Mapping[str, Field[Any]]:
    """The children that a `structure=` argument declares."""
    fields = getattr(structure, "_fields", None) if isinstance(structure, type) else structure
    if not isinstance(fields, Mapping) or not all(isinstance(name, str) for name in fields):
        raise SchemaError(f"structure= is a dict of fields or a Document class, not {structure!r}")
    return fields


def _reads_whole_record(field: Field[Any]) -> bool:
    return all(getattr(source, "is_scope", False) for source in field._declared_sources)
