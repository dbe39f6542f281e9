"""The column of a single value: source, preprocessors, conversion, postprocessors."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial
from itertools import count
from typing import Any

from structominer.engine.column import FieldColumn
from structominer.engine.matching import FEW_SCOPES, Picks, Read, pick_each, picks_of
from structominer.engine.run import Place, Run
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.definition import MISSING
from structominer.sources.matches import MachineText, Match


class ConvertingColumn(FieldColumn):
    """Reads one match for each row, and converts its text. Records do that too."""

    __slots__ = ("_has_every_row", "_indexes", "_picks")

    def __init__(self, field: Field[Any], scopes: Sequence[Match], run: Run, picks: Picks) -> None:
        self.field, self.scopes, self.run = field, scopes, run
        self._picks = picks
        self._indexes: dict[int, int] | None = None
        self._has_every_row = picks.rows == range(len(scopes))
        self.missing = ()
        if len(picks.rows) < len(scopes):
            self.missing = list(set(range(len(scopes))).difference(picks.rows, picks.errors))

    def _convert_all(self) -> Sequence[Any]:
        """The value of each pick. A failure is kept for its row's turn."""
        field, page = self.field, self.run.page
        rows, matches, texts, errors = self._picks
        if len(rows) >= FEW_SCOPES:
            try:
                converted: Sequence[Any] | None = field._convert_column(texts, matches, page)
                if converted is not None:
                    return converted
            except Exception:
                pass  # One by one, the error is put down to its row.
        values = []
        for at, text in enumerate(texts):
            try:
                values.append(field._convert(text, matches[at], page))
            except Exception as error:
                values.append(None)
                errors[rows[at]] = error
        return values

    def _convert_in_turn(self, row: int, place: Place) -> tuple[bool, Any]:
        """Whether a row that was left for its turn converts, and else what it ends as."""
        field, run = self.field, self.run
        _, matches, texts, errors = self._picks
        at = self._index(row)
        raw = None if at is None else texts[at]
        if row in errors:
            error, text = errors.pop(row), None if raw is None else str(raw)
            return False, self._recover(error, text, raw, place, field._converter)
        if at is None or raw is None:
            return False, MISSING
        text = raw
        try:
            for processor in field._preprocessors:
                during = processor.name
                if processor.takes_value_alone and run.trace is None:
                    result = processor.function(str(text))
                else:
                    result = run.process(processor, str(text), place)
                if result is None:
                    return False, MISSING
                text = result if type(result) is str is type(raw) else _as_text(result, raw)
            during, match = field._converter, matches[at]
            if run.trace is None or field._children:
                return True, field._convert(text, match, run.page)
            convert = partial(field._convert, text, match, run.page)
            return True, run.trace.step("conversion", type(field).__name__, place, convert)
        except Exception as error:
            return False, self._recover(error, str(text), raw, place, during)

    def _index(self, row: int) -> int | None:
        """Where the row is among the picks."""
        if self._has_every_row:
            return row
        if self._indexes is None:
            self._indexes = dict(zip(self._picks.rows, count()))
        return self._indexes.get(row)

    def _by_row(self, rows: Sequence[int], values: Sequence[Any]) -> list[Any]:
        if len(rows) == len(self.scopes) and (type(rows) is range or len(rows) == 1):
            return list(values)
        column: list[Any] = [MISSING] * len(self.scopes)
        for row, value in zip(rows, values, strict=True):
            column[row] = value
        return column


class ValueColumn(ConvertingColumn):
    __slots__ = ("_is_deferred",)

    def __init__(
        self, field: Field[Any], scopes: Sequence[Match], run: Run, read: Read = None
    ) -> None:
        picks = pick_each(field, scopes, run.page) if read is None else picks_of(read.items)
        super().__init__(field, scopes, run, picks)
        self._is_deferred = bool(field._preprocessors) or run.trace is not None
        self.values = self._by_row(
            picks.rows, picks.texts if self._is_deferred else self._convert_all()
        )
        is_processed = self._is_deferred or field._postprocessors
        self.unfinished = range(len(scopes)) if is_processed else set(picks.errors)

    def finish(self, row: int, place: Place) -> Any:
        value = self.values[row]
        if self._is_deferred or row in self._picks.errors:
            is_converted, value = self._convert_in_turn(row, place)
            if not is_converted:
                return value
        if value is MISSING or not self.field._postprocessors:
            return value
        return self._postprocess(value, row, place)

    def _raw(self, row: int) -> str | None:
        at = self._index(row)
        return None if at is None else self._picks.texts[at]


def _as_text(result: object, raw: str) -> str:
    """What a preprocessor returned, as text. No locale applies to a number that Python spells."""
    if isinstance(result, str):
        return MachineText(result) if isinstance(raw, MachineText) else str(result)
    if isinstance(result, bytes | list | tuple | set | dict | re.Match):
        raise ConversionError(
            f"a preprocessor returned {type(result).__name__}, not text",
            "return a string, or use a postprocessor",
        )
    return MachineText(result)
