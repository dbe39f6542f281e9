"""Finds which of a table's first rows are its header.

`_candidates` scores each way to read the top of the table, and `find_header` takes the best one.
A tie is an error that names the option which settles it.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from structominer.errors import PageError
from structominer.tables.grid import Row
from structominer.tables.header import Header
from structominer.tables.top_rows import YEAR, TopRows
from structominer.values.text import collapse

_NO, _UNSURE, _YES = -1, 0, 1

_PERIOD = rf"{YEAR.pattern}(?:[-/]\d\d){{0,2}}|\d\d?[./]\d\d?[./]{YEAR.pattern}"
_REMARK = (
    r"(?i)# (?!of )|(?:source|export|generat|creat|updat|download|print|date|author)[^:]{0,9}: "
)
_PLAIN_NAME = r"[^\W\d]+(?:[- ][^\W\d]+)?(?: \(.*\))?"


class HeaderCandidate(NamedTuple):
    """The header's rows, which are none if data starts at `rows.start`. Rows above are titles."""

    rows: range
    score: int


def find_header(
    first: Sequence[Row], names: Sequence[str], height: int | None, may_have_titles: bool
) -> tuple[Header, range]:
    """The header among the first rows that are not blank, and the rows that it is made of.

    `names` are the columns that will be asked for, and `height` the number of header rows.
    """
    if height is None and (header := _obvious_header(first, names)):
        return header, range(1)
    top = TopRows(first)
    if height == 0:
        return header_of(top, range(0)), range(0)
    if names:
        return _holding_most(top, names, height, may_have_titles)
    candidates = _candidates(top, height, may_have_titles)
    best, *others = sorted(candidates, key=lambda candidate: -candidate.score)
    if others and others[0].score == best.score and not height:
        raise _close_call(top, best.rows, others[0].rows)
    return header_of(top, best.rows), best.rows


def header_of(top: TopRows, rows: range) -> Header:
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


def _obvious_header(first: Sequence[Row], names: Sequence[str]) -> Header | None:
    """The first row, if it names every column and the markup or all the `names` say so."""
    row, *below = first
    if not (row.is_heading or len(names) > 1) or row.spans or not below or below[0].is_heading:
        return None
    titles = [[collapse(str(value))] for value in row.values]
    if [""] in titles or max([len(other.values) for other in below]) > len(titles):
        return None
    header = Header(titles, range(len(titles)))
    return header if row.is_heading or all(map(header.candidates, names)) else None


def _candidates(
    top: TopRows, height: int | None, may_have_titles: bool
) -> Iterator[HeaderCandidate]:
    """Each way to split the top rows into titles, header and data, scored by their votes."""
    for start, score in _starts(top, may_have_titles):
        rows = _header_rows(top, start, height)
        is_data = _NO if height else _data_vote(top, start)
        if is_data != _YES:
            yield HeaderCandidate(rows, score)
        if is_data != _NO:
            yield HeaderCandidate(range(start, start), score)
        if is_data == _NO and len(rows) == 1 and not height and _may_name_groups(top, start):
            yield HeaderCandidate(range(start, start + 2), score)


def _starts(top: TopRows, may_have_titles: bool) -> Iterator[tuple[int, int]]:
    """The rows at which the table may start, each with the votes for the titles above it."""
    score = 0
    for at in range(len(top.lines)):
        vote = _title_vote(top, at) if may_have_titles and at + 1 < len(top.lines) else _NO
        if vote != _YES:
            yield at, score
        if vote == _NO:
            return
        # Votes stop counting after an unsure row, since that row may be data.
        score += vote if score == at else 0


def _close_call(top: TopRows, one: range, other: range) -> PageError:
    number = top.lines[one.start].row.index + 1
    if one.start != other.start:
        role = "the header" if one else "data"
        return PageError(
            f"cannot tell whether row {number} is a title or {role}; pass title_rows= "
            f"(--title-rows) as {number} for a title, or as {number - 1} for {role}"
        )
    if not other:
        return PageError(
            f"cannot tell whether row {number} is the header or data; pass header_rows= "
            "(--header-rows) as 1 for the header, or as 0 for data"
        )
    return PageError(
        f"cannot tell whether row {top.lines[other[-1]].row.index + 1} is data or "
        "part of the header; pass header_rows= (--header-rows) as 1 or 2"
    )


