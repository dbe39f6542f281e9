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
_QUOTED = re.compile(r'"(?<![^,;\t| \r\n]")(?:[^"]++|"")*+"')
_SINGLE_QUOTED = re.compile(r"'[^'\r\n]*+'(?![^,;\t|\r\n])")
_OTHER_QUOTING = re.compile(r"""\\"|'(?<![^,;\t|\r\n]')""")


def detect_dialect(sample: str) -> dict[str, Any]:
    """The options for `csv.reader` that fit the first lines of a file."""
    if _ONE_COLUMN_OF_NUMBERS.fullmatch(sample):
        return {"delimiter": _NONE}
    sample = _TITLE.sub("", sample)
    bare = _QUOTED.sub("x", sample)
    candidates = _candidates(bare)
    if len(candidates) == 1 and not _OTHER_QUOTING.search(sample):
        options = {"delimiter": candidates[0]}
    else:
        options = _weigh(sample, candidates)
    delimiter = options["delimiter"]
    is_padded = 0 < bare.count(delimiter) == bare.count(delimiter + " ")
    return {**options, "skipinitialspace": is_padded}


def _weigh(sample: str, candidates: list[str]) -> dict[str, Any]:
    from clevercsv import Detector

    found = Detector().detect(sample.replace("\0", ""), delimiters=candidates or _DELIMITERS)
    if found is None:
        raise PageError("cannot tell which character separates the columns; name the delimiter")
    return {
        "delimiter": found.delimiter or (candidates[0] if candidates else _NONE),
        # A sample without quotes says nothing about the rows after it.
        "quotechar": "'" if found.quotechar == "'" and _is_single_quoted(sample) else '"',
        "escapechar": "\\" if found.escapechar == "\\" and '\\"' in sample else None,
    }


def _is_single_quoted(sample: str) -> bool:
    return '"' not in sample and "'" not in _SINGLE_QUOTED.sub("", sample)


def _candidates(sample: str) -> list[str]:
    """The delimiters that no other beats on both counts of `_regularity`.

    CleverCSV favours many columns, so that left alone it splits `a|b|c` in a column of tags.
    """
    scores = {one: _regularity(sample, one) for one in _DELIMITERS if one in sample}
    return [
        delimiter
        for delimiter, score in scores.items()
        if score[0] > 1 and not any(_beats(other, score) for other in scores.values())
    ]


def _beats(one: tuple[int, int], other: tuple[int, int]) -> bool:
    return one != other and one[0] >= other[0] and one[1] >= other[1]


def _regularity(sample: str, delimiter: str) -> tuple[int, int]:
    """The longest run of rows that the delimiter splits, and the most rows of one width."""
    widths = [line.count(delimiter) + 1 for line in sample.splitlines() if line]
    runs = [len(list(run)) for splits, run in itertools.groupby(widths, lambda n: n > 1) if splits]
    return max(runs, default=0), max(Counter(n for n in widths if n > 1).values(), default=0)
