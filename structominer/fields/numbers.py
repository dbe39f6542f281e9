"""The fields for numbers."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal
from typing import Any, TypeVar

from lxml import etree

from structominer.analysis.number_text import number_text
from structominer.fields.base import Field
from structominer.fields.localized import LocalizedField
from structominer.fields.single import Absent
from structominer.page import Page
from structominer.sources.matches import Found, MachineText, Match, text_of, value_attribute
from structominer.values.numbers import parse_decimal, parse_float, parse_int
from structominer.values.text import Element

T_co = TypeVar("T_co", covariant=True)


class NumberField(LocalizedField[T_co, Absent]):
    _parse: Callable[..., T_co]
    _siblings: tuple[Field[Any], ...] = ()
    """Set by the record, if this field reads the record's own element."""

    def convert(self, text: str) -> T_co:
        return self._parse(text, self._locale)

    def _read(self, match: Match, page: Page) -> str:
        if not isinstance(match, etree._Element):
            return match.number_text if isinstance(match, Found) else text_of(match, page)
        if page.is_xml and not self._siblings:
            return text_of(match, page)
        if not self._siblings:
            return number_text(match) or value_attribute(match)
        taken = [e for sibling in self._siblings for e in sibling._elements_read(match, page)]
        return number_text(match, [e for e in taken if e is not match]) or value_attribute(match)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not NumberField.convert:
            return self.convert(str(text))
        machine = isinstance(text, MachineText)
        return self._parse(text, self._locale_at(match, page), machine=machine)

    def _elements_read(self, scope: Match, page: Page) -> Iterable[Element]:
        return () if self._siblings else super()._elements_read(scope, page)


class IntField(NumberField[int, Absent]):
    """A whole number. `locale=` says how its digits are grouped."""

    _parse = staticmethod(parse_int)


class FloatField(NumberField[float, Absent]):
    """A number as a `float`. `locale=` settles separators that could be read two ways."""

    _parse = staticmethod(parse_float)


class DecimalField(NumberField[Decimal, Absent]):
    """An exact number, such as a price. `locale=` settles separators with two readings."""

    _parse = staticmethod(parse_decimal)
