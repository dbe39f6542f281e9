"""The visible rows and cells of a table element.

libxml2 keeps wrappers such as `<form>` between rows, and lets an unclosed `<div>` swallow the cells
after it. A browser does neither, so parts are taken in document order, wherever they hang.
"""

from __future__ import annotations

import copy
import itertools
from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from structominer.page import Page
from structominer.tables.grid import Row
from structominer.values.text import Element, hides_itself, visible_text

_GROUPS = ("thead", "tbody", "tfoot")
_CELLS = ("td", "th")
_PARTS = ("table", "tr", *_CELLS, *_GROUPS)


class RowGroup(NamedTuple):
    """Rows as the markup has them, before spans move their cells. Those with spans have `{}`."""

    tag: object
    rows: Iterable[Row]
    size: int
    has_spans: bool


def is_all_th(cells: Sequence[Element], values: Sequence[str]) -> bool:
    """Whether a row has text, and all of it is in `th` cells."""
    for at in range(len(values) - 1, -1, -1):
        if values[at] and cells[at].tag != "th":
            return False
    return any(values)


def row_groups(table: Element, page: Page) -> list[RowGroup]:
    reader = _Reader(table)
    if reader.swallowed:
        reader = _Reader(copy.deepcopy(table))
        reader.table.set("lang", page.language(table) or "")
        for part in reversed(reader.swallowed):
            if part.tag in _CELLS:
                _take_in_siblings(part)
            reader.table.append(part)
    groups = []
    for tag, rows in reader.groups:
        for row in rows:
            cells = cast("list[Element]", row.elements)
            row.values = list(map(visible_text, cells))
            row.is_heading = is_all_th(cells, row.values)
        groups.append(RowGroup(tag, rows, len(rows), any(row.spans is not None for row in rows)))
    return groups


def _take_in_siblings(cell: Element) -> None:
    """Where such a table grew too deep for the parser, a cell's content was moved after it."""
    cell.extend(list(itertools.takewhile(lambda node: node.tag not in _PARTS, cell.itersiblings())))


class _Reader:
    def __init__(self, table: Element) -> None:
        self.table = table
        self.groups: list[tuple[object, list[Row]]] = [(table.tag, [])]
        self.group_element = table
        self.group_is_shown = True
        self.swallowed: list[Element] = []
        self._read()

    def _read(self) -> None:
        parts = self.table.iterdescendants(_PARTS)
        row, row_element = None, None
        for part in parts:
            tag = part.tag
            if tag in _CELLS:
                if row is None or part.getparent() is not row_element:
                    if not self._adopt(part):
                        continue
                    if row is None or (row_element is not None and self._is_outside_rows(part)):
                        row, row_element = self._add_row(None, shown=True), None
                if names := part.keys():
                    if hides_itself(part):
                        continue
                    if "colspan" in names or "rowspan" in names:
                        row.spans = {}
                cast("list[Element]", row.elements).append(part)
            elif tag == "tr":
                row, row_element = self._start_row(part), part
            elif tag == "table":
                inner = sum(1 for _ in part.iterdescendants(_PARTS))
                next(itertools.islice(parts, inner, inner), None)
            else:
                self._start_group(part, self._adopt(part) and not hides_itself(part))
                row = None

    def _start_group(self, element: Element, shown: bool) -> None:
        self.groups.append((element.tag, []))
        self.group_element, self.group_is_shown = element, shown

    def _start_row(self, element: Element) -> Row:
        parent = element.getparent()
        if parent is self.table and self.group_element is not parent:
            self._start_group(self.table, shown=True)
        shown = parent is self.group_element or self._adopt(element)
        return self._add_row(element, shown and not hides_itself(element))

    def _add_row(self, element: Element | None, shown: bool) -> Row:
        row = Row(0, [], elements=[], element=element)
        if shown and self.group_is_shown:
            self.groups[-1][1].append(row)
        return row

    def _adopt(self, stray: Element) -> bool:
        """Note whether a cell has swallowed the part. Returns whether the part is shown."""
        for holder in stray.iterancestors():
            if holder.tag in _CELLS:
                self.swallowed.append(stray)
            if holder.tag in _PARTS or holder is self.table:
                break
            if holder.tag in ("template", "noscript"):
                return False
        return True

    def _is_outside_rows(self, cell: Element) -> bool:
        return cell.getparent() in (self.table, self.group_element)
