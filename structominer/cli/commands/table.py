"""`structominer table`."""

from __future__ import annotations

import codecs
import io
import itertools
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

import click

from structominer import tables as readers
from structominer.cli.messages import printable
from structominer.cli.outputs import Output, output_format
from structominer.errors import ConversionError, PageError
from structominer.tables.body import ROWS_SEARCHED, Body, HeaderOptions
from structominer.tables.files import open_seekable
from structominer.tables.grid import Table
from structominer.tables.stream import EventStream, select_table, tables_in

_FORMATS = ("csv", "jsonl")
_ROWS_SHOWN = 20
_MIN_WRAPPED_WIDTH = 14
_GAP = 3
_NAMES_LISTED = 70
_CHARACTERS_SHOWN = 200
_UNREAD_SUFFIXES = (".json", ".jsonl", ".ndjson", ".parquet", ".warc")
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@click.command("table")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option("-o", "--output", metavar="FILE", help="Write a table to a .csv or .jsonl file.")
@click.option("-f", "--format", type=click.Choice(_FORMATS), help="Write a table in this format.")
@click.option("-t", "--table", "choice", metavar="INDEX|NAME", help="Take only this table.")
@click.option("--title-rows", type=click.IntRange(0), help="How many rows stand above the header.")
@click.option(
    "--header-rows",
    type=click.IntRange(0, ROWS_SEARCHED - 1),
    help="How many rows the header has; 0 for none.",
)
@click.option("--encoding", help="The encoding of a CSV file or page.")
@click.option("--delimiter", help="The character between the columns of a CSV file.")
def command(
    file: str,
    output: str | None,
    format: str | None,
    choice: str | None,
    title_rows: int | None,
    header_rows: int | None,
    encoding: str | None,
    delimiter: str | None,
) -> None:
    """Show the tables in a file, or write one as CSV or JSON Lines.

    FILE is a page, a CSV file, an .xlsx workbook, a URL, or - for standard input. A .gz file is
    unpacked.
    """
    delimiter = "\t" if delimiter == "\\t" else delimiter
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise click.BadParameter("give one character, and no quote", param_hint="--delimiter")
    if output is not None:
        if output != "-" and Path(output).resolve() == Path(file).resolve():
            raise click.UsageError(
                f"{output} is both the input and the output; write to another file"
            )
        format = output_format(output, format or ("csv" if output == "-" else None), _FORMATS)
    with _open_tables(file, encoding, delimiter) as stream:
        tables = tables_in(stream)
        if choice is not None:
            tables = select_table(tables, *([int(choice)] if choice.isdecimal() else []), choice)
        bodies = _bodies(tables, HeaderOptions(title_rows, header_rows))
        if format is None:
            for title, body in bodies:
                _show(title, body)
        else:
            _write(_only_table(bodies), format, output or "-")


@contextmanager
def _open_tables(file: str, encoding: str | None, delimiter: str | None) -> Iterator[EventStream]:
    if file.lstrip().lower().startswith(("http://", "https://")):
        from urllib.parse import urlsplit

        from structominer.fetch import download

        response = download(file)
        body, url, content_type = response.body, response.url, response.content_type
        if "html" in (content_type or "").lower():
            yield readers.parse_html(body, url=url, encoding=encoding or content_type)
        else:
            yield _read(Path(urlsplit(url).path), io.BytesIO(body), encoding, delimiter)
    else:
        with open_seekable(sys.stdin.buffer if file == "-" else Path(file)) as opened:
            yield _read(Path(file), opened, encoding, delimiter)


def _read(path: Path, file: IO[bytes], encoding: str | None, delimiter: str | None) -> EventStream:
    if path.suffix.lower() == ".gz":
        from structominer.page.inputs import read_stream

        file, path = io.BytesIO(read_stream(file, path.name)), path.with_suffix("")
    if path.suffix.lower() in _UNREAD_SUFFIXES:
        raise PageError(f"{path.suffix} files are not read; give a page, a CSV file or a workbook")
    start = file.read(1024)
    file.seek(-len(start), io.SEEK_CUR)
    if start.startswith(_WORKBOOK_STARTS) or path.suffix.lower() == ".xlsx":
        return readers.parse_xlsx(file)
    is_markup = start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    if path.suffix.lower() in (".html", ".htm") or (is_markup and path.suffix.lower() != ".csv"):
        return readers.parse_html(file, encoding=encoding)
    if delimiter is None:
        return readers.parse_csv(file, encoding=encoding)
    return readers.parse_csv(file, encoding=encoding, delimiter=delimiter)