def _holding_most(
    top: TopRows, names: Sequence[str], height: int | None, may_have_titles: bool
) -> tuple[Header, range]:
    """The rows that hold most of the names, which outweigh all other evidence."""
    best, most = (Header([], []), range(0)), -1
    for rows in _places_for_names(top, height, may_have_titles):
        header = header_of(top, rows.rows)
        count = sum(bool(header.candidates(name)) for name in names)
        if count > max(most, 1) or (count > most and rows.score > _NO):
            best, most = (header, rows.rows), count
        if most == len(names):
            break
    return best


def _places_for_names(
    top: TopRows, height: int | None, may_have_titles: bool
) -> Iterator[HeaderCandidate]:
    """Candidate headers, likely ones first. One scored `_NO` must hold two of the names."""
    usual = None
    for start, score in _starts(top, may_have_titles):
        rows = _header_rows(top, start, height)
        usual = usual or rows
        yield HeaderCandidate(rows, score)
    if usual is None or not may_have_titles:
        return
    if not top.is_heading(usual.start):
        filled = len(top.lines[usual.start].texts)
        for at, line in enumerate(top.lines):
            is_likely = at < usual.start or len(line.texts) > filled
            yield HeaderCandidate(_header_rows(top, at, height), _UNSURE if is_likely else _NO)
    if usual.start and not height and top.lines[usual.start - 1].groups:
        # What looks like a title may name a group of columns.
        yield HeaderCandidate(range(usual.start - 1, usual.stop), _UNSURE)


# Is a row a title?


def _title_vote(top: TopRows, at: int) -> int:
    size = len(top.lines[at].texts)
    if top.most_texts == 1:
        return _NO if top.is_html else _one_column_vote(top, at)
    if size == 1:
        return _lone_text_vote(top, at)
    if top.is_heading(at):
        return _NO
    vote = max(_note_vote(top, at), _same_width_vote(top, at))
    return _NO if vote == _NO or _has_subheader(top, at) else vote


def _lone_text_vote(top: TopRows, at: int) -> int:
    """Whether a row with one text, in a wider table, is a title."""
    line, wider = top.lines[at], top.next_wider(at)
    wide_rows = sum(len(other.texts) > 1 for other in top.lines)
    if wider is None:
        return _NO
    if wide_rows == 1 and len(top.lines) > 2 and not top.is_heading(at + 1):
        is_cut_title = not top.is_html and not line.has_column_words and wider == at + 1
        return _UNSURE if is_cut_title and top.looks_like_header(wider) else _NO
    if line.groups:
        has_cell_beside = top.is_heading(at) and line.widths[line.first] < len(line.row.values)
        may_be_group = line.first > top.left_edge or has_cell_beside
        return _NO if may_be_group and _has_subheader(top, at) else _YES
    is_padded = len(line.row.values) >= top.width
    if top.is_heading(at) and is_padded:
        return _YES if top.is_heading(at + 1) else _NO
    has_blank_corner = top.most_texts == 2 and line.first == top.width - 1
    if has_blank_corner:
        return _NO
    is_set_apart = any(map(top.has_gap_below, range(at, wider)))
    if top.looks_like_header(wider) or is_set_apart or line.is_worded_as_title:
        return _YES
    if _data_vote(top, wider) == _YES:  # This may be data too, with its other cells empty.
        if top.is_html and is_padded:
            return _NO
        return _UNSURE if is_padded or line.has_column_words else _YES
    may_head_first_column = line.has_column_words or (is_padded and top.most_texts == 2)
    return _UNSURE if may_head_first_column or line.figures else _YES


def _note_vote(top: TopRows, at: int) -> int:
    """Whether a row above a wider row of names is a note, such as `Exported: | May`."""
    line, below = top.lines[at], top.next_wider(at)
    if below is None or top.lines[below].last <= line.last:
        return _NO
    wider, length = top.lines[below], len(line.row.values)
    following = top.below(below)
    as_wide = sum(other.last > line.last or len(other.row.values) > length for other in following)
    is_stray = 2 * as_wide <= len(following) and not top.is_heading(below)
    if is_stray or not wider.has_only_years:
        return _NO
    is_labelled = line.texts[line.first].endswith(":")
    if wider.figures:
        return _YES if is_labelled else _NO
    is_set_apart = any(map(top.has_gap_below, range(at, below)))
    is_sentence = line.is_prose and not wider.is_prose
    if is_labelled or is_set_apart or is_sentence or top.is_heading(below):
        return _YES
    if top.looks_like_header(below):
        return _UNSURE if line.has_column_words and not wider.has_column_words else _YES
    if line.is_worded_as_title:
        return _YES
    is_shorter = length < len(wider.row.values) or 2 * len(line.texts) <= len(wider.texts)
    return _UNSURE if is_shorter and not line.has_column_words else _NO


