"""The state of one extraction. Definitions hold none, so they are safe to share."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from structominer.errors import ConversionError, FieldError
from structominer.fields.bound import BoundField, path_of
from structominer.fields.processors import Processor
from structominer.page import Page

if TYPE_CHECKING:
    from structominer.fields.base import Field

Place: TypeAlias = "tuple[Place | None, Field[Any], Hashable, int | None]"
"""Where a value stands: its parent's place, its definition, its name, index or key, and, in a list
or dict, the position of its match. One is made for every value, so it is a bare tuple."""


class Run:
    """One document's page, errors and layout."""

    __slots__ = ("document", "entries", "errors", "page")

    def __init__(self, page: Page, document: Mapping[str, Any]) -> None:
        self.page = page
        self.document = document
        self.errors: list[FieldError] = []
        self.entries: dict[Place, list[tuple[Place, Any]]] = {}
        """The items of each collection whose keys do not tell which match they came from."""

    def process(self, processor: Processor, value: Any, place: Place, **context: Any) -> Any:
        """Call a processor on the value at a place."""
        if processor.value_is_positional and not processor.keywords:
            return processor.function(value)
        context["field"] = BoundField(self.document, place, value, self.page, self.entries)
        context["document"] = self.document
        return processor.call(value, context)

    def fail(self, place: Place, raw: str | None, error: Exception, during: str = "") -> None:
        """Note that the value at a place failed, and why."""
        if isinstance(error, ConversionError):
            reason, hint = error.reason, error.hint
        else:
            reason, hint = f"{during or 'conversion'} raised {type(error).__name__}: {error}", None
        raw = None if raw is None else str(raw)
        failure = FieldError(path_of(place), _describe_source(place), raw, reason, hint)
        if not isinstance(error, ConversionError):
            failure.__cause__ = error
        self.errors.append(failure)


def _describe_source(place: Place) -> str:
    parent, field, _, _ = place
    if parent is not None and not field._declared_sources:
        return _describe_source(parent)
    return " or ".join(map(repr, field._sources))
