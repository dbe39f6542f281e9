"""The field whose value is a function of the values before it."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import Setting
from structominer.page import Page
from structominer.sources.base import Source
from structominer.sources.matches import Match
from structominer.xpath.syntax import Expr

T = TypeVar("T")


class ComputedField(Field[T]):
    _kind = "computed"

    def __init__(self, function: Callable[[Any], T]) -> None:
        if not callable(function):
            raise SchemaError(f"@computed goes on a function, not on {function!r}")
        super().__init__(_Function(function))
        self._function = function

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        if self._preprocessors:
            raise SchemaError(f"the computed field {setting.name!r} has no text to preprocess")
        if isinstance(setting.parent, Collection):
            raise SchemaError(f"a computed field cannot be the {setting.name}; use post= instead")


def computed(function: Callable[[Any], T]) -> Field[T]:
    """Make a field of a function. It gets the document, or in a record that record.

    It can read the fields that are declared before it. If it reads one that failed, it fails.
    """
    return ComputedField(function)


class _Function(Source):
    """Stands where errors and explanations name a source."""

    reads_page = False

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = getattr(function, "__name__", type(function).__name__)

    def find(self, scope: Match, page: Page) -> Sequence[Match]:
        return ()

    def needs(self) -> Sequence[Expr]:
        return ()

    def __repr__(self) -> str:
        return f"computed({self._name})"
