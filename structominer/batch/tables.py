"""The results of a batch as an Arrow table, in which failed pages keep their places."""

from __future__ import annotations

import itertools
from collections.abc import Iterable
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

ERRORS = "_errors"
_PAGES_IN_A_BATCH = 1024


class Tabulator:
    """Makes tables that all have one schema."""

    def __init__(self, document: type[Document], rows: str | None) -> None:
        require("arrow", "pyarrow")
        if ERRORS in document._fields:
            raise SchemaError(f"rename the field {ERRORS!r}: that column is for the page's errors")
        self._layout = Layout(document, rows, with_source=True)
        self._shape: Shape | None = None

    def settle(self, results: Iterable[Result]) -> None:
        """Fix the schema. The results are read only if the fields leave some type open."""
        results = results if self._layout.needs_samples else ()
        shape = self._layout.shape([one.values for one in results if one.values is not None])
        self._shape = shape._replace(parts={**shape.parts, ERRORS: Shape(str)})

    def table(self, results: Iterable[Result]) -> pa.Table:
        """The results' rows. If the schema is not fixed yet, they fix it."""
        import pyarrow as pa

        from structominer.export.arrow import RowType

        if self._shape is None:
            # Without their inputs, which may be whole pages.
            results, samples = itertools.tee(one._replace(input=None) for one in results)
            self.settle(samples)
            del samples
        assert self._shape is not None
        row_type, batches = RowType(self._shape), []
        page_rows = (self._rows(result, row_type) for result in results)
        while pages := list(itertools.islice(page_rows, _PAGES_IN_A_BATCH)):
            batches.append(row_type.batch([row for rows in pages for row in rows]))
        return pa.Table.from_batches(batches, row_type.schema)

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
