"""The first rows of a table, and what can be seen in each."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from structominer.tables.grid import Row

YEAR = re.compile(r"(?:19|20)\d\d")

_ROWS_COMPARED = 5
_FIGURE = re.compile(r"[-−+(]?[$€£¥]? ?[.,]?\d[-\d.,:/' T]*(?:[%€)]|[eE][-+]?\d+)?")
_NO_VALUE = re.compile(r"\W+|n\W?a\W?|nan|null|none|tbd|unknown", re.IGNORECASE)


class Line:
    """A row that is not blank, as the search for a header sees it."""

    def __init__(self, row: Row) -> None:
        self.row = row
        self.texts = {at: text for at, one in enumerate(row.values) if (text := str(one).strip())}
        self.widths = {at: span.columns for at, span in row.spans.items()} if row.spans else {}
        self.first = next(iter(self.texts), 0)
        self.last = next(reversed(self.texts), 0)

    @cached_property
    def figures(self) -> set[int]:
        """The columns that hold a number or a date."""
        return {column for column, text in self.texts.items() if _FIGURE.fullmatch(text)}

    @property
    def lacks_a_value(self) -> bool:
        """Whether a cell says `n/a` or the like."""
        return any(map(_NO_VALUE.fullmatch, self.texts.values()))

    @property
    def is_property(self) -> bool:
        """Whether it is a label and its value: a `th` and a `td`, or a text with a colon."""
        cells = () if self.row.elements is None else self.row.elements
        tags = [cell.tag for cell in cells if cell is not None]
        return tags == ["th", "td"] or (len(self.texts) == 2 and self.texts[self.first][-1] == ":")

    @property
    def is_prose(self) -> bool:
        """Whether a space follows a delimiter, as it does a sentence's comma."""
        return any(str(self.row.values[column])[0] == " " for column in self.texts)

    @property
    def groups(self) -> list[int]:
        """The columns where a text starts that spans several."""
        return [column for column in self.texts if self.widths.get(column, 1) > 1]


class Top:
    """The first rows of a table, none of them blank."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.lines = [Line(row) for row in rows]
        self.fullest = max(len(line.texts) for line in self.lines)
        self.width = max(line.last for line in self.lines) + 1
        self.left_edge = min(line.first for line in self.lines)
        # A table that is all `th` says nothing by it.
        self._is_marked = not all(row.is_heading for row in rows)

    def is_heading(self, at: int) -> bool:
        return self._is_marked and at < len(self.lines) and self.lines[at].row.is_heading

    def has_gap_below(self, at: int) -> bool:
        return self.lines[at + 1].row.index - self.lines[at].row.index > 1

    def below(self, at: int) -> list[Line]:
        """The few rows that one is compared with."""
        return self.lines[at + 1 : at + 1 + _ROWS_COMPARED]

    def figures_below(self, at: int) -> set[int]:
        return {column for line in self.below(at) for column in line.figures}
