"""Reads CSV in any common dialect and encoding, in constant memory."""

from __future__ import annotations

import csv
import io
import itertools
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, Any

from structominer.errors import PageError
from structominer.tables.csv_dialect import detect_dialect, has_one_column, past_the_notes
from structominer.tables.csv_rows import split_rows
from structominer.tables.files import TableInput, name_of, open_seekable
from structominer.tables.grid import Container, Row, Table
from structominer.tables.stream import EventStream

_ENCODINGS = """utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1250 cp1251 cp1252 cp1253 cp1254
    cp1255 cp1256 cp932 cp949 gb18030 big5""".split()  # noqa: SIM905
_LATIN_ENCODINGS = ("cp1252", "cp1250", "cp1254")
_MAY_BE_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{2}|\0")
_SAMPLE_SIZE = 16 * 1024
_SAMPLE_LINES = 40
_MOST_NOTES = 1000
_WORD_BEYOND_ASCII = re.compile(rb"[A-Za-z]{0,16}+[\x80-\xff][0-9@-\xff]*+.?", re.DOTALL)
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
    with ExitStack() as stack:
        try:
            yield from _split(iter(_lines(source, encoding, stack)), dialect)
        except UnicodeError as error:
            raise PageError(f"the file does not decode ({error}); name its encoding") from None


def _lines(source: TableInput, encoding: str | None, stack: ExitStack) -> Iterable[str]:
    if hasattr(source, "read") and isinstance(source.read(0), str):
        return source  # type: ignore[return-value]
    file = stack.enter_context(open_seekable(source))
    try:
        text = io.TextIOWrapper(file, encoding or _detect_encoding(file), newline="")
    except LookupError:
        raise PageError(f"there is no encoding {encoding!r}") from None
    stack.callback(lambda: text.closed or text.detach())  # The file may be the caller's.
    return text


def _detect_encoding(file: IO[bytes]) -> str:
    sample = _telling_bytes(file)
    if not sample:
        return "utf-8"
    import chardet

    choices = _ENCODINGS if _MAY_BE_OTHER_SCRIPT.search(sample) else _LATIN_ENCODINGS
    guesses = chardet.detect_all(sample, ignore_threshold=True, include_encodings=choices)
    scores = {guess["encoding"]: guess["confidence"] for guess in guesses}
    # A few accents fit several code pages about equally, and this one is by far the commonest.
    scores["Windows-1252"] = 2 * scores.get("Windows-1252", 0) + 0.003
    encoding = max(scores, key=scores.__getitem__)
    if encoding is None:
        raise PageError("the file is binary data, not CSV; a workbook needs parse_xlsx")
    return encoding


def _telling_bytes(file: IO[bytes]) -> bytes:
    """The words beyond ASCII, however late they come.

    chardet reads only the start of what it is given, and would obey a `<meta>` in a cell.
    """
    start, sample = file.tell(), b""
    while len(sample) < _SAMPLE_SIZE and (chunk := file.read(_SAMPLE_SIZE)):
        if b"\0" in chunk:
            sample += chunk
        elif not chunk.isascii():
            sample += b"".join(_WORD_BEYOND_ASCII.findall(chunk + file.readline(_SAMPLE_SIZE)))
    file.seek(start)
    return sample


def _split(lines: Iterator[str], given: dict[str, Any]) -> Iterator[Row]:
    head = _first_lines(lines)
    if head:
        head[0] = head[0].removeprefix("\ufeff")
        if separator := _SEPARATOR_LINE.fullmatch(head[0]):
            given = {"delimiter": separator[1], **given}
            del head[0]
    if isinstance(given.get("dialect"), str):
        given = {**given, "dialect": csv.get_dialect(given["dialect"])}
    if not given.keys() & {"delimiter", "dialect"}:
        detected = detect_dialect("".join(head)[:_SAMPLE_SIZE])
        if has_one_column(detected):
            head += itertools.islice(lines, _MOST_NOTES)
            if table := past_the_notes(head):
                detected = detect_dialect("".join(table[:_SAMPLE_LINES])[:_SAMPLE_SIZE])
        given = {**detected, **given}
    return split_rows(itertools.chain(filter(None, head), lines), given)


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to tell the dialect by. Blank lines do not count."""
    head, filled = [], 0
    for line in itertools.islice(lines, _SAMPLE_SIZE):
        head.append(line)
        if (filled := filled + (not line.isspace())) == _SAMPLE_LINES:
            break
    return head
