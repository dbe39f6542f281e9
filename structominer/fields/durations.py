"""The field for a length of time."""

from __future__ import annotations

from datetime import datetime, timedelta
from typing import Unpack, get_args

from structominer.errors import SchemaError
from structominer.fields.dates import StampedField
from structominer.fields.definition import Sources
from structominer.fields.single import Absent, SingleOptions
from structominer.values.durations import Bound, DurationUnit, parse_duration
from structominer.values.locales import LocaleHint


class DurationField(StampedField[timedelta, Absent]):
    """A length of time, from ISO 8601, `1:02:03`, or words such as `1 hr 15 mins`.

    Args:
        unit: The unit of a bare number, and of the last part of `12:30`.
        bound: Which end of a range such as `20-25 minutes` to take.
        locale: The language of the words, if the page does not say.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        unit: DurationUnit | None = None,
        bound: Bound | None = None,
        locale: str | None = None,
        **options: Unpack[SingleOptions[Absent]],
    ) -> None:
        super().__init__(source, locale=locale, **options)
        for name, value, kind in (("unit", unit, DurationUnit), ("bound", bound, Bound)):
            if value is not None and value not in get_args(kind):
                choices = ", ".join(map(repr, get_args(kind)))
                raise SchemaError(f"{name}= is one of {choices}, not {value!r}")
        self._unit = unit
        self._bound = bound

    def _value(self, text: str, locale: LocaleHint, fetched: datetime | None) -> timedelta:
        return parse_duration(text, locale, unit=self._unit, bound=self._bound)
