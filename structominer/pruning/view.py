"""What is kept of one page."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class View(NamedTuple):
    markup: bytes
    has_shields: bool
    """Whether it has elements named `libxml2.SHIELD`."""
    shortened: Mapping[str, bool]
    """By a selector's XPath: true if only its first few matches are kept, false if it has none."""
    is_partial: bool = False
    """Whether the scan stopped early, and so may have missed a `<base>`."""


class ViewTooShort(Exception):
    """A field looked past the matches that were kept for it. It runs again on a longer view."""


class FirstMatches(Sequence[T]):
    """The first matches of a selector. Reading past them raises `ViewTooShort`."""

    __slots__ = ("_matches",)

    def __init__(self, matches: Sequence[T]) -> None:
        if not matches:
            raise ViewTooShort
        self._matches = matches

    def __len__(self) -> int:
        return len(self._matches) + 1

    def __iter__(self) -> Iterator[T]:
        yield from self._matches
        raise ViewTooShort

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and 0 <= index < len(self._matches):
            return self._matches[index]
        raise ViewTooShort
