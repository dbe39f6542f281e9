"""The column of a `@computed` field."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from structominer.engine.column import FieldColumn
from structominer.engine.run import Place, Run, failed_within, path_of
from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.computed import ComputedField
from structominer.fields.definition import MISSING, unknown_name
from structominer.sources.matches import Match


class ComputedColumn(FieldColumn):
    __slots__ = ()
    field: ComputedField[Any]

    def __init__(self, field: ComputedField[Any], scopes: Sequence[Match], run: Run) -> None:
        self.field, self.scopes, self.run = field, scopes, run
        self.values, self.missing = [MISSING] * len(scopes), ()
        self.unfinished = range(len(scopes))

    def finish(self, row: int, place: Place) -> Any:
        field, run, name = self.field, self.run, self.field._name
        earlier = EarlierValues(run, place)
        compute = partial(field._function, earlier)
        try:
            try:
                trace = run.trace
                value = compute() if trace is None else trace.step("computed", name, place, compute)
            finally:
                earlier.raise_if_one_failed()  # Even if the function caught that.
        except Exception as error:
            return self._recover(error, None, None, place, name)
        return self._postprocess(value, row, place)


class EarlierValues(Mapping[str, Any]):
    """What a computed field gets: the values before it, and the document's other attributes."""

    def __init__(self, run: Run, place: Place) -> None:
        parent, field, _, _ = place
        self._run = run
        self._parent = parent
        self._values, errors_before = (run.document, 0) if parent is None else run.record
        self._errors = run.errors[errors_before:]
        self._names = list(takewhile(field._name.__ne__, self._values))
        self._failed: str | None = None

    def __getitem__(self, key: str | Field[Any]) -> Any:
        name = key._name if isinstance(key, Field) else key
        if name not in self._names:
            raise KeyError(unknown_name(name, dict.fromkeys(self._names), "what stands before it"))
        if self._errors:
            path = name if self._parent is None else f"{path_of(self._parent)}.{name}"
            if failed_within(path, self._errors):
                self._failed = name
                self.raise_if_one_failed()
        return self._values[name]

    def raise_if_one_failed(self) -> None:
        if self._failed is not None:
            raise ConversionError(f"it reads {self._failed!r}, which failed", "fix that field")

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __getattr__(self, name: str) -> Any:
        if self._parent is not None and name in self._names:
            raise AttributeError(f"write [{name!r}] for a value of the record")
        return getattr(self._run.document, name)
