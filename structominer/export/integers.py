"""Tells pandas which integer columns have nulls. It would read them as floats, and lose digits."""

from __future__ import annotations

import json
from collections.abc import Iterable

import pyarrow as pa


def with_gaps(table: pa.Table) -> set[str]:
    """The names of the integer columns that have nulls."""
    columns = zip(table.column_names, table.columns, strict=True)
    return {name for name, column in columns if column.type == pa.int64() and column.null_count}


def pandas_metadata(names: Iterable[str]) -> dict[str, str]:
    """The schema's metadata that makes these columns pandas' nullable integers."""
    types = {"pandas_type": "int64", "numpy_type": "Int64", "metadata": None}
    columns = [{"name": name, "field_name": name, **types} for name in sorted(names)]
    described = {"index_columns": [], "column_indexes": [], "columns": columns}
    return {"pandas": json.dumps(described)} if columns else {}
