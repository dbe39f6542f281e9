"""Finds which of a table's first rows are its header, and what they call each column."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property

from structominer.errors import PageError
from structominer.tables.grid import Row
from structominer.tables.header import Header
from structominer.values.text import collapse

_FIGURE = re.compile(r"[-−+(]?[$€£¥]? ?[.,]?\d[-\d.,:/' T]*(?:[%€)]|[eE][-+]?\d+)?")
_YEAR = re.compile(r"(?:19|20)\d\d")
_PERIOD = re.compile(rf"{_YEAR.pattern}(?:[-/]\d\d){{0,2}}|\d\d?[./]\d\d?[./]{_YEAR.pattern}")
_NO_VALUE = re.compile(r"\W+|n\W?a\W?|nan|null|none|tbd|unknown", re.IGNORECASE)
_ROWS_COMPARED = 5


class _Line:
    """A row that is not blank, as the search sees it."""

    def __init__(self, row: Row) -> None:
        self.row = row
        texts = map(str.strip, map(str, row.values))
        self.texts = {column: text for column, text in enumerate(texts) if text}
        self.widths = {column: span.columns for column, span in (row.spans or {}).items()}
        self.first = min(self.texts, default=0)
        self.last = max(self.texts, default=0)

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


class HeaderSearch:
    """Looks through the first rows of a table, none of them blank."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.lines = [_Line(row) for row in rows]
        self.fullest = max(len(line.texts) for line in self.lines)
        self.width = max(line.last for line in self.lines) + 1
        self.left_edge = min(line.first for line in self.lines)
        # A table that is all `th` says nothing by it.
        self.is_marked = not all(row.is_heading for row in rows)

    def find(self, names: Sequence[str], height: int | None) -> tuple[Header, range]:
        """The header, and the rows that it is made of. Those before them are titles.

        `names` are the columns that will be asked for, and `height` the number of header rows.
        """
        if height == 0:
            return self.header_of(range(0)), range(0)
        start = next((at for at in range(len(self.lines)) if not self._is_preamble(at)), 0)
        rows = self._rows_from(start, height)
        if not height and not names:
            if self._is_data(start):
                rows = range(start, start)
            elif self._may_be_title(start):
                raise PageError(
                    f"cannot tell whether row {self.lines[start].row.index + 1} is a title or the "
                    "header; remove a title, or pass header_rows=1 (--header-rows 1) for a header"
                )
            elif len(rows) == 1 and self._may_name_groups(start):
                raise PageError(
                    f"cannot tell whether row {self.lines[start + 1].row.index + 1} is data or "
                    "part of the header; pass header_rows= (--header-rows) as 1 or 2"
                )
        header = self.header_of(rows)
        if _count(header, names) < len(names):
            rows = self._fitting_best(rows, names, height)
            header = self.header_of(rows)
        return header, rows

    def header_of(self, rows: range) -> Header:
        titles: list[list[str]] = [[] for _ in range(self.width)]
        for at in rows:
            line = self.lines[at]
            for column, text in line.texts.items():
                title = collapse(text)
                for above in titles[column : column + line.widths.get(column, 1)]:
                    if above[-1:] != [title]:
                        above.append(title)
        used = {column for line in self.lines[rows.start :] for column in line.texts}
        return Header(titles, sorted(used))

    def _fitting_best(self, usual: range, names: Sequence[str], height: int | None) -> range:
        """The rows that hold most of the names. A lone cell that equals a name is no header."""
        best, most = usual, _count(self.header_of(usual), names)
        filled = len(self.lines[usual.start].texts)
        choices = []
        if not self._is_heading(usual.start):
            choices = [self._rows_from(at, height) for at in range(len(self.lines))]
        if usual.start and not height and self.lines[usual.start - 1].groups:
            choices.append(range(usual.start - 1, usual.stop))  # A title may be a group's name.
        for rows in choices:
            count = _count(self.header_of(rows), names)
            is_fuller = len(self.lines[rows.start].texts) > filled
            is_below_title = rows.start == usual.start + 1 and self._may_be_title(usual.start)
            is_likely = count > 1 or rows.start < usual.start or is_fuller or is_below_title
            if count > most and is_likely:
                best, most = rows, count
        return best

    def _is_heading(self, at: int) -> bool:
        return self.is_marked and at < len(self.lines) and self.lines[at].row.is_heading

    def _is_preamble(self, at: int) -> bool:
        if self.fullest == 1:
            is_set_apart = any(map(self._has_gap_below, range(at, self._last_text)))
            return self._has_two_names(at) and is_set_apart
        if len(self.lines[at].texts) == 1:
            wide_rows = sum(len(line.texts) > 1 for line in self.lines)
            is_table_wide = wide_rows > 1 or self._is_heading(at + 1) or len(self.lines) == 2
            return is_table_wide and self._is_title(at)
        if self._is_heading(at) or self._has_subheader(at):
            return False
        return self._is_note(at) or self._is_split_title(at)

    @cached_property
    def _last_text(self) -> int:
        """In a table of one column, the last row that is neither a figure nor a missing one."""
        texts = (at for at, one in enumerate(self.lines) if not (one.figures or one.lacks_a_value))
        return max(texts, default=0)

    def _has_two_names(self, at: int) -> bool:
        """Whether a file's one column starts with several texts, and then has only figures."""
        if not at < self._last_text < len(self.lines) / 2:
            return False
        top = self.lines[at : self._last_text]
        return not any(line.figures or line.row.elements is not None for line in top)

    def _has_gap_below(self, at: int) -> bool:
        return self.lines[at + 1].row.index - self.lines[at].row.index > 1

    def _may_be_title(self, at: int) -> bool:
        """Whether a file's row could as well be a title, with the header below it."""
        if at + 2 >= len(self.lines) or self.lines[at].row.elements is not None:
            return False
        line, below, *data = self.lines[at:]
        if below.figures or below.lacks_a_value or len(line.texts) != len(below.texts):
            return False
        if self.fullest == 1:
            is_unbroken = data[-1].row.index - below.row.index == len(data)
            return self._has_two_names(at) or (not at and self._has_gap_below(at) and is_unbroken)
        words = sum(len(text.split()) for text in line.texts.values())
        is_sentence = line.is_prose and not any(one.is_prose for one in (below, *data))
        return self.fullest == 2 and is_sentence and words > 2

    def _may_name_groups(self, at: int) -> bool:
        """Whether a file's row has gaps, and the next fills them with text that heads figures."""
        if at + 2 >= len(self.lines) or self.lines[at].row.elements is not None:
            return False
        line, below = self.lines[at : at + 2]
        has_gaps = line.texts.keys() < below.texts.keys() and line.first == below.first
        is_all_names = not below.figures and not below.lacks_a_value
        return has_gaps and is_all_names and bool(self.lines[at + 2].figures & below.texts.keys())

    def _is_split_title(self, at: int) -> bool:
        """Whether a row as wide as the header is a title that has a comma, or a blank row below."""
        if at + 2 >= len(self.lines):
            return False
        line, below, data = self.lines[at : at + 3]
        if below.figures or below.lacks_a_value:
            return False
        names_figures = bool(data.figures) and data.figures <= below.texts.keys()
        is_set_apart = below.row.index - line.row.index > 1 == data.row.index - below.row.index
        is_sentence = line.is_prose and not below.is_prose
        return names_figures + is_set_apart + is_sentence >= 2

    def _is_title(self, at: int) -> bool:
        """Whether a row's only text is about the table, rather than about some of its columns."""
        line = self.lines[at]
        if line.groups:
            has_cell_beside = self._is_heading(at) and line.widths[line.first] < len(
                line.row.values
            )
            may_be_group = line.first > self.left_edge or has_cell_beside
            return not (may_be_group and self._has_subheader(at))
        if self._is_heading(at) and len(line.row.values) >= self.width:
            return self._is_heading(at + 1)
        has_blank_corner = self.fullest == 2 and line.first == self.width - 1
        return not has_blank_corner

    def _is_note(self, at: int) -> bool:
        """Whether a short row, such as `Exported: | May`, stands above a wider row of names."""
        line, size = self.lines[at], len(self.lines[at].texts)
        below = next((n for n in range(at, len(self.lines)) if len(self.lines[n].texts) > size), 0)
        wider = self.lines[below]
        if not below or wider.last <= line.last:
            return False
        if not self._is_heading(below) and not self._stays_wider(below, line):
            return False
        if any(not _YEAR.fullmatch(wider.texts[column]) for column in wider.figures):
            return False
        is_set_apart = wider.row.index - line.row.index > below - at
        is_labelled = line.texts[line.first].endswith(":")
        if wider.figures:
            return is_labelled
        is_shorter = len(line.row.values) < len(wider.row.values) or 2 * size <= len(wider.texts)
        is_stated = is_set_apart or is_labelled or self._is_heading(below)
        return is_stated or is_shorter or bool(line.figures or self._figures_below(below))

    def _stays_wider(self, at: int, than: _Line) -> bool:
        """Whether most rows after this one are wider too, so that it is no stray."""
        following = self.lines[at + 1 : at + 1 + _ROWS_COMPARED]
        length = len(than.row.values)
        wider = sum(line.last > than.last or len(line.row.values) > length for line in following)
        return 2 * wider > len(following)

    def _figures_below(self, at: int) -> set[int]:
        following = self.lines[at + 1 : at + 1 + _ROWS_COMPARED]
        return {column for line in following for column in line.figures}

    def _is_data(self, at: int) -> bool:
        """Whether the row is so like those after it that the table has no header."""
        line = self.lines[at]
        if self._is_heading(at) or line.groups or at + 1 == len(self.lines):
            return False
        if all(one.is_property for one in self.lines[at : at + 2]):
            return True
        columns = self._figures_below(at) & line.texts.keys()
        if not columns or not columns <= line.figures or line.first > self.lines[at + 1].first:
            return False
        following = self.lines[at + 1].texts
        # Years or dates may name the columns of other figures.
        return not all(
            _PERIOD.fullmatch(line.texts[column])
            and not _PERIOD.fullmatch(following.get(column, ""))
            for column in columns
        )

    def _rows_from(self, start: int, height: int | None) -> range:
        if height:
            for at in range(start, min(start + height, len(self.lines)) - 1):
                self._restore_merges(at)
            return range(start, min(start + height, len(self.lines)))
        last = start
        while self._has_subheader(last):
            last += 1
        return range(start, last + 1)

    def _has_subheader(self, at: int) -> bool:
        """Whether the header goes on in the next row."""
        if at + 1 == len(self.lines):
            return False
        line, below = self.lines[at : at + 2]
        if self._is_heading(at + 1):
            is_section = list(below.texts) == [self.left_edge] and self.fullest > 1
            return (self._is_heading(at) or bool(line.groups)) and not is_section
        if below.figures and not all(_YEAR.fullmatch(below.texts[at]) for at in below.figures):
            return False
        if len(line.texts) > 1 and self._figures_below(at + 1):
            self._restore_merges(at)
        # Names under each group, and nothing under the names that need no more.
        alone = line.texts.keys() - line.groups
        if not line.groups or alone & below.texts.keys():
            return False
        is_split = all({column, column + 1} <= below.texts.keys() for column in line.groups)
        return is_split and (bool(alone) or not self._is_heading(at))

    def _restore_merges(self, at: int) -> None:
        """CSV loses merged cells, and leaves `Rebounds,,` above `Off,Def,Total`."""
        line, below = self.lines[at : at + 2]
        if line.widths or line.row.elements is not None:
            return
        widths = {}
        for column in line.texts.keys() & below.texts.keys():
            end = column + 1
            while end in below.texts and end not in line.texts:
                end += 1
            widths[column] = end - column
        if 1 not in widths.values():
            line.widths = widths


def starts_a_table(row: Row, below: Row) -> bool:
    """Whether a row is all names, and the next is as long."""
    line = _Line(row)
    is_full = len(line.texts) == line.last + 1 <= len(below.values)
    return is_full and not line.figures and len(_Line(below).texts) > 1


def _count(header: Header, names: Sequence[str]) -> int:
    return sum(bool(header.candidates(name)) for name in names)
