"""Works out, once for a table, which fields need only the text of one column."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from lxml import etree

from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.numbers import DecimalField, FloatField, IntField
from structominer.fields.run import Run
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.tables.column import Column
from structominer.tables.header import Header
from structominer.tables.table_row import TableRow
from structominer.values.locales import LocaleHint

Step: TypeAlias = "tuple[str, Field[Any], int, Numbers | None, bool]"
"""A name, its field, its column, its numbers unless it is text, and whether it has no processor."""

_NO_SHORTCUT = sys.maxsize
_MOST_REMEMBERED = 5000
_has_lang = etree.XPath("boolean(descendant::*/@lang)")
_has_any_lang = etree.XPath("boolean(descendant::*/@*[contains(name(), 'lang')])")


class Numbers(dict[str, Any]):
    """The numbers of a column by their text, since a column repeats them."""

    def __init__(self, parse: Callable[[str, LocaleHint], Any], locale: LocaleHint) -> None:
        self._parse = parse
        self._locale = locale

    def __missing__(self, text: str) -> Any:
        number = self._parse(text, self._locale)
        if len(self) < _MOST_REMEMBERED:
            self[text] = number
        return number


def plan_steps(fields: Mapping[str, Field[Any]], row: TableRow, run: Run) -> list[Step]:
    language = _language_of_table(row, run.page)
    is_explained = type(run) is not Run  # Then each field is to run in full.
    steps: list[Step] = []
    for name, field in fields.items():
        numbers = None
        if isinstance(field, IntField | FloatField | DecimalField):
            numbers = Numbers(field._parse, field._locale or language)
        is_bare = not field._preprocessors and not field._postprocessors
        position = _NO_SHORTCUT if is_explained else _position(field, row.body.header)
        steps.append((name, field, position, numbers, is_bare))
    return steps


def _position(field: Field[Any], header: Header) -> int:
    if type(field) in (TextField, IntField, FloatField, DecimalField):
        source = field._sources[0]
        if isinstance(source, Column) and len(field._sources) == 1:
            positions = header.candidates(source.key)
            if len(positions) == 1:
                return positions[0]
    return _NO_SHORTCUT


def _language_of_table(row: TableRow, page: Page) -> LocaleHint:
    """Looked up only if a number needs it. It raises if cells may have languages of their own."""
    if row.row.elements is None and page.markup is None:
        return None
    element = row.element
    found: list[tuple[str | None, bool]] = []

    def language() -> str | None:
        if not found:
            table = None if element is None else next(element.iterancestors("table"), None)
            may_have_prefix = page.markup is None or b":lang" in page.markup
            is_uniform = table is not None and not (
                _has_any_lang if may_have_prefix else _has_lang
            )(table)
            found.append((page.language(table), is_uniform))
        name, is_uniform = found[0]
        if not is_uniform:
            raise ConversionError("the language depends on the cell")
        return name

    return language
