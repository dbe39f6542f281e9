"""The state of one extraction. Fields hold none, so they are safe to share."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeAlias

from structominer.errors import ConversionError, FieldError
from structominer.fields.base import Field
from structominer.fields.processors import Processor
from structominer.page import Page
from structominer.sources.matches import Match

Place: TypeAlias = "tuple[Place | None, Field[Any], Hashable, int | None]"
"""Where a value stands: its parent's place, its field, its name, index or key, and, in a list or
dict, the position of its match. One is made for many a value, so it is a bare tuple."""

NO_PAGE = Page(None, None, False)
"""What a document has after it was pickled."""
UNTRACED = -1
"""The position of an item that a postprocessor made, and that no match stands behind."""


def unrecorded(index: int) -> int:
    """Stands for the position of a list's item, which is worked out only if someone asks.

    It is its own inverse.
    """
    return UNTRACED - 1 - index


class Items:
    """The items of a list or dict, each with its key and the position of its match."""

    def __init__(
        self, values: Sequence[Any], keys: Sequence[Hashable], positions: Sequence[int] | None
    ) -> None:
        self.values = values
        self.keys = keys
        self.positions = positions

    def origin(self, value: Any, key: Hashable) -> tuple[Hashable, int]:
        """The key and position that an item first had. A postprocessor may have moved it."""
        indexes = self._indexes_by_identity.get(id(value))
        if not indexes:
            return key, UNTRACED
        at = indexes.get(key, next(iter(indexes.values())))
        return self.keys[at], unrecorded(at) if self.positions is None else self.positions[at]

    @cached_property
    def _indexes_by_identity(self) -> dict[int, dict[Hashable, int]]:
        indexes: dict[int, dict[Hashable, int]] = {}
        for at, value in enumerate(self.values):
            indexes.setdefault(id(value), {})[self.keys[at]] = at
        return indexes


class Observer(Protocol):
    """What a run tells a trace."""

    def enter(self, field: Field[Any], scope: Match, place: Place) -> None: ...

    def leave(self, value: Any) -> None: ...

    def used_default(self, place: Place, value: Any) -> None: ...

    def step(self, kind: str, name: str, place: Place, call: Callable[[], Any]) -> Any: ...

    def failed(self, place: Place, failure: FieldError, error: Exception) -> None: ...


class Run:
    """One document's page and errors, and where its items came from.

    Args:
        document: What processors get as `document`.
        bind: Makes what they get as `field`.
    """

    __slots__ = ("bind", "document", "errors", "items", "page", "record", "scope", "trace")

    def __init__(
        self,
        page: Page,
        document: Mapping[str, Any],
        bind: Callable[[Run, Place, Any], object],
        trace: Observer | None = None,
    ) -> None:
        self.page = page
        self.document = document
        self.bind = bind
        self.trace = trace
        self.errors: list[FieldError] = []
        self.items: dict[Place, Items] = {}
        self.record: tuple[Mapping[str, Any], int] = document, 0
        """For computed fields: the record being finished, and how many errors came before it."""
        self.scope: Match | None = None
        """What the top-level field searches, if that is not the page's root."""

    def process(self, processor: Processor, value: Any, place: Place, **context: Any) -> Any:
        """Call a processor on the value at a place."""
        if not processor.takes_value_alone:
            context["field"] = self.bind(self, place, value)
            context["document"] = self.document
        if self.trace is None:
            return processor.call(value, context)
        return self.trace.step(
            processor.kind, processor.name, place, lambda: processor.call(value, context)
        )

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
        if self.trace is not None:
            self.trace.failed(place, failure, error)


def path_of(place: Place) -> str:
    """The place as users see it, such as `reviews[2].stars`."""
    parent, _, key, position = place
    if parent is None:
        return str(key)
    return path_of(parent) + (f".{key}" if position is None else f"[{key!r}]")


def failed_within(path: str, failures: Sequence[FieldError]) -> bool:
    """Whether the value at a path failed, or anything inside it did."""
    return any(f"{failure.path}.".startswith((f"{path}.", f"{path}[")) for failure in failures)


def _describe_source(place: Place) -> str:
    parent, field, _, _ = place
    if parent is not None and not field._declared_sources:
        return _describe_source(parent)
    return " or ".join(map(repr, field._sources))
