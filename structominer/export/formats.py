"""Rows as JSON Lines, JSON, CSV and Parquet."""

from __future__ import annotations

import io
from collections.abc import Iterable
from typing import IO, Any

from structominer.errors import FieldError
from structominer.export.rows import Layout, Row
from structominer.extras import require
from structominer.plain import to_json


class Writer:
    """Writes one format. `encode` may run in any process; `write` gets what it returned."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self.needs_samples = False

    def encode(self, values: Row, source: str) -> Any:
        raise NotImplementedError

    def start(self, stream: IO[bytes], samples: list[Any]) -> None:
        """Begin the file. If `needs_samples`, they are the first pages, encoded."""
        self._stream = stream

    def write(self, encoded: Any) -> None:
        """Write all of a page's rows, or raise `FieldError` and write none."""
        self._stream.write(encoded)

    def finish(self) -> None:
        """End the file."""

    def __getstate__(self) -> dict[str, Any]:
        """A worker needs only what `encode` reads."""
        return {name: vars(self)[name] for name in vars(self).keys() & {"_layout", "_names"}}


class JSONLines(Writer):
    def encode(self, values: Row, source: str) -> bytes:
        return utf8("".join([to_json(row) + "\n" for row in self._layout.rows(values, source)]))


class JSON(JSONLines):
    """One array, with a row on each line."""

    _is_open = False

    def write(self, encoded: bytes) -> None:
        if encoded:
            separator, self._is_open = b",\n" if self._is_open else b"[\n", True
            self._stream.write(separator + encoded[:-1].replace(b"\n", b",\n"))

    def finish(self) -> None:
        self._stream.write(b"\n]\n" if self._is_open else b"[]\n")


class CSV(Writer):
    def __init__(self, layout: Layout) -> None:
        super().__init__(layout)
        self._names = list(layout.shape([]).parts)

    def encode(self, values: Row, source: str) -> bytes:
        rows = self._layout.rows(values, source)
        for row in rows:
            if unknown := row.keys() - self._names:
                hint = "annotate its postprocessor as returning a TypedDict or a dataclass"
                raise FieldError(min(unknown), "its column", None, "there is no such column", hint)
        return _csv(map(row.get, self._names) for row in rows)

    def start(self, stream: IO[bytes], samples: list[Any]) -> None:
        super().start(stream, samples)
        stream.write(_csv([self._names]))


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    from structominer.tables.csv_writer import SafeCSVWriter

    text = io.StringIO(newline="")
    SafeCSVWriter(text).writerows(rows)
    return utf8(text.getvalue())


class Parquet(Writer):
    def __init__(self, layout: Layout) -> None:
        require("arrow", "pyarrow")
        super().__init__(layout)
        self.needs_samples = layout.needs_samples

    def encode(self, values: Row, source: str) -> tuple[Row, str]:
        return values, utf8(source).decode()

    def start(self, stream: IO[bytes], samples: list[Any]) -> None:
        from structominer.export.parquet import ParquetFile

        shape = self._layout.shape([values for values, _ in samples])
        self._file = ParquetFile(stream, shape, self._layout.keeps_offsets)

    def write(self, encoded: tuple[Row, str]) -> None:
        self._file.write(self._layout.rows(*encoded))

    def finish(self) -> None:
        self._file.close()


def utf8(text: str) -> bytes:
    """The text's bytes. A lone surrogate, as in an undecodable file name, is spelt as in JSON."""
    return text.encode("utf-8", "backslashreplace")


WRITERS: dict[str, type[Writer]] = {
    "jsonl": JSONLines,
    "json": JSON,
    "csv": CSV,
    "parquet": Parquet,
}
