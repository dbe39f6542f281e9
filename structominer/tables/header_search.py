"""Finds which of a table's first rows are its header, and what they call each column."""

from __future__ import annotations

from collections.abc import Sequence

from structominer.errors import PageError
from structominer.tables.header import Header
from structominer.tables.header_extent import is_data, may_name_groups, rows_from
from structominer.tables.titles import is_preamble, may_be_title
from structominer.tables.top_rows import Top
from structominer.values.text import collapse


def find_header(
    top: Top, names: Sequence[str], height: int | None, may_have_titles: bool
) -> tuple[Header, range]:
    """The header, and the rows that it is made of. Those before them are titles.

    `names` are the columns that will be asked for, and `height` the number of header rows.
    """
    if height == 0:
        return header_of(top, range(0)), range(0)
    candidates = range(len(top.lines) if may_have_titles else 0)
    start = next((at for at in candidates if not is_preamble(top, at)), 0)
    rows = rows_from(top, start, height)
    if not height and not names:
        number = top.lines[start].row.index + 1
        if is_data(top, start):
            rows = range(start, start)
        elif may_have_titles and may_be_title(top, start):
            raise PageError(
                f"cannot tell whether row {number} is a title or the header; pass title_rows= "
                f"(--title-rows) as {number} for a title, or as {number - 1} for the header"
            )
        elif len(rows) == 1 and may_name_groups(top, start):
            raise PageError(
                f"cannot tell whether row {top.lines[start + 1].row.index + 1} is data or "
                "part of the header; pass header_rows= (--header-rows) as 1 or 2"
            )
    header = header_of(top, rows)
    if may_have_titles and _count(header, names) < len(names):
        rows = _fitting_best(top, rows, names, height)
        header = header_of(top, rows)
    return header, rows


def header_of(top: Top, rows: range) -> Header:
    titles: list[list[str]] = [[] for _ in range(top.width)]
    for at in rows:
        line = top.lines[at]
        for column, text in line.texts.items():
            title = collapse(text)
            for above in titles[column : column + line.widths.get(column, 1)]:
                if above[-1:] != [title]:
                    above.append(title)
    used = set[int]().union(*[line.texts for line in top.lines[rows.start :]])
    return Header(titles, sorted(used))


def _fitting_best(top: Top, usual: range, names: Sequence[str], height: int | None) -> range:
    """The rows that hold most of the names. A lone cell that equals a name is no header."""
    best, most = usual, _count(header_of(top, usual), names)
    filled = len(top.lines[usual.start].texts)
    choices = []
    if not top.is_heading(usual.start):
        choices = [rows_from(top, at, height) for at in range(len(top.lines))]
    if usual.start and not height and top.lines[usual.start - 1].groups:
        choices.append(range(usual.start - 1, usual.stop))  # A title may be a group's name.
    for rows in choices:
        count = _count(header_of(top, rows), names)
        is_fuller = len(top.lines[rows.start].texts) > filled
        is_below_title = rows.start == usual.start + 1 and may_be_title(top, usual.start)
        is_likely = count > 1 or rows.start < usual.start or is_fuller or is_below_title
        if count > most and is_likely:
            best, most = rows, count
    return best


def _count(header: Header, names: Sequence[str]) -> int:
    return sum(bool(header.candidates(name)) for name in names)
