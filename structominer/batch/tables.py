"""The results of a batch as an Arrow table, in which failed pages keep their places."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from structominer.document import Document
from structominer.errors import FieldError, SchemaError, StructominerError
from structominer.export.formats import utf8
from structominer.export.rows import SOURCE, Layout, Row
from structominer.export.shapes import Shape
from structominer.extras import require

if TYPE_CHECKING:
    import pyarrow as pa

    from structominer.batch.results import Result
    from structominer.export.arrow import RowType
    from structominer.export.times import Times

ERRORS = "_errors"
_PAGES_IN_A_BATCH = 1024


class Tabulator:
    """Makes the rows of results, with the same columns each time."""

    def __init__(self, document: type[Document], rows: str | None, keep_offsets: bool) -> None:
        require("arrow", "pyarrow")
        if ERRORS in document._fields:
            raise SchemaError(f"rename the field {ERRORS!r}: that column is for the page's errors")
        self._layout = Layout(document, rows, with_source=True, keep_offsets=keep_offsets)
        self._shape = Shape()

    def settle(self, results: Iterable[Result]) -> None:
        """Fix all types but those of times. Results are read only if the fields leave one open."""
        results = results if self._layout.needs_samples else ()
        shape = self._layout.shape([one.values for one in results if one.values is not None])
        self._shape = shape._replace(parts={**shape.parts, ERRORS: Shape(str)})

    def table(self, results: Iterable[Result]) -> pa.Table:
        """The results' rows, with the types that they settle."""
        from structominer.export.integers import pandas_metadata, with_gaps

        # Without their inputs, which may be whole pages.
        results, samples = itertools.tee(one._replace(input=None) for one in results)
        self.settle(samples)
        del samples
        drafts = list(self.drafts(results))
        times = self.times(drafts)
        times.log_mixed()
        table = times.table(drafts)
        return table.replace_schema_metadata(pandas_metadata(with_gaps(table)) or None)

    def drafts(self, results: Iterable[Result]) -> Iterator[pa.RecordBatch]:
        """The results' rows, with their times still as text."""
        row_type = self._row_type()
        page_rows = (self._rows(result, row_type) for result in results)
        while pages := list(itertools.islice(page_rows, _PAGES_IN_A_BATCH)):
            yield row_type.batch([row for rows in pages for row in rows])

    def times(self, drafts: Iterable[pa.RecordBatch]) -> Times:
        """What the drafts' times are. They are read only for as long as that could change."""
        from structominer.export.times import Times

        times, drafts = Times(self._row_type().schema, self._layout.keeps_offsets), iter(drafts)
        while not times.are_settled and (draft := next(drafts, None)) is not None:
            times.note(draft)
        return times

    def _row_type(self) -> RowType:
        from structominer.export.arrow import RowType

        return RowType(self._shape)

    def _rows(self, result: Result, row_type: RowType) -> list[Row]:
        source, errors, rows = utf8(result.source).decode(), result.errors, []
        try:
            if result.values is not None:
                rows = [row_type.store(row) for row in self._layout.rows(result.values, source)]
        except FieldError as misfit:
            errors = [*errors, misfit]
        if not errors:
            return rows
        return [{**row, ERRORS: _message(errors)} for row in rows or [{SOURCE: source}]]


def _message(errors: list[StructominerError]) -> str:
    return utf8("\n".join(map(str, errors))).decode()
