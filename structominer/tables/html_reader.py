"""Reads the tables of a page, with the rows and cells that a browser shows."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lxml import etree

from structominer.analysis.visibility import gather_text, hides_itself, is_hidden, visible_text
from structominer.errors import PageError
from structominer.page import Page, PageInput, load_page
from structominer.tables.files import name_of
from structominer.tables.grid import Row, Table, TableFile
from structominer.tables.html_layout import Covered, SpanLayout
from structominer.tables.stream import EventStream
from structominer.values.text import Element, collapse, collapse_all

MAX_NESTING = 32

_is_ordinary = frozenset({"hidden", "style", "rowspan", "colspan"}).isdisjoint
_USUAL_EMPTY_CELLS = 20
_CELLS = ("td", "th")
_has_misplaced_parts = etree.XPath(
    """boolean(descendant::*[self::td or self::th][not(parent::tr)]
        | descendant::tr[not(parent::table | parent::thead | parent::tbody | parent::tfoot)]
        | descendant::*[self::thead or self::tbody or self::tfoot][not(parent::table)])"""
)


class RowGroup(NamedTuple):
    tag: object
    rows: list[Element]


def parse_html(
    source: PageInput,
    name: str | None = None,
    *,
    url: str | None = None,
    encoding: str | None = None,
) -> EventStream:
    """The events of every table on a page: markup, a path, or anything that a Document takes.

    A table is named by its caption or else its `id`. Hidden tables count only if none is visible.
    """
    if isinstance(source, str) and "<" not in source and source.strip():
        source = Path(source)
    name = name or (None if isinstance(source, str) else name_of(source))
    page = load_page(source, url, encoding, "html")
    return EventStream([TableFile(name, _tables(page))])


def _tables(page: Page) -> Iterator[Table]:
    elements = list(page.root.iter("table"))
    layout = SpanLayout()
    for element in [one for one in elements if not is_hidden(one)] or elements:
        if sum(1 for _ in element.iterancestors("table")) >= MAX_NESTING:
            raise PageError(f"tables are nested more than {MAX_NESTING} deep; use a TableField")
        yield read_table(element, page, layout)


def read_table(element: Element, page: Page, layout: SpanLayout) -> Table:
    """The table that an element is. Raises `PageError` if its spans expand past the limits."""
    if page.size is None and _has_misplaced_parts(element):
        element = _parsed_again(element, page)
    caption = element.find("caption")
    name = (None if caption is None else visible_text(caption)) or element.get("id")
    with_markup: set[str] = set()
    rows = _rows(_row_groups(element), layout, with_markup)
    table = Table(name, _refusing_early(rows, layout), page)
    table.texts_with_markup = with_markup
    return table


def _parsed_again(table: Element, page: Page) -> Element:
    """In a tree from another parser, wrappers and unclosed elements may hold rows and cells."""
    markup = etree.tostring(table, method="html", encoding="unicode", with_tail=False)
    root = load_page(markup, format="html").root
    root.set("lang", page.language(table) or "")
    return next(root.iter("table"))


def _row_groups(table: Element) -> list[RowGroup]:
    """The visible rows by group, with the head first and the foot last."""
    groups = [RowGroup("tbody", [])]
    for child in table.iterchildren("tr", "thead", "tbody", "tfoot"):
        if child.tag == "tr":
            groups[-1].rows.append(child)
        else:
            rows = [] if hides_itself(child) else list(child.iterchildren("tr"))
            groups += RowGroup(child.tag, rows), RowGroup("tbody", [])
    for _, rows in groups:
        rows[:] = [row for row in rows if not (row.keys() and hides_itself(row))]
    groups = [group for group in groups if group.rows]
    head = next((group for group in groups if group.tag == "thead"), None)
    foot = next((group for group in groups if group.tag == "tfoot"), None)
    return sorted(groups, key=lambda group: (group is not head) + (group is foot))


def _rows(groups: list[RowGroup], layout: SpanLayout, with_markup: set[str]) -> Iterator[Row]:
    index = 0
    for tag, elements in groups:
        is_head, end = tag == "thead", index + len(elements)
        covered: Covered = {}
        for element in elements:
            cells: list[Any] = []
            texts, spanning = [], []
            skipped: list[int] = []
            for cell in element[:]:
                if cell.tag not in _CELLS:
                    skipped.append(len(cells) + len(skipped))
                    continue
                if (names := cell.keys()) and not _is_ordinary(names):
                    if hides_itself(cell):
                        skipped.append(len(cells) + len(skipped))
                        continue
                    if "rowspan" in names or "colspan" in names:
                        spanning.append((len(cells), cell))
                cells.append(cell)
                if len(cell):
                    with_markup.add(text := collapse(gather_text(cell)))
                    texts.append(text)
                else:
                    texts.append(cell.text or "")
            values = collapse_all(texts)
            is_data = values and values[-1] and cells[-1].tag == "td"
            is_heading = is_head or (not is_data and _is_all_th(cells, values))
            row = Row(index, values, None, None, is_heading, element, tuple(skipped))
            if spanning or covered:
                layout.spread(row, spanning, covered, end - index)
            yield row
            index += 1


def _is_all_th(cells: Sequence[Element], values: Sequence[str]) -> bool:
    """Whether a row has text, and all of it is in `th` cells."""
    return {cell.tag for cell in itertools.compress(cells, values)} == {"th"}


def _refusing_early(rows: Iterator[Row], layout: SpanLayout) -> Iterator[Row]:
    """Once spans are vast, the rest is laid out first, in case it passes the limits."""
    before = layout.empty_cells
    for row in rows:
        if row.spans and layout.empty_cells - before > _USUAL_EMPTY_CELLS * (row.index + 1):
            yield from [row, *rows]
        else:
            yield row