def _same_width_vote(top: TopRows, at: int) -> int:
    """Whether a row about as wide as the next is a title. `_YES` takes two signs of one."""
    if not top.could_be_header(at + 1):
        return _NO
    if _signs_of_title(top, at) > 1:
        return _YES
    line, below = top.lines[at : at + 2]
    if top.is_html or line.has_column_words:
        return _NO
    if len(line.texts) != len(below.texts):  # A comma may have split a title above one column.
        is_one_column = all(len(other.row.values) == 1 for other in top.lines[at + 1 :])
        has_sign = line.is_phrase and is_one_column
    else:
        has_sign = top.is_above_column_words(at) or (
            top.most_texts <= 2
            and (
                line.is_worded_as_title
                or (line.is_phrase and line.is_prose and not below.is_prose)
                or top.stands_out(at + 1, by_case=line.is_phrase)
            )
        )
    return _UNSURE if has_sign else _NO


def _signs_of_title(top: TopRows, at: int) -> int:
    line, below = top.lines[at : at + 2]
    has_column_words, is_set_apart = top.is_above_column_words(at), top.is_set_apart(at)
    is_title_like = (line.is_prose and not below.is_prose) or (
        (has_column_words or is_set_apart) and line.is_worded_as_title
    )
    heads_data = top.heads_figures(at + 1) or (
        has_column_words and top.stands_out(at + 1, by_case=False)
    )
    return has_column_words + is_title_like + heads_data + is_set_apart


def _one_column_vote(top: TopRows, at: int) -> int:
    """Whether a row in a file of one column is a title, by its words and by blank rows."""
    line, vote = top.lines[at], _same_width_vote(top, at)
    if vote == _YES or _is_remark(top, at) or _is_first_of_titles(top, at):
        return _YES
    if vote == _UNSURE or line.has_column_words or not top.could_be_header(at + 1):
        return vote
    text, below = line.texts[line.first], top.lines[at + 1]
    follows_title = at > 0 and (top.has_gap_below(at - 1) or _is_remark(top, at - 1))
    is_spelt_as_name = text[0].islower() or text[-1] == "?" or "_" in text
    may_be_name = re.fullmatch(_PLAIN_NAME, below.texts[below.first])
    may_be_title = may_be_name and not (follows_title or is_spelt_as_name or line.figures)
    return _UNSURE if may_be_title or top.is_set_apart(at) or top.heads_figures(at + 1) else _NO


def _is_remark(top: TopRows, at: int) -> bool:
    """Whether a column starts with `# a comment` or `Source: x`, and goes on without."""
    remarks = [re.match(_REMARK, line.texts[line.first]) for line in top.lines]
    count = len(list(takewhile(bool, remarks)))
    return at < count < len(remarks) - 1 and not any(remarks[count : count + 3])


def _is_first_of_titles(top: TopRows, at: int) -> bool:
    """Whether a column goes on with a further title, which a blank row sets apart."""
    return not top.lines[at].figures and any(
        top.is_set_apart(later) and _same_width_vote(top, later) == _YES
        for later in range(at + 1, min(at + 3, len(top.lines) - 2))
    )


# Is a row data?


