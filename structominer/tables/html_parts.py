"""The visible rows and cells of a table element.

libxml2 keeps wrappers such as `<form>` between rows, and lets an unclosed `<div>` swallow the cells
after it. A browser does neither, so parts are taken in document order, wherever they hang.
"""

from __future__ import annotations

import itertools
from dataclasses import dataclass, field

from structominer.values.text import (
    BLOCK_TAGS,
    Element,
    collapse,
    gather_text,
    hides_itself,
    visible_text,
)

_GROUPS = ("thead", "tbody", "tfoot")
_CELLS = ("td", "th")
_PARTS = ("table", "tr", *_CELLS, *_GROUPS)


@dataclass(slots=True)
class MarkupRow:
    element: Element | None
    cells: list[Element] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    has_spans: bool = False

    @property
    def is_heading(self) -> bool:
        """Whether it has text, and all of it is in `th` cells."""
        for cell, value in zip(reversed(self.cells), reversed(self.values), strict=True):
            if value and cell.tag != "th":
                return False
        return any(self.values)


@dataclass(slots=True)
class RowGroup:
    tag: object
    rows: list[MarkupRow] = field(default_factory=list)


def row_groups(table: Element) -> list[RowGroup]:
    """The table's row groups as they are shown: its head first and its foot last."""
    reader = _Reader(table)
    reader.read()
    groups = [group for group in reader.groups if group.rows]
    head = next((group for group in groups if group.tag == "thead"), None)
    foot = next((group for group in groups if group.tag == "tfoot"), None)
    return sorted(groups, key=lambda group: (group is not head) + (group is foot))


class _Reader:
    def __init__(self, table: Element) -> None:
        self.table = table
        self.groups = [RowGroup(table.tag)]
        self.group_element = table
        self.group_is_shown = True
        self.swallowed: set[Element] = set()

    def read(self) -> None:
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
                    row.has_spans = row.has_spans or "colspan" in names or "rowspan" in names
                row.cells.append(part)
            elif tag == "tr":
                row, row_element = self._start_row(part), part
            elif tag == "table":
                inner = sum(1 for _ in part.iterdescendants(_PARTS))
                next(itertools.islice(parts, inner, inner), None)
            else:
                self._start_group(part, self._adopt(part) and not hides_itself(part))
                row = None
        self._read_values()

    def _start_group(self, element: Element, shown: bool) -> None:
        self.groups.append(RowGroup(element.tag))
        self.group_element, self.group_is_shown = element, shown

    def _start_row(self, element: Element) -> MarkupRow:
        parent = element.getparent()
        if parent is self.table and self.group_element is not parent:
            self._start_group(self.table, shown=True)
        shown = parent is self.group_element or self._adopt(element)
        return self._add_row(element, shown and not hides_itself(element))

    def _add_row(self, element: Element | None, shown: bool) -> MarkupRow:
        row = MarkupRow(element, [], [])
        if shown and self.group_is_shown:
            self.groups[-1].rows.append(row)
        return row

    def _adopt(self, stray: Element) -> bool:
        """Take a part out of the cell that swallowed it, if any. Returns whether it is shown."""
        for holder in stray.iterancestors():
            if holder.tag in _CELLS:
                self.swallowed.add(stray)
            if holder.tag in _PARTS or holder is self.table:
                break
            if holder.tag in ("template", "noscript"):
                return False
        return True

    def _is_outside_rows(self, cell: Element) -> bool:
        return cell.getparent() in (self.table, self.group_element)

    def _read_values(self) -> None:
        read = self._text_without_swallowed if self.swallowed else visible_text
        for group in self.groups:
            for row in group.rows:
                row.values = list(map(read, row.cells))

    def _text_without_swallowed(self, cell: Element) -> str:
        def mark(child: Element) -> tuple[str, str | None]:
            edge = " " if child.tag in BLOCK_TAGS else ""
            return edge, None if child in self.swallowed else edge

        return collapse(gather_text(cell, mark))
