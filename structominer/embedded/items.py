"""A schema.org item, whichever syntax a page writes it in."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, TypeAlias

from structominer.analysis.visibility import visible_text
from structominer.embedded.vocabulary import keys_of, with_subtypes
from structominer.page import Page
from structominer.values.text import Element

PropertyValue: TypeAlias = Any
"""An `Item`, a JSON string, number or boolean, or a marked-up element or attribute."""


class Item:
    """One thing that a page describes. Its properties are read by key: see `vocabulary.key_of`."""

    __slots__ = ("holder", "page", "parent", "role", "type_names", "types")
    syntax = ""

    def __init__(
        self,
        type_names: tuple[str, ...],
        holder: Element,
        page: Page,
        parent: Item | None = None,
        role: str = "",
    ) -> None:
        self.type_names = type_names
        self.types = keys_of(type_names)
        self.holder = holder
        """The item's own element, or the script that it is written in."""
        self.page = page
        self.parent = parent
        self.role = role
        """The key of the parent's property whose value this is."""

    @property
    def element(self) -> Element | None:
        """The element in which selectors can go on."""
        return None

    def names(self) -> Iterable[str]:
        """The names of its properties, as written."""
        raise NotImplementedError

    def get(self, key: str) -> list[PropertyValue]:
        """The values of one property."""
        raise NotImplementedError

    def as_data(self) -> Any:
        """The item as JSON."""
        raise NotImplementedError

    def referrers(self, key: str) -> list[Item]:
        """The items that have this one as a value of a property, nested or by its id."""
        return [self.parent] if self.parent is not None and self.role == key else []

    def text(self, key: str) -> str:
        """The first value of a property as text, or nothing if that is an item."""
        values = self.get(key)
        return value_text(values[0]) if values else ""

    def filled(self, key: str) -> list[PropertyValue]:
        """The values of a property that are not blank."""
        return [value for value in self.get(key) if isinstance(value, Item) or value_text(value)]

    def children(self, key: str) -> list[Item]:
        """The values of a property that are items."""
        return [value for value in self.get(key) if isinstance(value, Item)]

    def is_a(self, *type_names: str) -> bool:
        return not self.types.isdisjoint(with_subtypes(*type_names))


def value_text(value: PropertyValue) -> str:
    """The text of a plain value. An item has none."""
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, Item):
        return ""
    return visible_text(value) if hasattr(value, "tag") else str(value)
