"""The field for a table."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Unpack

from lxml import etree

from structominer.errors import ConversionError, PageError
from structominer.fields.definition import MISSING, Options, Sources
from structominer.fields.lists import ListField
from structominer.fields.records import Structure
from structominer.fields.run import Place, Run
from structominer.page import Page
from structominer.pruning.needs import Need
from structominer.sources.base import Parent
from structominer.sources.matches import Match, is_visible
from structominer.sources.selectors import XPath
from structominer.tables.body import Body, check_header_rows
from structominer.tables.html_reader import Layout, read_table
from structominer.tables.row_fields import RowField, TextRowField
from structominer.values.text import Element

_PARTS = ("thead", "tbody", "tfoot", "tr", "td", "th")
_ROWS = XPath(".//tr").expr
_ITSELF = Parent().needs()


class TableField(ListField[dict[str, Any]]):
    """A record for each row of a table: the first, at or inside a match, that has the columns.

    Args:
        structure: Fields by name, or a Document class. A field with no source reads the column of
            its own name, and a selector searches the row. Without a structure, the values are the
            cells' text and the keys are the headers.
        header_rows: How many rows the header has, in case it is found wrongly. 0 means none.
        min_items: Fewer rows than this are an error.
    """

    def __init__(
        self,
        source: Sources = None,
        *,
        structure: Structure | None = None,
        header_rows: int | None = None,
        min_items: int = 0,
        **options: Unpack[Options],
    ) -> None:
        row = TextRowField() if structure is None else RowField(structure)
        super().__init__(source, item=row, min_items=min_items, **options)
        self._header_rows = check_header_rows(header_rows)

    def _extract(self, scope: Match, run: Run, place: Place) -> Any:
        if self._processors or self._min_items or self._default is not MISSING:
            return super()._extract(scope, run, place)
        # No row can be dropped, so none need be kept, which spares the garbage collector.
        item = self._parts["item"]
        rows = enumerate(self._rows(scope, run.page))
        try:
            return [item._extract(row, run, (place, item, at, at)) for at, row in rows]
        except ConversionError as error:
            return self._recover(error, None, None, run, place)

    def _matches(self, scope: Match, page: Page) -> Sequence[Match]:
        return list(self._rows(scope, page))

    def _rows(self, scope: Match, page: Page) -> Iterator[Match]:
        try:
            yield from self._body(scope, page)
        except PageError as error:
            raise ConversionError(str(error)) from None

    def _body(self, scope: Match, page: Page) -> Iterable[Match]:
        row = self._parts["item"]
        layout, misfits = Layout(), []
        for element in self._tables(scope, page):
            table = read_table(element, page, layout)
            body = Body(table, row._names, self._header_rows, typed=isinstance(row, RowField))
            is_other_table = row._has_none_in(body.header)
            if not body.header.columns or (is_other_table and self._default is not MISSING):
                continue
            try:
                row._check(body.header)
            except ConversionError as error:
                misfits.append((is_other_table, error))
            else:
                return body
        if misfits:
            raise min(misfits, key=lambda misfit: misfit[0])[1]
        if self._default is MISSING:
            hints = (source.hint(scope, page) for source in self._sources)
            hint = next(filter(None, hints), "select a table, or pass optional=True")
            raise ConversionError("missing: no table with any text matched", hint)
        return ()

    def _tables(self, scope: Match, page: Page) -> Iterator[Element]:
        """The tables that the sources lead to, with the hidden ones last."""
        hidden = []
        for source in self._sources:
            for match in source.find(scope, page):
                for table in _tables_at(match):
                    if is_visible(table, page):
                        yield table
                    else:
                        hidden.append(table)
        yield from hidden

    def _need(self) -> Need:
        need = super()._need()
        rows = Need("rows", (_ROWS,), (), need.children)
        return need._replace(children=(Need("table", tuple(_ITSELF)), rows))


def _tables_at(match: Match) -> Iterator[Element]:
    if not isinstance(match, etree._Element):
        return iter(())
    if match.tag in _PARTS and match.find(".//table") is None:
        raise ConversionError(f"the match is a <{match.tag}>, not a table", "select the table")
    return match.iter("table")
