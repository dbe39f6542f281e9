"""Rows as JSON Lines, JSON, CSV and Parquet."""

from __future__ import annotations

import io
from collections.abc import Iterable
from pathlib import Path
from typing import IO, Any

from structominer.errors import FieldError, StructominerError
from structominer.export.rows import Row, RowLayout, error_text, utf8
from structominer.extras import require
from structominer.plain import to_json

_PAGES_SAMPLED = 1000


class Writer:
    """Writes one format. `encode` may run in any process; `write` gets what it returned."""

    is_appendable = True
    """Whether a file that was left unfinished can be continued."""

    def __init__(self, layout: RowLayout) -> None:
        self._layout = layout
        self.has_rows = False
        self.rejected: list[tuple[Any, FieldError]] = []
        """The pages that `write` took and then could not store, for the caller to report."""

    def encode(self, values: Row, source: str, errors: list[StructominerError]) -> bytes:
        raise NotImplementedError

    def start(self, stream: IO[bytes]) -> None:
        self._stream = stream

    def write(self, encoded: bytes, page: Any = None) -> bytes:
        """Write a page's rows. Returns what `restore` needs to get past them in a later run."""
        if encoded:
            encoded = self._frame(encoded)
            self._stream.write(encoded)
            self.has_rows = True
        return encoded

    def _frame(self, encoded: bytes) -> bytes:
        return encoded

    def restore(self, saved: bytes, page: Any) -> None:
        """Account for a page that an earlier run wrote."""
        self.has_rows = self.has_rows or bool(saved)

    def finish(self) -> None:
        """End the file."""

    def count_rows(self, path: Path) -> int:
        """How many rows a file of this format has."""
        with path.open("rb") as lines:
            return sum(line.strip() not in (b"", b"[", b"]", b"[]") for line in lines)

    def __getstate__(self) -> dict[str, Any]:
        """A worker needs only what `encode` reads."""
        return {name: vars(self)[name] for name in vars(self).keys() & {"_layout", "_names"}}


class JSONLinesWriter(Writer):
    def encode(self, values: Row, source: str, errors: list[StructominerError]) -> bytes:
        rows = self._layout.rows(values, source, error_text(errors))
        return utf8("".join([to_json(row) + "\n" for row in rows]))


class JSONWriter(JSONLinesWriter):
    """One array, with a row on each line."""

    def _frame(self, encoded: bytes) -> bytes:
        return (b",\n" if self.has_rows else b"[\n") + encoded[:-1].replace(b"\n", b",\n")

    def finish(self) -> None:
        self._stream.write(b"\n]\n" if self.has_rows else b"[]\n")


class CSVWriter(Writer):
    def __init__(self, layout: RowLayout) -> None:
        super().__init__(layout)
        self._names = list(layout.shape([]).parts)

    def encode(self, values: Row, source: str, errors: list[StructominerError]) -> bytes:
        rows = self._layout.rows(values, source, error_text(errors))
        for row in rows:
            if unknown := row.keys() - self._names:
                hint = "annotate its postprocessor as returning a TypedDict or a dataclass"
                raise FieldError(min(unknown), "its column", None, "there is no such column", hint)
        return _csv(map(row.get, self._names) for row in rows)

    def _frame(self, encoded: bytes) -> bytes:
        return encoded if self.has_rows else _csv([self._names]) + encoded

    def finish(self) -> None:
        if not self.has_rows:
            self._stream.write(_csv([self._names]))

    def count_rows(self, path: Path) -> int:
        count = quotes = 0
        with path.open("rb") as lines:
            for line in lines:
                quotes += line.count(b'"')
                count += quotes % 2 == 0  # Else the line ends inside a cell.
        return count - 1


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    from structominer.tables.csv_writer import SafeCSVWriter

    text = io.StringIO(newline="")
    SafeCSVWriter(text).writerows(rows)
    return utf8(text.getvalue())


class ParquetWriter(Writer):
    """Buffers the first pages if their values are needed to choose the columns' types."""

    is_appendable = False

    def __init__(self, layout: RowLayout) -> None:
        require("arrow", "pyarrow")
        super().__init__(layout)
        self._pages_to_hold = _PAGES_SAMPLED if layout.needs_samples else 1
        self._held: list[tuple[Any, Any]] = []
        self._file: Any = None

    def encode(self, values: Row, source: str, errors: list[StructominerError]) -> bytes:
        from structominer.export.packing import pack

        return pack([values, utf8(source).decode(), error_text(errors)])

    def write(self, encoded: bytes, page: Any = None) -> bytes:
        from structominer.export.packing import unpack

        if encoded:
            self._held.append((page, unpack(encoded)))
            if self._file or len(self._held) >= self._pages_to_hold:
                self._write_held()
        return encoded

    def restore(self, saved: bytes, page: Any) -> None:
        self.write(saved, page)

    def _write_held(self) -> None:
        held, self._held = self._held, []
        if self._file is None:
            # Not sooner: pyarrow starts threads, after which workers cannot be forked.
            from structominer.export.parquet import ParquetFile

            shape = self._layout.shape([values for _, (values, _, _) in held])
            self._file = ParquetFile(self._stream, shape, self._layout.keeps_offsets)
        for page, content in held:
            try:
                rows = self._layout.rows(*content)
                self.has_rows = self._file.write(rows) > 0 or self.has_rows
            except FieldError as error:
                self.rejected.append((page, error))

    def finish(self) -> None:
        self._write_held()
        self._file.close()

    def count_rows(self, path: Path) -> int:
        from pyarrow.parquet import read_metadata

        return int(read_metadata(path).num_rows)


WRITERS: dict[str, type[Writer]] = {
    "jsonl": JSONLinesWriter,
    "json": JSONWriter,
    "csv": CSVWriter,
    "parquet": ParquetWriter,
}
