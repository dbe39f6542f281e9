"""How a CSV file separates and quotes its cells.

The delimiter is the one that splits the rows most evenly. Sniffers that favour many columns split
tags (`a|b|c`) and decimal commas instead, and let a title decide.
"""

from __future__ import annotations

import itertools
import re
from collections import Counter
from typing import Any

from structominer.errors import PageError
from structominer.tables.grid import Row
from structominer.tables.top_rows import TopRows

_DELIMITERS = ",;\t|"
_LINES_COMPARED = 30
_NONE = "\x1f"  # A file of one column has no delimiter, but `csv` wants one.
_ONE_COLUMN_OF_NUMBERS = re.compile(r"[^,;\t|\r\n]++(?:[\r\n]++-?[0-9.]++(?:,[0-9]++)?)*+\s*")
_TITLE = re.compile(r'\A(?:[^"\r\n]++\r?\n){1,3}+[\r\n]++(?=[^\r\n]++\r?\n[^\r\n])')
_QUOTED = re.compile(r'"(?<![^,;\t| \r\n]")(?:[^"]++|"")*+(?:"|\Z)')
_SINGLE_QUOTED = r"'(?<![^,;\t|\r\n]')[^'\r\n]*+'(?![^,;\t|\r\n])"
_WHOLE_QUOTED_CELL = r'"(?<![^,;\t| \r\n]")(?:[^"]++|"")*+"(?![^,;\t|\r\n])'
_COMMA_IN_A_VALUE = r",(?: |(?<=\d,)\d)"


def detect_dialect(sample: str) -> dict[str, Any]:
    """The options for `csv.reader` that fit the first lines of a file."""
    sample = _TITLE.sub("", sample)
    options: dict[str, Any] = {}
    if '\\"' in sample and _escapes_quotes(sample):
        options["escapechar"], sample = "\\", sample.replace('\\"', "")
    elif "'" in sample and _is_single_quoted(sample):
        options["quotechar"], sample = "'", sample.replace("'", '"')
    bare = _QUOTED.sub("x", sample) if '"' in sample else sample
    delimiter = _delimiter(bare)
    return {**options, "delimiter": delimiter, "skipinitialspace": _is_padded(bare, delimiter)}


def has_one_column(dialect: dict[str, Any]) -> bool:
    return bool(dialect["delimiter"] == _NONE)


def past_the_notes(lines: list[str]) -> list[str]:
    """The last lines, if a delimiter splits each of them alike and the first names columns."""
    filled = [line for line in lines if not line.isspace()]
    for delimiter in _DELIMITERS:
        counts = [_QUOTED.sub("x", line).count(delimiter) for line in filled]
        size = len(list(itertools.takewhile(bool, reversed(counts))))
        if size > 1 and counts[-size] == counts[-1]:
            table = filled[-size:]
            if not _is_padded(table[0], delimiter) and _starts_with_header(table, delimiter):
                return table
    return []


def _starts_with_header(lines: list[str], delimiter: str) -> bool:
    top = _top_rows(lines, delimiter)
    return top is not None and top.looks_like_header(0)


def _top_rows(lines: list[str], delimiter: str) -> TopRows | None:
    filled = [line for line in lines[:_LINES_COMPARED] if line.replace(delimiter, "").strip()]
    rows = [Row(at, line.split(delimiter)) for at, line in enumerate(filled)]
    return TopRows(rows) if rows else None


def _escapes_quotes(sample: str) -> bool:
    """Whether a backslash guards quotes, and does not just end a path or stand in quoted JSON."""
    return _stray_quotes(sample.replace('\\"', "x")) < _stray_quotes(sample)


def _stray_quotes(sample: str) -> int:
    return re.sub(_WHOLE_QUOTED_CELL, "", sample).count('"')


def _is_single_quoted(sample: str) -> bool:
    """Whether apostrophes enclose cells as a program would: all text, or to keep rows even."""
    bare = re.sub(_SINGLE_QUOTED, "", sample)
    if '"' in sample or "'" in bare:
        return False
    return not any(map(str.isalpha, bare)) or any(
        _evenness(bare.splitlines(), one)[1] > _evenness(sample.splitlines(), one)[1]
        for one in _DELIMITERS
    )


def _is_padded(sample: str, delimiter: str) -> bool:
    return 0 < sample.count(delimiter) == sample.count(delimiter + " ")


def _delimiter(sample: str) -> str:
    """The delimiter that fits best. Raises `PageError` if two fit equally well."""
    lines = list(filter(None, sample.splitlines()))
    present = [one for one in _DELIMITERS if one in sample]
    if not present or (present == [","] and _ONE_COLUMN_OF_NUMBERS.fullmatch(sample)):
        return _NONE
    if len(present) == 1 and present[0] in lines[0]:
        return present[0]
    scores = {one: _evenness(lines, one) for one in present}
    best = [
        delimiter
        for delimiter, score in scores.items()
        if (max(score) > 1 or len(lines) <= 2 or delimiter in lines[0])
        and not any(_beats(other, score) for other in scores.values())
    ]
    if len(best) == 1 and _may_be_one_column(sample, lines, best[0]):
        if 2 * sum(best[0] in line for line in lines) < len(lines):
            return _NONE
        raise PageError(
            f"cannot tell whether {best[0]!r} separates columns; pass it as delimiter= "
            "(--delimiter) if it does, or '\\t' if the file is one column"
        )
    if len(best) > 1:
        best = ["\t"] if "\t" in best else [one for one in best if not _is_in_values(sample, one)]
        if len(best) != 1:
            choices = " or ".join(map(repr, best or present))
            raise PageError(
                f"cannot tell whether {choices} separates columns; pass delimiter= (--delimiter)"
            )
    return best[0] if best else _NONE


def _may_be_one_column(sample: str, lines: list[str], delimiter: str) -> bool:
    """Whether the first line may be the header, and the others values such as `Lee, Ann`, `a|b`."""
    if delimiter in lines[0] or delimiter == "\t":
        return False
    widths = len(list(itertools.groupby(line.count(delimiter) for line in lines)))
    if (_is_padded(sample, delimiter) and delimiter == ",") or widths > max(len(lines) / 2, 6):
        return True
    if delimiter == ",":  # A program would have quoted the values.
        return False
    first = next(at for at, line in enumerate(lines) if delimiter in line)
    above = _top_rows(lines[:first], delimiter)
    if above is None or above.lines[0].is_worded_as_title:
        return False
    is_name = first == 1 and (above.lines[0].has_column_words or lines[0].islower())
    return is_name or not _starts_with_header(lines[first:], delimiter)


def _is_in_values(sample: str, delimiter: str) -> bool:
    """Whether, below the header, the mark is always punctuation in a sentence or a number."""
    if delimiter != ",":
        return _is_padded(sample, delimiter) and not _is_padded(sample, ",")
    data = sample.partition("\n")[2].strip() or sample
    return "," not in re.sub(_COMMA_IN_A_VALUE, "", data)


def _beats(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one != other and one[0] >= other[0] and one[1] >= other[1]


def _evenness(lines: list[str], delimiter: str) -> tuple[int, int]:
    """The longest run of rows that the delimiter splits, and the most rows of one width."""
    counts = [line.count(delimiter) for line in lines]
    runs = [len(list(run)) for splits, run in itertools.groupby(counts, bool) if splits]
    return max(runs, default=0), max(Counter(filter(None, counts)).values(), default=0)
