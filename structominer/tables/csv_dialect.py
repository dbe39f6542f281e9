"""How a CSV file separates and quotes its cells."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from typing import Any

from structominer.errors import PageError

_DELIMITERS = ",;\t|"
_NONE = "\x1f"  # A file of one column has no delimiter, but `csv` wants one.
_ONE_COLUMN_OF_NUMBERS = re.compile(r"[^,;\t|\r\n]++(?:[\r\n]++-?[0-9.]++(?:,[0-9]++)?)*+\s*")
_TITLE = re.compile(r'\A(?:[^"\r\n]++\r?\n){1,3}+[\r\n]++(?=[^\r\n]++\r?\n[^\r\n])')
_QUOTED = re.compile(r'"(?<![^,;\t| \r\n]")(?:[^"]++|"")*+(?:"|\Z)')
_SINGLE_QUOTED = re.compile(r"'[^'\r\n]*+'(?![^,;\t|\r\n])")
_OTHER_QUOTING = re.compile(r"""\\"|'(?<![^,;\t|\r\n]')""")


def detect_dialect(sample: str) -> dict[str, Any]:
    """The options for `csv.reader` that fit the first lines of a file."""
    sample = _TITLE.sub("", sample)
    bare = _QUOTED.sub("x", sample)
    candidates = _candidates(bare) or [_NONE]
    options: dict[str, Any] = {"delimiter": candidates[0]}
    if len(candidates) > 1 or _OTHER_QUOTING.search(sample):
        options = _ask_clevercsv(sample, candidates)
    return {**options, "skipinitialspace": _is_padded(bare, options["delimiter"])}


def has_one_column(dialect: dict[str, Any]) -> bool:
    return bool(dialect["delimiter"] == _NONE)


def past_the_notes(lines: list[str]) -> list[str]:
    """The last lines, if a delimiter splits each of them alike and the first names columns."""
    filled = [line for line in lines if not line.isspace()]
    for delimiter in _DELIMITERS:
        counts = [_QUOTED.sub("x", line).count(delimiter) for line in filled]
        size = len(list(itertools.takewhile(bool, reversed(counts))))
        if size > 1 and counts[-size] == counts[-1]:
            first = filled[-size]
            if not _is_padded(first, delimiter) and any(map(str.isalpha, first)):
                return filled[-size:]
    return []


def _ask_clevercsv(sample: str, candidates: list[str]) -> dict[str, Any]:
    from clevercsv import Detector

    found = Detector().detect(sample.replace("\0", ""), delimiters=candidates)
    if found is None:
        raise PageError("cannot tell which character separates the columns; name the delimiter")
    return {
        "delimiter": found.delimiter or candidates[0],
        # A sample without quotes says nothing about the rows after it.
        "quotechar": "'" if found.quotechar == "'" and _is_single_quoted(sample) else '"',
        "escapechar": "\\" if found.escapechar == "\\" and '\\"' in sample else None,
    }


def _is_single_quoted(sample: str) -> bool:
    return '"' not in sample and "'" not in _SINGLE_QUOTED.sub("", sample)


def _is_padded(sample: str, delimiter: str) -> bool:
    return 0 < sample.count(delimiter) == sample.count(delimiter + " ")


def _candidates(sample: str) -> list[str]:
    """The delimiters that split the rows most evenly.

    CleverCSV favours many columns, so that left alone it splits tags (`a|b|c`) and decimal commas.
    """
    if _ONE_COLUMN_OF_NUMBERS.fullmatch(sample):
        return []
    lines = list(filter(None, sample.splitlines()))
    scores = {one: _evenness(lines, one) for one in _DELIMITERS if one in sample}
    best = [
        delimiter
        for delimiter, score in scores.items()
        if (max(score) > 1 or len(lines) <= 2 or delimiter in lines[0])
        and not any(_beats(other, score) for other in scores.values())
    ]
    # Other things being equal, a comma with a space after it belongs to a sentence.
    return [delimiter for delimiter in best if not _is_padded(sample, delimiter)] or best


def _beats(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one != other and one[0] >= other[0] and one[1] >= other[1]


def _evenness(lines: list[str], delimiter: str) -> tuple[int, int]:
    """The longest run of rows that the delimiter splits, and the most rows of one width."""
    counts = [line.count(delimiter) for line in lines]
    runs = [len(list(run)) for splits, run in itertools.groupby(counts, bool) if splits]
    return max(runs, default=0), max(Counter(filter(None, counts)).values(), default=0)
