"""What every kind of column shares: defaults, postprocessors and error handlers."""

from __future__ import annotations

import copy
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any

from structominer.engine.matching import unmatched_rows, why_missing
from structominer.engine.run import Place, Run
from structominer.errors import ExtractionError
from structominer.fields.base import Field
from structominer.fields.definition import MISSING
from structominer.sources.matches import Match


class FieldColumn:
    """A field's values in many scopes, which come about in two passes.

    Making the column finds, reads and converts for all rows at once, and runs no processor. What
    is left for a row, its processors and errors, is done by `finish` in the document's order.
    """

    __slots__ = ("__dict__", "field", "missing", "run", "scopes", "unfinished", "values")

    field: Any
    scopes: Sequence[Match]
    run: Run
    values: list[Any]
    """Each row's value or `MISSING`. It is final, unless the row is unfinished."""
    unfinished: Collection[int]
    """The rows that need `finish`."""
    missing: Sequence[int]
    """The rows that have no match. Some may be unfinished as well."""

    def finish(self, row: int, place: Place) -> Any:
        """The row's value, `MISSING`, or `None` after a failure. Call it only once for a row."""
        raise NotImplementedError

    def value(self, row: int, place: Place) -> Any:
        """As `finish`, but a missing value gives the default, or else fails."""
        value = self.finish(row, place)
        return self.default_or_error(row, place) if value is MISSING else value

    def default_or_error(self, row: int, place: Place) -> Any:
        field, run = self.field, self.run
        value = None if field._default is MISSING else _default_of(field)
        if run.trace is not None:
            run.trace.used_default(place, value)
        if field._default is MISSING:
            error = why_missing(field, self.scopes[row], run.page, row in self._unmatched_rows)
            run.fail(place, None, error)
        return value

    @cached_property
    def _unmatched_rows(self) -> set[int]:
        """Searching each row again, to say why it fails, could take quadratic time."""
        return unmatched_rows(self.field, self.scopes, self.run.page)

    def fill_defaults(self) -> Sequence[int]:
        """Put the default in finished rows with no match. Gives the rows that stay missing."""
        rows = [row for row in self.missing if row not in self.unfinished]
        if self.field._default is MISSING:
            return rows
        for row in rows:
            self.values[row] = _default_of(self.field)
        return ()

    def _postprocess(self, value: Any, row: int, place: Place) -> Any:
        run = self.run
        for processor in self.field._postprocessors:
            if value is None:
                break
            try:
                if processor.takes_value_alone and run.trace is None:
                    value = processor.function(value)
                else:
                    value = run.process(processor, value, place)
            except Exception as error:
                return self._recover(error, value, self._raw(row), place, processor.name)
        return value

    def _raw(self, row: int) -> str | None:
        """The text that an error shows."""
        return None

    def _recover(
        self, error: Exception, value: Any, raw: str | None, place: Place, during: str = ""
    ) -> Any:
        """What the first error handler that does not raise returns. Otherwise the value fails."""
        for handler in self.field._error_handlers:
            try:
                return self.run.process(handler, value, place, exception=error)
            except Exception as next_error:
                during = during if next_error is error else handler.name
                error = next_error
        self.run.fail(place, raw, error, during)
        return None

    def _finish_container(self, value: Any, errors_before: int, row: int, place: Place) -> Any:
        """Postprocess a value whose children are done, or deal with those that failed."""
        field, errors = self.field, self.run.errors
        if len(errors) == errors_before:
            return self._postprocess(value, row, place) if field._postprocessors else value
        if field._error_handlers:
            failures = errors[errors_before:]
            del errors[errors_before:]
            error = ExtractionError(failures, self.run.document)
            handled = self._recover(error, value, None, place)
            if len(errors) == errors_before:
                return handled
            if errors[-1].__cause__ is error:
                errors.pop()
            errors[errors_before:errors_before] = failures
        # What postprocessors would have made of the whole cannot be told from a part.
        return None if field._postprocessors else value


class TracedColumn(FieldColumn):
    """Finishes every row of a column, and tells the run's trace."""

    __slots__ = ("_column",)

    def __init__(self, column: FieldColumn) -> None:
        self._column = column
        self.field, self.scopes, self.run = column.field, column.scopes, column.run
        self.values, self.missing = column.values, column.missing
        self.unfinished = range(len(column.scopes))

    def finish(self, row: int, place: Place) -> Any:
        assert self.run.trace is not None
        self.run.trace.enter(self.field, self.scopes[row], place)
        value = self._column.finish(row, place)
        self.run.trace.leave(value)
        return value


def _default_of(field: Field[Any]) -> Any:
    return None if field._default is None else copy.deepcopy(field._default)
