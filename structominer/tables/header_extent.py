"""How many rows a header has, once it is known where a table starts."""

from __future__ import annotations

import re

from structominer.tables.top_rows import YEAR, Top

_PERIOD = rf"{YEAR.pattern}(?:[-/]\d\d){{0,2}}|\d\d?[./]\d\d?[./]{YEAR.pattern}"


def rows_from(top: Top, start: int, height: int | None) -> range:
    if height:
        for at in range(start, min(start + height, len(top.lines)) - 1):
            _restore_merges(top, at)
        return range(start, min(start + height, len(top.lines)))
    last = start
    while has_subheader(top, last):
        last += 1
    return range(start, last + 1)


def is_data(top: Top, at: int) -> bool:
    """Whether the row is so like those after it that the table has no header."""
    line = top.lines[at]
    if top.is_heading(at) or line.groups or at + 1 == len(top.lines):
        return False
    if all(one.is_property for one in top.lines[at : at + 2]):
        return True
    columns = top.figures_below(at) & line.texts.keys()
    if not columns or not columns <= line.figures or line.first > top.lines[at + 1].first:
        return False
    following = top.lines[at + 1].texts
    # Years or dates may name the columns of other figures.
    return not all(
        re.fullmatch(_PERIOD, line.texts[column])
        and not re.fullmatch(_PERIOD, following.get(column, ""))
        for column in columns
    )


def may_name_groups(top: Top, at: int) -> bool:
    """Whether a file's row has gaps, and the next fills them with text that heads figures."""
    if at + 2 >= len(top.lines) or top.lines[at].row.elements is not None:
        return False
    line, below = top.lines[at : at + 2]
    has_gaps = line.texts.keys() < below.texts.keys() and line.first == below.first
    is_all_names = not below.figures and not below.lacks_a_value
    return has_gaps and is_all_names and bool(top.lines[at + 2].figures & below.texts.keys())


def has_subheader(top: Top, at: int) -> bool:
    """Whether the header goes on in the next row."""
    if at + 1 == len(top.lines):
        return False
    line, below = top.lines[at : at + 2]
    if top.is_heading(at + 1):
        is_section = list(below.texts) == [top.left_edge] and top.fullest > 1
        return (top.is_heading(at) or bool(line.groups)) and not is_section
    if below.figures and not all(YEAR.fullmatch(below.texts[at]) for at in below.figures):
        return False
    if len(line.texts) > 1 and top.figures_below(at + 1):
        _restore_merges(top, at)
    # Names under each group, and nothing under the names that need no more.
    alone = line.texts.keys() - line.groups
    if not line.groups or alone & below.texts.keys():
        return False
    is_split = all({column, column + 1} <= below.texts.keys() for column in line.groups)
    return is_split and (bool(alone) or not top.is_heading(at))


def _restore_merges(top: Top, at: int) -> None:
    """CSV loses merged cells, and leaves `Rebounds,,` above `Off,Def,Total`."""
    line, below = top.lines[at : at + 2]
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
