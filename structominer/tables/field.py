"""The field for a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from lxml import etree

from structominer.errors import ConversionError, PageError
from structominer.fields.definition import MISSING, Options, Sources
from structominer.fields.lists import ListField
from structominer.fields.records import Structure
from structominer.page import Page
from structominer.pruning.needs import Need
from structominer.sources.matches import Match, is_visible
from structominer.tables.body import check_header_options
from structominer.tables.column import TableRows
from structominer.tables.grid import Row
from structominer.tables.html_layout import SpanLayout
from structominer.tables.html_reader import read_table
from structominer.tables.row_fields import RowField, TextRowField
from structominer.values.text import Element
from structominer.xpath.parser import parse_xpath

_ROW_HOLDERS = ("tbody", "tfoot", "tr")
_PARTS = (*_ROW_HOLDERS, "thead", "td", "th")
_ROWS = parse_xpath("descendant-or-self::tr")
_WHOLE_TABLE = tuple(
    map(parse_xpath, [".", *(f"self::{tag}/ancestor::table[1]" for tag in _ROW_HOLDERS)])
)

Parts: TypeAlias = "set[Element]"
"""The matches whose rows are wanted, or none for the whole table."""


class TableField(ListField[dict[str, Any]]):
    """A record for each row of a table: the first, at or inside a match, that has the columns.

    A source that finds `tbody` or `tr` elements gives those rows, under their table's header.

    Args:
        structure: Fields by name, or a Document class. A field with no source reads the column of
            its own name, and a selector searches the row. Without a structure, the values are the
            cells' text and the keys are the headers.
        title_rows: How many rows stand above the header, in case that is unclear.
        header_rows: How many rows the header has, in case it is found wrongly. 0 means none.
        min_items: Fewer rows than this are an error.
    """

    _makes_own_items = True

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure | None = None,
        title_rows: int | None = None,
        header_rows: int | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        row = TextRowField() if structure is None else RowField(structure)
        super().__init__(source, item=row, min_items=min_items, **options)
        self._heading = check_header_options(title_rows, header_rows)

    def _options(self) -> Mapping[str, Any]:
        return self._heading._asdict()

    def _find_items(self, scope: Match, page: Page) -> Sequence[Match]:
        try:
            return self._rows(scope, page)
        except PageError as error:
            raise ConversionError(str(error)) from None

    def _rows(self, scope: Match, page: Page) -> Sequence[Match]:
        row = self._children["item"]
        layout, misfits = SpanLayout(), []
        for element, parts in self._tables(scope, page):
            table = read_table(element, page, layout)
            body = row._body_of(table, self._heading)
            is_other_table = row._has_none_in(body.header)
            if not body.header.columns or (is_other_table and self._default is not MISSING):
                continue
            try:
                row._check(body.header)
            except ConversionError as error:
                misfits.append((is_other_table, error))
            else:
                return TableRows(body, list(_rows_among(body, element, parts) if parts else body))
        if misfits:
            raise min(misfits, key=lambda misfit: misfit[0])[1]
        if self._default is MISSING:
            hints = (source.hint(scope, page) for source in self._sources)
            hint = next(filter(None, hints), "select a table, or pass optional=True")
            raise ConversionError("missing: no table with any text matched", hint)
        return ()

    def _tables(self, scope: Match, page: Page) -> Iterator[tuple[Element, Parts]]:
        """The tables that the sources lead to, hidden ones last, each with its `Parts`."""
        hidden = []
        for source in self._sources:
            for table, parts in _tables_at(source.find(scope, page)):
                if is_visible(table, page):
                    yield table, parts
                else:
                    hidden.append((table, parts))
        yield from hidden

    def _need(self) -> Need:
        need = super()._need()
        rows = Need("rows", (_ROWS,), (), need.children)
        return need._replace(children=(Need("table", _WHOLE_TABLE), rows))


def _tables_at(matches: Sequence[Match]) -> Iterator[tuple[Element, Parts]]:
    """The tables at or inside the matches. A `tbody` or `tr` stands for those rows of its own."""
    elements = [match for match in matches if isinstance(match, etree._Element)]
    parts, seen = {one for one in elements if one.tag in _ROW_HOLDERS}, set()
    for element in elements:
        if element.tag in _PARTS and element.find(".//table") is None:
            table = next(element.iterancestors("table"), None)
            if table is None or element.tag not in _ROW_HOLDERS:
                reason = f"the match is a <{element.tag}>, not a table"
                raise ConversionError(reason, "select the table, or its rows of data")
            if table not in seen:
                seen.add(table)
                yield table, parts
        for table in element.iter("table"):
            yield table, set()


def _rows_among(body: Iterable[Row], table: Element, parts: Parts) -> Iterator[Row]:
    known = set(table.iter("tr"))
    for row in body:
        if row.element is None or row.element not in known:
            raise ConversionError("broken markup runs the rows together", "select the whole table")
        if row.element in parts or not parts.isdisjoint(row.element.iterancestors(_ROW_HOLDERS)):
            yield row
