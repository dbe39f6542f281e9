"""A field together with its value on one page: what field access and processors get."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from structominer.engine.places import match_at
from structominer.engine.run import NO_PAGE, UNTRACED, Place, Run, path_of, unrecorded
from structominer.fields.base import Field
from structominer.fields.collections import Collection
from structominer.fields.definition import unknown_name
from structominer.sources.matches import Match, element_of
from structominer.sources.origins import in_tree
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.monitoring.explain import Explanation

T = TypeVar("T")


class BoundField(Generic[T]):
    """One value of one document, with its definition and its place on the page.

    Call it with an index, key or name to get a child's bound field; subscript it to get a
    child's value.
    """

    __slots__ = ("_place", "_run", "value")

    def __init__(self, run: Run, place: Place, value: T) -> None:
        self._run = run
        self._place = place
        self.value = value

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # A bound IntField is an IntField to isinstance().
        return type(self.definition)

    @property
    def document(self) -> Mapping[str, Any]:
        """The document that the value is part of."""
        return self._run.document

    @property
    def definition(self) -> Field[T]:
        """The field as the class declares it."""
        return self._place[1]

    @property
    def name(self) -> Hashable:
        """The field's name or, in a list or dict, its index or key."""
        return self._place[2]

    @property
    def path(self) -> str:
        """Where the value stands in the document, such as `reviews[2].stars`."""
        return path_of(self._place)

    @property
    def match(self) -> Match | None:
        """What the value was read from: an element, a text, or embedded data."""
        return None if self._run.page is NO_PAGE else match_at(self._place, self._run)

    @property
    def element(self) -> Element | None:
        """The element that the value came from, in the full tree. For a list, its first match."""
        match = self.match
        return None if match is None else in_tree(element_of(match), self._run.page.full)

    def explain(self) -> Explanation:
        """How the value came about: its sources, element and raw text, and each step after."""
        from structominer.monitoring.explain import explain_value

        return explain_value(self._run, self._place, self.value)

    def __getitem__(self, key: Any) -> Any:
        return self(key).value

    def __call__(self, key: Any) -> BoundField[Any]:
        field, value = self.definition, self.value
        if isinstance(field, Collection):
            return self._item(field, key)
        child = field._child_named(key, value)
        part = value.get(key) if isinstance(value, Mapping) else getattr(value, key, None)
        return BoundField(self._run, (self._place, child, key, None), part)

    def _item(self, field: Collection[Any], key: Any) -> BoundField[Any]:
        items: Any = self.value
        if isinstance(items, Mapping) and key not in items:
            raise KeyError(unknown_name(key, items, self.path))
        if isinstance(items, Sequence):
            if not isinstance(key, int):
                raise TypeError(f"{self.path} is a list: its keys are indexes, not {key!r}")
            if not -len(items) <= key < len(items):
                raise IndexError(f"{self.path} has no item {key}; it has {len(items)}")
            key %= len(items)
        value = items[key]
        if recorded := self._run.items.get(self._place):
            key, position = recorded.origin(value, key)
        else:
            position = unrecorded(key) if isinstance(items, list) else UNTRACED
        return BoundField(self._run, (self._place, field._children["item"], key, position), value)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.value)  # type: ignore[call-overload,no-any-return]

    def __len__(self) -> int:
        return len(self.value)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True  # Or `__len__` would be asked, which a number lacks.

    def __repr__(self) -> str:
        return f"<{type(self.definition).__name__} {self.path} = {self.value!r}>"
