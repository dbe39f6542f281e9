"""Writes CSV in which scraped text cannot run as a spreadsheet formula."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable
from typing import IO

from structominer.plain import jsonable, to_json

# Spreadsheets skip leading space, and East Asian ones take the full-width signs too.
_FORMULA = re.compile(r"[\t\r\n]|[\s\x00-\x1f\u200b\ufeff]*+[-=+@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[-+][$€£]?[.,]?[0-9][0-9.,' ]*+(?:[eE][-+]?[0-9]++)?[%€]?|-")
# A spreadsheet that splits on semicolons or tabs starts a cell there, whatever the quoting.
_FORMULA_INSIDE = re.compile(
    r"""(?<=[;\t\r\n])
        (?=[ "]*+[=＝] | "*+[@＠＋－]
          | "*+[-+](?![0-9.,%]*+(?:[;\s]|$)) | "*+[-+]\ [^;\t\r\n(|]*+[(|])""",
    re.VERBOSE,
)


class SafeCSVWriter:
    """Like `csv.writer`, for a text stream that was opened with `newline=""`."""

    def __init__(self, stream: IO[str]) -> None:
        self._writer = csv.writer(stream)

    def writerow(self, values: Iterable[object]) -> None:
        self._writer.writerow(map(_cell, values))

    def writerows(self, rows: Iterable[Iterable[object]]) -> None:
        for row in rows:
            self.writerow(row)


def _cell(value: object) -> object:
    if type(value) is not str:
        value = value if type(value) is list or type(value) is dict else jsonable(value)
        if isinstance(value, (list, dict)):
            value = to_json(value)
    return as_text(value) if isinstance(value, str) else value


def as_text(text: str) -> str:
    if not text[:1].isalnum() and _FORMULA.match(text) and not _SIGNED_NUMBER.fullmatch(text):
        text = "'" + text
    return _FORMULA_INSIDE.sub("'", text) if ";" in text or not text.isprintable() else text
