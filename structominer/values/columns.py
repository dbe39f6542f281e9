"""Values that were read a column at a time, as records."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any


def records_of(columns: Mapping[str, Sequence[Any]], count: int) -> list[dict[str, Any]]:
    """A dict for each of `count` rows. Filling by column is quicker than a `zip` for each."""
    records: list[dict[str, Any]] = [{} for _ in range(count)]
    for name, column in columns.items():
        for record, value in zip(records, column, strict=True):
            record[name] = value
    return records
