"""Writes rows to Parquet in bounded memory."""

from __future__ import annotations

import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

import pyarrow as pa
from pyarrow.parquet import ParquetWriter

from structominer.export.arrow import RowType
from structominer.export.column_types import ColumnTypes, integers_with_nulls, pandas_metadata
from structominer.export.rows import Row
from structominer.export.shapes import Shape

_ROWS_IN_A_BATCH = 256
_ROWS_IN_A_GROUP = 8192
_BYTES_IN_A_GROUP = 32 * 1024 * 1024


class ParquetFile:
    """Writes one Parquet file. Rows wait in a temporary file while later ones could change the
    schema.
    """

    def __init__(self, stream: IO[bytes], shape: Shape, keep_offsets: bool) -> None:
        self._type = RowType(shape)
        self._rows: list[Row] = []
        types = ColumnTypes(self._type.schema, keep_offsets)
        self._drafts: _RowGroups | _Spool = (
            _RowGroups(stream, types)
            if types.are_final
            else _Spool(stream, types, self._type.schema)
        )

    def write(self, rows: list[Row]) -> int:
        """Write all of the rows and return their number, or raise `FieldError` and write none."""
        self._rows += [self._type.store(row) for row in rows]
        if len(self._rows) >= _ROWS_IN_A_BATCH:
            self._end_batch()
        return len(rows)

    def close(self) -> None:
        self._end_batch()
        self._drafts.close()

    def _end_batch(self) -> None:
        rows, self._rows = self._rows, []
        if rows:
            self._drafts.write(self._type.batch(rows))


class _RowGroups:
    """Writes drafts in row groups, once their types are final."""

    def __init__(self, stream: IO[bytes], types: ColumnTypes) -> None:
        self._types = types
        # The Arrow schema is stored at the end, when its metadata for pandas is known.
        self._file = ParquetWriter(stream, types.schema, compression="zstd", store_schema=False)
        self._batches: list[pa.RecordBatch] = []
        self._integers_with_nulls: set[str] = set()

    def write(self, draft: pa.RecordBatch) -> None:
        self._batches.append(self._types.cast(draft))
        rows, size = sum(map(len, self._batches)), sum(one.nbytes for one in self._batches)
        if rows >= _ROWS_IN_A_GROUP or size >= _BYTES_IN_A_GROUP:
            self._end_group()

    def close(self) -> None:
        self._end_group()
        metadata = pandas_metadata(self._integers_with_nulls)
        schema = self._types.schema.with_metadata(metadata).serialize().to_pybytes()
        self._file.add_key_value_metadata({**metadata, "ARROW:schema": b64encode(schema)})
        self._file.close()

    def _end_group(self) -> None:
        batches, self._batches = self._batches, []  # If writing fails, `close` must not retry.
        if batches:
            table = pa.Table.from_batches(batches)
            self._integers_with_nulls |= integers_with_nulls(table)
            self._file.write_table(table)


class _Spool:
    """Keeps drafts on disk and notes their types, and writes them all when it is closed."""

    def __init__(self, stream: IO[bytes], types: ColumnTypes, draft: pa.Schema) -> None:
        self._stream = stream
        self._types = types
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        options = pa.ipc.IpcWriteOptions(compression="zstd", use_threads=False)
        self._writer = pa.ipc.new_stream(self._file, draft, options=options)

    def write(self, draft: pa.RecordBatch) -> None:
        self._types.note(draft)
        with _naming_the_temporary_folder():
            self._writer.write_batch(draft)

    def close(self) -> None:
        with _naming_the_temporary_folder(), self._file:
            self._writer.close()
            self._file.seek(0)
            groups = _RowGroups(self._stream, self._types)
            options = pa.ipc.IpcReadOptions(use_threads=False)
            for draft in pa.ipc.open_stream(self._file, options=options):
                groups.write(draft)
            groups.close()
        self._types.log_changes()


@contextmanager
def _naming_the_temporary_folder() -> Iterator[None]:
    """Name the temporary folder in an `OSError`, since it may be on another disk."""
    try:
        yield
    except OSError as error:
        error.filename = error.filename or f"a temporary file in {tempfile.gettempdir()}"
        raise
