"""A field together with its value on one page: what field access and processors get."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from structominer.page import Page
from structominer.sources.matches import Match, element_of
from structominer.sources.origins import in_tree
from structominer.values.text import Element

if TYPE_CHECKING:
    from structominer.fields.base import Field
    from structominer.fields.run import Place
    from structominer.monitoring.explain import Explanation

T = TypeVar("T")

UNTRACED = -1
"""The position of an item that a postprocessor made, and that no match stands behind."""


class BoundField(Generic[T]):
    """One value of one document, with its definition and its place on the page.

    Call it with an index, key or name to get a child's bound field; subscript it to get a
    child's value.
    """

    __slots__ = ("_entries", "_page", "_place", "document", "value")

    def __init__(
        self,
        document: Mapping[str, Any],
        place: Place,
        value: T,
        page: Page | None,
        entries: Mapping[Place, list[tuple[Place, Any]]],
    ) -> None:
        self.document = document
        self.value = value
        self._place = place
        self._page = page
        self._entries = entries

    @property  # type: ignore[misc]
    def __class__(self) -> type:  # A bound IntField is an IntField to isinstance().
        return type(self.definition)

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
    def element(self) -> Element | None:
        """The element that the value came from, in the full tree. For a list, its first match."""
        if self._page is None:
            return None
        match = match_at(self._place, self._page.full)
        return None if match is None else in_tree(element_of(match), self._page.full)

    def explain(self) -> Explanation:
        """How the value came about: its sources, element and raw text, and each step after."""
        from structominer.monitoring.explain import explain_field

        return explain_field(self)

    def __getitem__(self, key: Any) -> Any:
        return self(key).value

    def __call__(self, key: Any) -> BoundField[Any]:
        entries = self._entries.get(self._place)
        place, value = self.definition._child(self._place, self.value, key, entries)
        return BoundField(self.document, place, value, self._page, self._entries)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.value)  # type: ignore[call-overload,no-any-return]

    def __len__(self) -> int:
        return len(self.value)  # type: ignore[arg-type]

    def __bool__(self) -> bool:
        return True  # Or `__len__` would be asked, which a number lacks.

    def __repr__(self) -> str:
        return f"<{type(self.definition).__name__} {self.path} = {self.value!r}>"


def path_of(place: Place) -> str:
    parent, _, key, position = place
    if parent is None:
        return str(key)
    return path_of(parent) + (f".{key}" if position is None else f"[{key!r}]")


def scope_at(place: Place, page: Page) -> Match | None:
    """What the field at a place searches in, found again by running the sources alone."""
    parent, _, _, position = place
    if parent is None:
        return page.root
    if position is None:
        return match_at(parent, page)
    known = page.shared(_known_matches)
    if parent not in known:
        scope = scope_at(parent, page)
        known[parent] = () if scope is None else parent[1]._matches(scope, page)
    return None if position == UNTRACED else known[parent][position]


def match_at(place: Place, page: Page) -> Match | None:
    """What the field at a place reads."""
    scope = scope_at(place, page)
    return None if scope is None else place[1]._locate(scope, page)


def _known_matches(page: Page) -> dict[Place, Sequence[Match]]:
    return {}
