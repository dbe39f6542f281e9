"""Tells the titles and notes above a table from its header."""

from __future__ import annotations

import re
from itertools import takewhile

from structominer.tables.header_extent import has_subheader
from structominer.tables.top_rows import YEAR, Line, Top

_COLUMN_WORDS = frozenset(
    """address age amount author category city code company count country customer date day
    description e-mail email id item key label link month name number phone price product qty
    quantity region score sku status street time title total town type url user username value year
    """.split()  # noqa: SIM905
)
# `Order date` names a column, but `Cape Town` and `Labor Day` do not.
_BEFORE_LAST_WORD = r"(?s)\A.*[\s_](?!(?:city|day|street|town)$)"
_REMARK = (
    r"(?i)# (?!of )|(?:source|export|generat|creat|updat|download|print|date|author)[^:]{0,9}: "
)
_ENDS_AS_TITLE = (
    rf"(?i)(?:\breport|\s(?:list|export|summary|overview|{YEAR.pattern}))[\W\d]{{0,20}}$"
)


def is_preamble(top: Top, at: int) -> bool:
    """Whether a row is surely no part of the table."""
    if top.fullest == 1:
        return _signs_of_title(top, at) > 1 or _is_first_of_titles(top, at) or _is_remark(top, at)
    if len(top.lines[at].texts) == 1:
        wide_rows = sum(len(line.texts) > 1 for line in top.lines)
        is_table_wide = wide_rows > 1 or top.is_heading(at + 1) or len(top.lines) == 2
        return is_table_wide and _is_title(top, at)
    if top.is_heading(at) or has_subheader(top, at):
        return False
    return _is_note(top, at) or _signs_of_title(top, at) > 1


def may_be_title(top: Top, at: int) -> bool:
    """Whether a file's row could as well be a title, with the header below it."""
    if not _is_above_names(top, at) or top.lines[at].row.elements is not None:
        return False
    line, below = top.lines[at : at + 2]
    is_phrase = any(" " in text for text in line.texts.values())
    if _names_columns(line):
        return False
    if len(line.texts) != len(below.texts):  # A comma may have split a title above one column.
        return is_phrase and all(len(other.row.values) == 1 for other in top.lines[at + 1 :])
    if _is_above_column_words(top, at):
        return True
    if top.fullest == 1 and (_is_set_apart(top, at) or _heads_figures(top, at + 1)):
        return True
    return top.fullest <= 2 and (
        _is_worded_as_title(line)
        or (is_phrase and _is_sentence(top, at))
        or _stands_out(top, at + 1, by_case=is_phrase)
    )


def _signs_of_title(top: Top, at: int) -> int:
    """For a row as wide as the next. It takes two signs to drop it."""
    is_html_column = top.fullest == 1 and top.lines[at].row.elements is not None
    if is_html_column or not _is_above_names(top, at):
        return 0
    has_column_words, is_set_apart = _is_above_column_words(top, at), _is_set_apart(top, at)
    is_title_like = _is_sentence(top, at) or (
        (has_column_words or is_set_apart) and _is_worded_as_title(top.lines[at])
    )
    heads_data = _heads_figures(top, at + 1) or (
        has_column_words and _stands_out(top, at + 1, by_case=False)
    )
    return has_column_words + is_title_like + heads_data + is_set_apart


def _is_worded_as_title(line: Line) -> bool:
    first, *rest = line.texts.values()
    if rest and rest[0].startswith(("by ", "per ", "as of ")):
        return True
    if rest and (" " not in first or re.search(_ENDS_AS_TITLE, rest[0])):
        return False  # As in `Winner 2023,Winner 2024`.
    return re.search(_ENDS_AS_TITLE, first) is not None


def _is_remark(top: Top, at: int) -> bool:
    """Whether a file's one column starts with `# a comment` or `Source: x`, and goes on without."""
    remarks = [re.match(_REMARK, line.texts[line.first]) for line in top.lines]
    count = len(list(takewhile(bool, remarks)))
    is_file = top.lines[at].row.elements is None
    return is_file and at < count < len(remarks) - 1 and not any(remarks[count : count + 3])


def _is_first_of_titles(top: Top, at: int) -> bool:
    """Whether one column goes on with a further title, which a blank row sets apart."""
    return not top.lines[at].figures and any(
        _is_set_apart(top, later) and _signs_of_title(top, later) > 1
        for later in range(at + 1, min(at + 3, len(top.lines) - 2))
    )