def _data_vote(top: TopRows, at: int) -> int:
    """Whether the row is so like those after it that the table has no header."""
    line = top.lines[at]
    if top.is_heading(at) or (line.groups and at + 1 < len(top.lines)):
        return _NO
    if at + 1 == len(top.lines):
        is_data = not line.row.is_heading if top.is_html else not line.has_only_years
        return _YES if is_data else _NO
    following = top.lines[at + 1]
    lacks_its_values = line.row.is_heading and line.has_row_header
    if lacks_its_values and any(other.has_row_header for other in top.below(at)):
        return _YES
    if line.is_property and following.is_property:
        return _YES
    if line.first > following.first:
        return _NO
    figure_columns = top.figures_below(at)
    filled = figure_columns & line.texts.keys()
    if filled and not filled - line.figures - line.placeholders:
        if filled.isdisjoint(line.figures):
            return _NO if line.has_column_words else _UNSURE
        # Years or dates may name the columns of other figures.
        are_periods = all(
            re.fullmatch(_PERIOD, line.texts[column])
            and not re.fullmatch(_PERIOD, _first_text_below(top, at, column))
            for column in filled & line.figures
        )
        return _NO if are_periods else _YES
    if line.has_column_words or line.row.is_heading:
        return _NO
    if top.is_html and top.most_texts == 2 and line.markup == following.markup:
        return _label_and_value_vote(top, at)
    if filled:
        return _NO
    lacks_figures = bool(figure_columns) and min(figure_columns) > line.first
    is_alike = (lacks_figures and len(line.row.values) >= top.width) or top.recurs(at)
    return _UNSURE if is_alike and not _has_subheader(top, at) else _NO


def _label_and_value_vote(top: TopRows, at: int) -> int:
    """For two columns whose first row is styled as the next, as in a product's data sheet."""
    line = top.lines[at]
    for column in line.texts.keys() - line.figures:
        texts = [
            other.texts[column]
            for other in top.below(at)
            if column in other.texts.keys() - other.placeholders
        ]
        if texts and all(map(_starts_as_number, texts)):
            return _YES if _starts_as_number(line.texts[column]) else _NO
    has_digit = any(map(str.isdigit, line.texts[line.last]))
    is_styled_by_column = len(set(line.markup)) > 1
    has_link = any("a" in style for style in line.markup)
    return _YES if has_digit or is_styled_by_column or has_link else _UNSURE


def _starts_as_number(text: str) -> bool:
    return text.lstrip("-−+(.$€£¥ ")[:1].isdigit()


def _first_text_below(top: TopRows, at: int, column: int) -> str:
    return next((line.texts[column] for line in top.below(at) if column in line.texts), "")


# How many rows has the header?


def _header_rows(top: TopRows, start: int, height: int | None) -> range:
    if height:
        stop = min(start + height, len(top.lines))
        for at in range(start, stop - 1):
            _restore_merges(top, at)
        return range(start, stop)
    last = start
    while _has_subheader(top, last):
        last += 1
    return range(start, last + 1)


def _has_subheader(top: TopRows, at: int) -> bool:
    """Whether the header goes on in the next row."""
    if at + 1 == len(top.lines):
        return False
    line, below = top.lines[at : at + 2]
    if top.is_heading(at + 1):
        is_section = list(below.texts) == [top.left_edge] and top.most_texts > 1
        return (top.is_heading(at) or bool(line.groups)) and not is_section
    has_gaps = not line.texts.keys() >= below.texts.keys()
    if not has_gaps or not below.has_only_years or below.placeholders:
        return False
    if len(line.texts) > 1 and top.figures_below(at + 1):
        _restore_merges(top, at)
    # A subheader has texts under each spanning name, and none under the other names.
    alone = line.texts.keys() - line.groups
    if not line.groups or alone & below.texts.keys():
        return False
    is_split = all({column, column + 1} <= below.texts.keys() for column in line.groups)
    return is_split and (bool(alone) or not top.is_heading(at))


def _may_name_groups(top: TopRows, at: int) -> bool:
    """Whether a file's row has gaps, and the next fills them with text that heads figures."""
    if at + 2 >= len(top.lines) or top.is_html:
        return False
    line, below = top.lines[at : at + 2]
    has_gaps = line.texts.keys() < below.texts.keys() and line.first == below.first
    is_all_names = has_gaps and not below.figures and not below.placeholders
    return is_all_names and bool(top.lines[at + 2].figures & below.texts.keys())


def _restore_merges(top: TopRows, at: int) -> None:
    """CSV loses merged cells, and leaves `Rebounds,,` above `Off,Def,Total`."""
    line, below = top.lines[at : at + 2]
    if line.widths or top.is_html:
        return
    widths = {}
    for column in line.texts.keys() & below.texts.keys():
        end = column + 1
        while end in below.texts and end not in line.texts:
            end += 1
        widths[column] = end - column
    if 1 not in widths.values():
        line.widths = widths
