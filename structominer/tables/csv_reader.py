"""Reads CSV in any common dialect and encoding, in constant memory."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Iterator
from typing import IO, Any

from structominer.errors import PageError
from structominer.tables.csv_dialect import detect_dialect, has_one_column, past_the_notes
from structominer.tables.csv_encoding import detect_encoding
from structominer.tables.csv_rows import split_rows
from structominer.tables.files import TableInput, name_of, open_seekable
from structominer.tables.grid import Container, Row, Table
from structominer.tables.stream import EventStream

_SAMPLE_SIZE = 16 * 1024
_SAMPLE_LINES = 40
_MOST_NOTES = 1000
_MOST_BEFORE_FENCE = 4
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t\r\n]*', re.IGNORECASE)


def parse_csv(
    source: TableInput, name: str | None = None, *, encoding: str | None = None, **dialect: Any
) -> EventStream:
    """The events of a CSV file: a path, bytes or an open file.

    The encoding and the dialect are detected. `encoding` and the options of `csv.reader`, such as
    `delimiter`, take precedence.
    """
    name = name or name_of(source)
    return EventStream([Container(name, [Table(name, _rows(source, encoding, dialect))])])


def _rows(source: TableInput, encoding: str | None, dialect: dict[str, Any]) -> Iterator[Row]:
    try:
        if hasattr(source, "read") and isinstance(source.read(0), str):
            yield from _split(iter(source), dialect)  # type: ignore[arg-type]
            return
        with open_seekable(source) as file:
            text = _as_text(file, encoding or detect_encoding(file))
            try:
                yield from _split(text, dialect)
            finally:
                if not text.closed:
                    text.detach()  # The file may be the caller's.
    except UnicodeError as error:
        raise PageError(
            f"the file does not decode ({error}); pass encoding= (--encoding) or, if it mixes "
            "several, save all of it in one"
        ) from None


def _as_text(file: IO[bytes], encoding: str) -> io.TextIOWrapper:
    try:
        return io.TextIOWrapper(file, encoding, newline="")
    except LookupError:
        raise PageError(f"there is no encoding {encoding!r}") from None


def _split(lines: Iterator[str], given: dict[str, Any]) -> Iterator[Row]:
    head = _first_lines(lines)
    if head:
        head[0] = head[0].removeprefix("\ufeff")
        if separator := _SEPARATOR_LINE.fullmatch(head[0]):
            given = {"delimiter": separator[1], **given}
            del head[0]
    fence = _opening_fence(head)
    if fence is not None:
        # Blank lines take the place of all but the table, so that its rows keep their numbers.
        lines = _until_fence(itertools.chain(head[fence + 1 :], lines))
        head = ["\n"] * (fence + 1) + _first_lines(lines)
    if isinstance(given.get("dialect"), str):
        given = {**given, "dialect": csv.get_dialect(given["dialect"])}
    if not given.keys() & {"delimiter", "dialect"}:
        detected = detect_dialect("".join(head)[:_SAMPLE_SIZE])
        if has_one_column(detected):
            head += itertools.islice(lines, _MOST_NOTES)
            if table := past_the_notes(head):
                detected = detect_dialect("".join(table[:_SAMPLE_LINES])[:_SAMPLE_SIZE])
        given = {**detected, **given}
    if given.get("delimiter") == "|":
        _blank_markdown_rule(head)
    return split_rows(itertools.chain(filter(None, head), lines), given)


def _opening_fence(head: list[str]) -> int | None:
    """Which line opens a Markdown code block, as in a file pasted from a chat."""
    for at, line in enumerate(head[:_MOST_BEFORE_FENCE]):
        if line.startswith("```") and re.fullmatch(r"```+\w*\s*", line):
            return at
        if '"' in line:
            break
    return None


def _blank_markdown_rule(head: list[str]) -> None:
    """Take out the dashes below the header of a Markdown table."""
    for at, line in enumerate(head[1:], 1):
        if head[at - 1].count('"') % 2:
            break
        if "---" in line and "|" in line and not line.strip("|-: \r\n"):
            head[at] = "\n"
            break


def _until_fence(lines: Iterator[str]) -> Iterator[str]:
    yield from itertools.takewhile(lambda line: line.rstrip().strip("`") or line.isspace(), lines)
    if any(line.startswith("```") for line in lines):
        raise PageError("the file has more than one Markdown code block; keep one table in it")


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to tell the dialect by. Blank lines do not count."""
    head, filled = [], 0
    for line in itertools.islice(lines, _SAMPLE_SIZE):
        head.append(line)
        if (filled := filled + (not line.isspace())) == _SAMPLE_LINES:
            break
    return head
