"""Reads CSV in any common dialect and encoding, in constant memory."""

from __future__ import annotations

import csv
import importlib.util
import io
import itertools
import os
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import IO, Any

from structominer.errors import PageError
from structominer.tables.csv_dialect import detect_dialect, has_one_column, past_the_notes
from structominer.tables.csv_encoding import detect_encoding
from structominer.tables.files import TableInput, name_of, open_seekable
from structominer.tables.grid import Row, Table, TableFile
from structominer.tables.stream import EventStream

MAX_CELL_LENGTH = 16_000_000

_SAMPLE_LINES = 40
_MOST_NOTES = 1000
_LONGEST_REPAIRED = 20_000
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t\r\n]*', re.IGNORECASE)
_FENCE = r"```+\w*\s*"


def parse_csv(
    source: TableInput | Iterable[str],
    name: str | None = None,
    table_name: str | None = None,
    *,
    encoding: str | None = None,
    **dialect: Any,
) -> EventStream:
    """The events of a CSV file: a path, bytes, an open file or an iterable of lines.

    The encoding and the dialect are detected. `encoding` and the options of `csv.reader`, such as
    `delimiter`, take precedence. `name` is the container's, and by default the table's.
    """
    name = name or name_of(source)
    table = Table(table_name or name, _rows(source, encoding, dialect))
    return EventStream([TableFile(name, [table])])


def _rows(source: Any, encoding: str | None, dialect: dict[str, Any]) -> Iterator[Row]:
    try:
        if _is_text(source):
            yield from _split(iter(source) if hasattr(source, "read") else _lines(source), dialect)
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


def _is_text(source: Any) -> bool:
    if isinstance(source, str | os.PathLike | bytes | bytearray | memoryview):
        return False
    return (
        isinstance(source.read(0), str) if hasattr(source, "read") else isinstance(source, Iterable)
    )


def _lines(lines: Iterable[object]) -> Iterator[str]:
    """Each line with a line break, which `str.splitlines` takes off and a quoted cell needs."""
    for line in lines:
        if not isinstance(line, str):
            raise PageError(
                f"a line of CSV must be text, not {type(line).__name__}; "
                "decode the lines, or pass the whole file as bytes"
            )
        yield line if line.endswith(("\n", "\r")) else line + "\n"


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
        detected = detect_dialect("".join(head))
        if has_one_column(detected):
            head += itertools.islice(lines, _MOST_NOTES)
            if table := past_the_notes(head):
                detected = detect_dialect("".join(table[:_SAMPLE_LINES]))
            else:
                lines = _refusing_late_table(lines)
        given = {**detected, **given}
    if given.get("delimiter") == "|":
        _blank_markdown_rule(head)
    return _split_rows(itertools.chain(filter(None, head), lines), given)


def _first_lines(lines: Iterator[str]) -> list[str]:
    """Enough to tell the dialect by. Blank lines do not count."""
    head, filled = [], 0
    for line in lines:
        head.append(line)
        if (filled := filled + (not line.isspace())) == _SAMPLE_LINES:
            break
    return head


def _refusing_late_table(lines: Iterator[str]) -> Iterator[str]:
    """The rest of a file that was taken for one column."""
    while block := list(itertools.islice(lines, _MOST_NOTES)):
        if table := past_the_notes(block):
            raise PageError(
                f"after more than {_MOST_NOTES:,} lines of one column, {table[0].strip()[:60]!r} "
                "looks like a header; pass its delimiter= (--delimiter), or '\\t' for one column"
            )
        yield from block


def _opening_fence(head: list[str]) -> int | None:
    """Which line opens a Markdown code block, if only prose stands above it."""
    for at, line in enumerate(head):
        if line.startswith("```") and re.fullmatch(_FENCE, line):
            is_closed = any(later.startswith("```") for later in head[at + 1 :])
            return at if is_closed or not at or len(head) >= _SAMPLE_LINES else None
        if not _is_prose(line):
            break
    return None


def _is_prose(line: str) -> bool:
    text = line.strip()
    return not text or text[0] == "#" or (text[-1] in ".:!?" and '"' not in text)


def _until_fence(lines: Iterator[str]) -> Iterator[str]:
    yield from itertools.takewhile(lambda line: line.rstrip().strip("`") or line.isspace(), lines)
    for line in lines:
        if line.startswith("```"):
            raise PageError("the file has more than one Markdown code block; keep one table in it")
        if not _is_prose(line):
            raise PageError(
                f"{line.strip()[:60]!r} follows the Markdown code block, and may be a row; "
                "delete it, or the lines of backticks"
            )


def _blank_markdown_rule(head: list[str]) -> None:
    """Take out the dashes below the header of a Markdown table."""
    below = next((at + 1 for at, line in enumerate(head[:-1]) if "|" in line), 0)
    if below and not head[below - 1].count('"') % 2:
        line = head[below]
        if "---" in line and "|" in line and not line.strip("|-: \r\n"):
            head[below] = "\n"


def _split_rows(lines: Iterable[str], dialect: dict[str, Any]) -> Iterator[Row]:
    """The rows of the lines. Raises `PageError` where quotes leave the cells in doubt."""
    line = ""

    def remembered() -> Iterator[str]:
        nonlocal line
        for line in lines:  # noqa: UP028
            yield line

    module = _own_csv_module()
    reader = module.reader(remembered(), **{"strict": True, **dialect})
    index = width = lines_read = 0
    while True:
        try:
            values = next(reader)
        except StopIteration:
            return
        except module.Error as error:
            is_repairable = reader.line_num == lines_read + 1 and len(line) < _LONGEST_REPAIRED
            values = _with_stray_quotes(line, reader.dialect) if is_repairable else []
            if not values or len(values) != width:
                raise PageError(f"row {index + 1} is not valid CSV: {_explain(error)}") from None
        yield Row(index, values)
        index, width, lines_read = index + 1, len(values) or width, reader.line_num


@cache
def _own_csv_module() -> Any:
    """A second instance of the module, since its limit on cells is shared by all who import it."""
    spec = importlib.util.find_spec("_csv")
    assert spec is not None and spec.loader is not None
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(MAX_CELL_LENGTH)
    return module


def _with_stray_quotes(line: str, dialect: Any) -> list[str]:
    """The cells of a line whose writer did not double its quotes, or none if one stays open.

    Both `"a 3" nail"` and `"Weird Al" Yankovic` are one cell.
    """
    end, quote = re.escape(dialect.delimiter), re.escape(dialect.quotechar or '"')
    padding = " *+" if dialect.skipinitialspace else ""
    enclosed = rf"{quote}((?:(?!{end}{padding}{quote}).)*?){quote} *+"
    bare = rf"((?:{quote}[^{quote}{end}]*+{quote}|(?!{quote}))[^{end}]*+)"
    cell = re.compile(rf"{padding}(?:{enclosed}|{bare}){end}")
    line, at, values = line.rstrip("\r\n") + dialect.delimiter, 0, []
    while at < len(line):
        found = cell.match(line, at)
        # Where quotes are not always doubled, two in a row may stand for one or for two.
        if not found or re.search(quote * 2, value := found[found.lastindex or 0]):
            return []
        values.append(value)
        at = found.end()
    return values


def _explain(error: Exception) -> str:
    if "field limit" in str(error):
        return f"a cell passes the limit of {MAX_CELL_LENGTH:,} characters; close its open quote"
    return f"{error}; repair its quotes, or pass quoting=csv.QUOTE_NONE if they are plain text"