def _bodies(tables: Iterator[Table], heading: HeaderOptions) -> Iterator[tuple[str, Body]]:
    found = False
    for table in tables:
        body = Body(table, (), heading)
        if body.header.columns:
            found = True
            yield table.label, body
    if not found:
        raise PageError("there is no table with any text in it")


def _only_table(bodies: Iterator[tuple[str, Body]]) -> Body:
    title, body = next(bodies)
    if others := [_summary(*other) for other in bodies]:
        listing = "".join(f"\n  {one}" for one in [_summary(title, body), *others])
        raise PageError(f"there are {len(others) + 1} tables; choose one with --table:{listing}")
    return body


def _summary(title: str, body: Body) -> str:
    return f"{_shorten(title, _NAMES_LISTED)} ({_shorten(', '.join(_names(body)), _NAMES_LISTED)})"


def _write(body: Body, format: str, name: str) -> None:
    with Output(name) as output:
        file = cast("IO[str]", codecs.getwriter("utf-8")(output.stream, "backslashreplace"))
        if format == "csv":
            from structominer.tables.csv_writer import SafeCSVWriter

            SafeCSVWriter(file).writerows(itertools.chain([_names(body)], _values(body)))
        else:
            from json import JSONEncoder

            encode = JSONEncoder(ensure_ascii=False).encode
            for record in _records(body):
                file.write(encode(record) + "\n")
        output.commit()


def _names(body: Body) -> list[str]:
    return [body.header.names[at] for at in body.header.columns]


def _values(body: Body) -> Iterator[list[str]]:
    """The rows as lists. The header is written first, so a column that starts later is an error."""
    names = _names(body)
    for record in _records(body):
        if len(record) > len(names):
            late = next(name for name in record if name not in names)
            raise PageError(
                f"{late!r} has no header, and no value until {_shorten(record[late])!r}; "
                "give it a header, or pass --format jsonl"
            )
        yield list(record.values())


def _records(body: Body) -> Iterator[dict[str, str]]:
    for row in body:
        try:
            yield body.record(row)
        except ConversionError as error:
            raise PageError(f"row {row.index + 1}: {error.reason}; {error.hint}") from None


def _show(title: str, body: Body) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    rows = _values(body)
    shown = [_names(body), *itertools.islice(rows, _ROWS_SHOWN)]
    count = len(shown) - 1 + sum(1 for _ in rows)
    console = Console()
    widths = _widths_that_fit(shown, console.width)
    # As Text, so that brackets in a cell are not read as rich's markup.
    names, *lines = ([Text(printable(_shorten(t))) for t in row[: len(widths)]] for row in shown)
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for name, width in zip(names, widths, strict=True):
        grid.add_column(name, overflow="fold", width=width)
    for line in lines:
        grid.add_row(*line)
    is_cut = count > _ROWS_SHOWN or len(shown[0]) > len(widths)
    size = f"{count:,} × {len(shown[0]):,}{'; --format writes all of it' if is_cut else ''}"
    console.print(Text(printable(f"Table {_shorten(title)} ({size})"), "bold"), grid, "", sep="\n")


def _widths_that_fit(rows: list[list[str]], room: int) -> list[int]:
    """Widths for as many columns as fit. Long texts wrap, but no number is split."""
    from rich.cells import cell_len

    wanted = [max(1, *map(cell_len, column)) for column in zip(*rows, strict=False)]
    least = [min(width, _MIN_WRAPPED_WIDTH) for width in wanted]
    ends = itertools.accumulate(width + _GAP for width in least)
    widths = least[: max(1, sum(end <= room + _GAP for end in ends))]
    for _ in range(room + _GAP - sum(widths) - _GAP * len(widths)):
        if cramped := [at for at, width in enumerate(widths) if width < wanted[at]]:
            widths[min(cramped, key=widths.__getitem__)] += 1
    return widths


def _shorten(text: str, length: int = _CHARACTERS_SHOWN) -> str:
    return text if len(text) <= length else text[:length] + "…"
