"""The visible rows and cells of a table element.

libxml2 keeps wrappers such as `<form>` between rows, and lets an unclosed `<div>` swallow the cells
after it. A browser does neither, so parts are taken in document order, wherever they hang.
"""

from __future__ import annotations

import copy
import itertools
from typing import NamedTuple

from lxml import etree

from structominer.analysis.visibility import hides_itself
from structominer.page import Page
from structominer.values.text import Element

_GROUPS = ("thead", "tbody", "tfoot")
CELLS = ("td", "th")
_ABOVE_CELLS = ("table", "tr", *_GROUPS)
_PARTS = (*_ABOVE_CELLS, *CELLS)
_has_stray_cells = etree.XPath(
    "count(descendant::td) + count(descendant::th)"
    " > count(tr/td) + count(tr/th) + count(*/tr/td) + count(*/tr/th)"
)


class RowGroup(NamedTuple):
    """Rows as the markup has them: each one's `tr`, if it has one, and the nodes in it."""

    tag: object
    elements: list[Element | None]
    contents: list[Element | list[Element]]


def row_groups(table: Element, page: Page) -> list[RowGroup]:
    """The groups that have rows, with the head first and the foot last."""
    reader = _Reader(table)
    if reader.swallowed:
        reader = _Reader(copy.deepcopy(table))
        reader.table.set("lang", page.language(table) or "")
        for part in reversed(reader.swallowed):
            if part.tag in CELLS:
                _take_in_siblings(part)
            reader.table.append(part)
    groups = [group for group in reader.groups if group.elements]
    head = next((group for group in groups if group.tag == "thead"), None)
    foot = next((group for group in groups if group.tag == "tfoot"), None)
    return sorted(groups, key=lambda group: (group is not head) + (group is foot))


def _take_in_siblings(cell: Element) -> None:
    """Where such a table grew too deep for the parser, a cell's content was moved after it."""
    cell.extend(list(itertools.takewhile(lambda node: node.tag not in _PARTS, cell.itersiblings())))


class _Reader:
    def __init__(self, table: Element) -> None:
        self.table = table
        self.groups = [RowGroup(table.tag, [], [])]
        self.group_element = table
        self.group_is_shown = True
        self.swallowed: list[Element] = []
        # Where every cell is a child of its row, as in most tables, no cell need be visited.
        self.visits_cells = _has_stray_cells(table)
        self._read()

    def _read(self) -> None:
        tags = _PARTS if self.visits_cells else _ABOVE_CELLS
        parts = self.table.iterdescendants(tags)
        row, row_element = None, None
        for part in parts:
            tag = part.tag
            if tag == "tr":
                row, row_element = self._start_row(part), part
            elif tag in CELLS:
                if row is None or part.getparent() is not row_element:
                    if not self._adopt(part):
                        continue
                    if row is None or (row_element is not None and self._is_outside_rows(part)):
                        row, row_element = self._add_row(None, shown=True), None
                row.append(part)
            elif tag == "table":
                inner = sum(1 for _ in part.iterdescendants(tags))
                next(itertools.islice(parts, inner, inner), None)
            else:
                self._start_group(part, self._adopt(part) and not hides_itself(part))
                row = None

    def _start_group(self, element: Element, shown: bool) -> None:
        self.groups.append(RowGroup(element.tag, [], []))
        self.group_element, self.group_is_shown = element, shown

    def _start_row(self, element: Element) -> list[Element]:
        parent = element.getparent()
        if parent is self.table and self.group_element is not parent:
            self._start_group(self.table, shown=True)
        shown = parent is self.group_element or self._adopt(element)
        return self._add_row(element, shown and not (element.keys() and hides_itself(element)))

    def _add_row(self, element: Element | None, shown: bool) -> list[Element]:
        row: list[Element] = []
        if shown and self.group_is_shown:
            _, elements, contents = self.groups[-1]
            elements.append(element)
            contents.append(row if self.visits_cells or element is None else element)
        return row

    def _adopt(self, stray: Element) -> bool:
        """Note whether a cell has swallowed the part. Returns whether the part is shown."""
        for holder in stray.iterancestors():
            if holder.tag in CELLS:
                self.swallowed.append(stray)
            if holder.tag in _PARTS or holder is self.table:
                break
            if holder.tag in ("template", "noscript"):
                return False
        return True

    def _is_outside_rows(self, cell: Element) -> bool:
        return cell.getparent() in (self.table, self.group_element)
