"""The fields for numbers."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence, Set
from decimal import Decimal
from typing import Any, TypeVar

from lxml import etree

from structominer.analysis.number_text import READS_AS_VISIBLE_TEXT, number_text
from structominer.fields.base import XPathReading
from structominer.fields.single import Absent, LocalizedField
from structominer.page import Page
from structominer.sources.columns import TextColumn, texts_of
from structominer.sources.matches import Found, MachineText, Match, text_of, value_attribute
from structominer.values.numbers import parse_decimal, parse_float, parse_int, plain_ints
from structominer.xpath.syntax import Step

T_co = TypeVar("T_co", covariant=True)
_RAISED_DIGITS = re.compile(r"(?<=[\d.,])[.,]?[⁰¹²³⁴-⁹]+")


class CellColumn(TextColumn):
    """A table's cells. A number is read from the element only where that has markup."""

    are_elements = True
    texts_with_markup: Set[str] | None = None


class NumberField(LocalizedField[T_co, Absent]):
    _parse: Callable[..., T_co]
    _reads_remainder = True

    def convert(self, text: str) -> T_co:
        return self._parse(text, self._locale)

    def _read(self, match: Match, page: Page) -> str:
        if not isinstance(match, etree._Element):
            return match.number_text if isinstance(match, Found) else text_of(match, page)
        if page.is_xml:
            return text_of(match, page)
        return number_text(match) or value_attribute(match)

    def _read_column(self, matches: Sequence[Match], page: Page) -> Sequence[str]:
        if not isinstance(matches, TextColumn):
            are_texts = set(map(type, matches)) == {str}
            return texts_of(matches, page) if are_texts else self._read_each(matches, page)
        if not matches.are_elements:
            return matches.texts
        read = self._read
        if isinstance(matches, CellColumn) and (marked := matches.texts_with_markup) is not None:
            cells = matches.holders
            return [
                read(cells[at], page) if text in marked else text
                for at, text in enumerate(matches.texts)
            ]
        return [
            read(element, page) if len(element) else text
            for text, element in zip(matches.texts, matches.holders, strict=True)
        ]

    def _end_of_capture(self, text: str, end: int) -> int:
        """Raised cents are superscripts in the raw text, which `\\d` does not match."""
        raised = _RAISED_DIGITS.match(text, end)
        return raised.end() if raised else end

    def _read_in_xpath(self, step: Step) -> XPathReading | None:
        return XPathReading(condition=READS_AS_VISIBLE_TEXT)

    def _convert(self, text: str, match: Match, page: Page) -> Any:
        if type(self).convert is not NumberField.convert:
            return self.convert(str(text))
        machine = isinstance(text, MachineText)
        return self._parse(text, self._locale_at(match, page), machine=machine)

    def _convert_column(
        self, texts: Sequence[str], matches: Sequence[Match], page: Page
    ) -> Sequence[Any] | None:
        if self._parse is parse_int and (plain := plain_ints(texts)):
            return plain
        kinds = set(map(type, texts))
        if len(kinds) > 1:
            return None
        parse, locale = self._parse, self._locale_of_column(matches, page)
        machine = MachineText in kinds
        numbers = {text: parse(text, locale, machine=machine) for text in set(texts)}
        return [numbers[text] for text in texts]


class IntField(NumberField[int, Absent]):
    """A whole number. `locale=` says how its digits are grouped."""

    _parse = staticmethod(parse_int)


class FloatField(NumberField[float, Absent]):
    """A number as a `float`. `locale=` settles separators that could be read two ways."""

    _parse = staticmethod(parse_float)


class DecimalField(NumberField[Decimal, Absent]):
    """An exact number, such as a price. `locale=` settles separators with two readings."""

    _parse = staticmethod(parse_decimal)
