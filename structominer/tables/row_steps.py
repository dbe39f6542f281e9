"""Works out, once for a table, which fields can convert a cell's text and need nothing else."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from lxml import etree

from structominer.errors import ConversionError
from structominer.fields.base import Field
from structominer.fields.numbers import DecimalField, FloatField, IntField
from structominer.fields.scalars import TextField
from structominer.page import Page
from structominer.tables.body import TableRow
from structominer.tables.column import Column
from structominer.tables.header import Header
from structominer.values.locales import LocaleHint

_NO_SHORTCUT = sys.maxsize
_names_a_language = etree.XPath("boolean(descendant::*/@*[contains(name(), 'lang')])")


class Step(NamedTuple):
    name: str
    field: Field[Any]
    position: int
    parse: Callable[[str, LocaleHint], Any] | None
    """`None` if the text is the value."""
    locale: LocaleHint


def plan_steps(
    fields: Mapping[str, Field[Any]], row: TableRow, page: Page
) -> list[tuple[Any, ...]]:
    """A `Step` for each field, as a bare tuple, which unpacks faster."""
    language = _language_of_table(row, page)
    steps = []
    for name, field in fields.items():
        position = _position(field, row.header)
        if isinstance(field, IntField | FloatField | DecimalField):
            steps.append(Step(name, field, position, field._parse, field._locale or language))
        else:
            steps.append(Step(name, field, position, None, None))
    return list(map(tuple, steps))


def _position(field: Field[Any], header: Header) -> int:
    is_bare = not field._preprocessors and not field._postprocessors
    if is_bare and type(field) in (TextField, IntField, FloatField, DecimalField):
        source = field._sources[0]
        if isinstance(source, Column) and len(field._sources) == 1:
            positions = header.candidates(source.key)
            if len(positions) == 1:
                return positions[0]
    return _NO_SHORTCUT


def _language_of_table(row: TableRow, page: Page) -> LocaleHint:
    if page.markup is None and row.cells is None:
        return None
    element = row.element

    @cache
    def look_up() -> tuple[str | None, bool]:
        table = None if element is None else next(element.iterancestors("table"), None)
        if table is None or _names_a_language(table):
            return None, False
        return page.language(table), True

    def language() -> str | None:
        name, is_uniform = look_up()
        if not is_uniform:
            raise ConversionError("the language depends on the cell")
        return name

    return language
