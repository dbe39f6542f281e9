"""What lists and dicts share: one item for each match, filters and `min_items`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar, Unpack

from structominer.errors import SchemaError
from structominer.fields.base import Field
from structominer.fields.containers import Container, adopt
from structominer.fields.definition import (
    MISSING,
    Function,
    Options,
    Setting,
    Sources,
)
from structominer.fields.processors import Processor
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.pruning.needs import Reads
from structominer.sources.matches import Match

T_co = TypeVar("T_co", covariant=True)


class Collection(Container[T_co]):
    _makes_own_items = False
    """Whether `_find_items` makes the items, where most collections have one for each match."""

    def __init__(
        self, source: Sources, item: Field[Any] | None, min_items: int, **options: Unpack[Options]
    ) -> None:
        super().__init__(source, **options)
        if not isinstance(min_items, int) or min_items < 0:
            raise SchemaError(f"min_items= is a count, not {min_items!r}")
        self._min_items = min_items
        self._children = {"item": adopt(TextField() if item is None else item, "item=")}
        for processor in self._processors_of("preprocessor"):
            self._attach(processor)

    def filter(self, function: Function) -> Function:
        """Decorate a function that gets each item's value, and says whether to keep it."""
        return self._decorate("filter", function)

    def _attach(self, processor: Processor) -> None:
        # A collection has no text but that of its items.
        if processor.kind == "preprocessor" and self._children:
            self._children["item"]._attach(processor)
        else:
            super()._attach(processor)

    def _prepare(self, setting: Setting) -> None:
        super()._prepare(setting)
        self._filters = self._processors_of("filter")
        # An optional list that may be empty has no need of None.
        may_be_empty = self._default is None and not self._min_items
        self._missing_if_empty = self._default is not MISSING and not may_be_empty

    def _structure(self) -> Mapping[str, Field[Any]]:
        item = self._children["item"]
        return {**self._children, **(item._structure() if isinstance(item, Container) else {})}

    def _find_items(self, scope: Match, page: Page) -> Sequence[Match]:
        """The scopes of the items, such as a table's rows."""
        raise NotImplementedError

    def _reads_inside(self) -> Reads:
        return "subtree" if self._makes_own_items else "blankness"
