"""Arrow tables as pandas frames that keep their types, and whose Parquet pandas can read back."""

from __future__ import annotations

from typing import Any

import pandas as pd
import pyarrow as pa
from dask.dataframe.extensions import make_array_nonempty


def to_frame(table: pa.Table) -> pd.DataFrame:
    return table.to_pandas(types_mapper=_dtype_for)


def _dtype_for(arrow_type: pa.DataType) -> pd.ArrowDtype:
    return (NestedDtype if pa.types.is_nested(arrow_type) else pd.ArrowDtype)(arrow_type)


class NestedDtype(pd.ArrowDtype):  # type: ignore[misc]
    """The type of a list, struct or map column.

    A Parquet file written from pandas records `str(dtype)`, and pandas refuses a file where that
    names a nested Arrow type.
    """

    def __str__(self) -> str:
        return "object"

    def construct_array_type(self) -> type[NestedArray]:
        return NestedArray


class NestedArray(pd.arrays.ArrowExtensionArray):  # type: ignore[misc]
    @property
    def dtype(self) -> Any:
        return _dtype_for(super().dtype.pyarrow_dtype)


make_array_nonempty.register(
    NestedDtype, lambda dtype: NestedArray(pa.nulls(2, dtype.pyarrow_dtype))
)
