"""Columns of values, and the ways to regroup them without a Python loop for each value."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


class Groups(NamedTuple, Generic[T]):
    """A run of items for each row: those of row `n` are `items[starts[n] : stops[n]]`.

    Runs may overlap, and may leave items out.
    """

    items: Sequence[T]
    starts: Sequence[int]
    stops: Sequence[int]

    @property
    def has_one_each(self) -> bool:
        """Whether it was made by `one_each`."""
        return type(self.starts) is range


def one_each(items: Sequence[T]) -> Groups[T]:
    """Each item as the only one of its row."""
    return Groups(items, range(len(items)), range(1, len(items) + 1))


def grouped(rows: Sequence[Sequence[T]]) -> Groups[T]:
    """The rows' items in one column."""
    stops = list(accumulate(map(len, rows)))
    return Groups(list(chain.from_iterable(rows)), [0, *stops][:-1], stops)


def covered(starts: Iterable[int], stops: Iterable[int]) -> list[int]:
    """Each index that lies in one of the runs, once and in order."""
    indexes: list[int] = []
    reached = 0
    for start, stop in sorted(zip(starts, stops, strict=True)):
        if stop > reached:
            indexes += range(max(start, reached), stop)
            reached = stop
    return indexes


def take(items: Sequence[T], indexes: Iterable[int]) -> list[T]:
    """The items at those indexes."""
    return [items[at] for at in indexes]


def records_of(columns: Mapping[str, Sequence[Any]], count: int) -> list[dict[str, Any]]:
    """A dict for each of `count` rows. Filling by column is quicker than a `zip` for each."""
    records: list[dict[str, Any]] = [{} for _ in range(count)]
    for name, column in columns.items():
        for record, value in zip(records, column, strict=True):
            record[name] = value
    return records
