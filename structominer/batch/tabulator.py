"""The results of a batch as an Arrow table, in which failed pages keep their places."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from structominer.errors import FieldError
from structominer.export.rows import ERRORS, SOURCE, Row, RowLayout, error_text, utf8
from structominer.export.shapes import Shape
from structominer.extras import require
from structominer.fields.description import Declared

if TYPE_CHECKING:
    import pyarrow as pa

    from structominer.batch.results import Result
    from structominer.export.arrow import RowType
    from structominer.export.column_types import ColumnTypes

_PAGES_PER_BATCH = 1024


class Tabulator:
    """Makes the rows of results, with the same columns each time."""

    def __init__(self, document: type[Declared], rows: str | None, keep_offsets: bool) -> None:
        require("arrow", "pyarrow")
        self._layout = RowLayout(document, rows, True, keep_offsets, with_errors=True)
        self._shape = Shape()

    def infer_schema(self, results: Iterable[Result]) -> None:
        """Set the column types, except for times. Results are read only for undeclared types."""
        results = results if self._layout.needs_samples else ()
        self._shape = self._layout.shape([one.values for one in results if one.values is not None])

    def table(self, results: Iterable[Result]) -> pa.Table:
        """The results' rows, with the types that their values need."""
        from structominer.export.column_types import integers_with_nulls, pandas_metadata

        # Without their inputs, which may be whole pages.
        results, samples = itertools.tee(one._replace(input=None) for one in results)
        self.infer_schema(samples)
        del samples
        drafts = list(self.drafts(results))
        types = self.column_types(drafts)
        types.log_changes()
        table = types.table(drafts)
        return table.replace_schema_metadata(pandas_metadata(integers_with_nulls(table)) or None)

    def drafts(self, results: Iterable[Result]) -> Iterator[pa.RecordBatch]:
        """The results' rows, with their times still as text."""
        row_type = self._row_type()
        page_rows = (self._rows(result, row_type) for result in results)
        while pages := list(itertools.islice(page_rows, _PAGES_PER_BATCH)):
            yield row_type.batch([row for rows in pages for row in rows])

    def column_types(
        self, drafts: Iterable[pa.RecordBatch], widen_integers: bool = True
    ) -> ColumnTypes:
        """The final types of the drafts, which are read only for as long as those could change."""
        from structominer.export.column_types import ColumnTypes

        types = ColumnTypes(self._row_type().schema, self._layout.keeps_offsets, widen_integers)
        drafts = iter(drafts)
        while not types.are_final and (draft := next(drafts, None)) is not None:
            types.note(draft)
        return types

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
        return [{**row, ERRORS: error_text(errors)} for row in rows or [{SOURCE: source}]]