def _is_above_names(top: Top, at: int) -> bool:
    """Whether the next row could be a header, with a row of data below it."""
    if at + 2 >= len(top.lines):
        return False
    names = top.lines[at + 1]
    recurs = any(names.texts.items() & line.texts.items() for line in top.below(at + 1))
    return not (names.figures or names.lacks_a_value or recurs)


def _is_set_apart(top: Top, at: int) -> bool:
    later = range(at + 1, len(top.lines) - 1 if top.fullest == 1 else at + 2)
    return top.has_gap_below(at) and not any(map(top.has_gap_below, later))


def _is_sentence(top: Top, at: int) -> bool:
    return top.lines[at].is_prose and not top.lines[at + 1].is_prose


def _heads_figures(top: Top, at: int) -> bool:
    data = next((line for line in top.below(at) if line.figures or not line.lacks_a_value), None)
    return data is not None and bool(data.figures) and data.figures <= top.lines[at].texts.keys()


def _is_above_column_words(top: Top, at: int) -> bool:
    """Whether the next row alone is made of the words that columns are commonly called."""
    line = top.lines[at]
    if line.last - line.first >= len(line.texts) or _names_columns(line):
        return False  # With gaps, it names groups of columns.
    data = (text.lower() for row in top.below(at + 1) for text in row.texts.values())
    return _names_columns(top.lines[at + 1]) and _COLUMN_WORDS.isdisjoint(data)


def _names_columns(line: Line) -> bool:
    last_words = [re.sub(_BEFORE_LAST_WORD, "", text.lower()) for text in line.texts.values()]
    is_short = all(text.count(" ") < 2 for text in line.texts.values())
    return is_short and 2 * sum(word in _COLUMN_WORDS for word in last_words) > len(last_words)


def _stands_out(top: Top, at: int, *, by_case: bool) -> bool:
    """Whether each text of a row is of another kind than all those below it."""

    def kind(text: str) -> tuple[bool, ...]:
        return (
            by_case and text[0].islower(),
            any(map(str.isdigit, text)),
            "@" in text,
            "://" in text,
        )

    data = top.below(at)
    return len(data) > 1 and all(
        kind(text) not in {kind(line.texts.get(column, text)) for line in data}
        for column, text in top.lines[at].texts.items()
    )


def _is_title(top: Top, at: int) -> bool:
    """Whether a row's only text is about the table, rather than about some of its columns."""
    line = top.lines[at]
    if line.groups:
        has_cell_beside = top.is_heading(at) and line.widths[line.first] < len(line.row.values)
        may_be_group = line.first > top.left_edge or has_cell_beside
        return not (may_be_group and has_subheader(top, at))
    if top.is_heading(at) and len(line.row.values) >= top.width:
        return top.is_heading(at + 1)
    has_blank_corner = top.fullest == 2 and line.first == top.width - 1
    return not has_blank_corner


def _is_note(top: Top, at: int) -> bool:
    """Whether a short row, such as `Exported: | May`, stands above a wider row of names."""
    line, size = top.lines[at], len(top.lines[at].texts)
    below = next((n for n in range(at, len(top.lines)) if len(top.lines[n].texts) > size), 0)
    wider = top.lines[below]
    if not below or wider.last <= line.last:
        return False
    if not top.is_heading(below) and not _stays_wider(top, below, line):
        return False
    if any(not YEAR.fullmatch(wider.texts[column]) for column in wider.figures):
        return False
    is_set_apart = wider.row.index - line.row.index > below - at
    is_labelled = line.texts[line.first].endswith(":")
    if wider.figures:
        return is_labelled
    is_shorter = len(line.row.values) < len(wider.row.values) or 2 * size <= len(wider.texts)
    is_stated = is_set_apart or is_labelled or top.is_heading(below)
    return is_stated or is_shorter or bool(line.figures or top.figures_below(below))


def _stays_wider(top: Top, at: int, than: Line) -> bool:
    """Whether most rows after this one are wider too, so that it is no stray."""
    following = top.below(at)
    length = len(than.row.values)
    wider = sum(line.last > than.last or len(line.row.values) > length for line in following)
    return 2 * wider > len(following)
