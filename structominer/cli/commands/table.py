"""`structominer table`."""

from __future__ import annotations

import io
import itertools
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import click

from structominer.cli.messages import printable
from structominer.errors import PageError
from structominer.plain import to_json
from structominer.tables import parse_csv, parse_html, parse_xlsx
from structominer.tables.body import ROWS_SEARCHED, Body, TableRow
from structominer.tables.csv_writer import SafeCSVWriter
from structominer.tables.extraction import select_table
from structominer.tables.files import open_seekable
from structominer.tables.grid import Table
from structominer.tables.row_fields import plain_record
from structominer.tables.stream import EventStream, tables_in

_ROWS_SHOWN = 20
_COLUMNS_SHOWN = 20
_CHARACTERS_SHOWN = 200
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@click.command("table")
@click.argument("file", type=click.Path(dir_okay=False, allow_dash=True))
@click.option(
    "-f", "--format", "output", type=click.Choice(["csv", "jsonl"]), help="Write a table."
)
@click.option("-t", "--table", "choice", metavar="INDEX|NAME", help="Take only this table.")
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
    choice: str | None,
    header_rows: int | None,
    encoding: str | None,
    delimiter: str | None,
) -> None:
    """Show the tables in a file, or write one as CSV or JSON Lines.

    FILE is a page, a CSV file, an .xlsx workbook, or - for standard input.
    """
    delimiter = "\t" if delimiter == "\\t" else delimiter
    if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n'):
        raise click.BadParameter("give one character, and no quote", param_hint="--delimiter")
    with open_seekable(sys.stdin.buffer if file == "-" else Path(file)) as opened:
        tables = tables_in(_read(Path(file), opened, encoding, delimiter))
        if choice is not None:
            tables = select_table(tables, *([int(choice)] if choice.isdecimal() else []), choice)
        bodies = _bodies(tables, header_rows)
        if output is None:
            for title, body in bodies:
                _show(title, body)
        elif output == "csv":
            _write_csv(_only(bodies))
        else:
            sys.stdout.writelines(to_json(plain_record(row)) + "\n" for row in _only(bodies))


def _read(path: Path, file: IO[bytes], encoding: str | None, delimiter: str | None) -> EventStream:
    start = file.read(1024)
    file.seek(-len(start), io.SEEK_CUR)
    if start.startswith(_WORKBOOK_STARTS) or path.suffix.lower() == ".xlsx":
        return parse_xlsx(file)
    if path.name.lower().endswith((".html.gz", ".htm.gz")):
        return parse_html(path, encoding=encoding)
    is_markup = start.lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")
    if path.suffix.lower() in (".html", ".htm") or (is_markup and path.suffix.lower() != ".csv"):
        return parse_html(file, encoding=encoding)
    if delimiter is None:
        return parse_csv(file, encoding=encoding)
    return parse_csv(file, encoding=encoding, delimiter=delimiter)


def _bodies(tables: Iterator[Table], header_rows: int | None) -> Iterator[tuple[str, Body]]:
    found = False
    for table in tables:
        body = Body(table, (), header_rows)
        if body.header.columns:
            found = True
            yield table.label, body
    if not found:
        raise PageError("there is no table with any text in it")


def _only(bodies: Iterator[tuple[str, Body]]) -> Body:
    title, body = next(bodies)
    if others := [other for other, _ in bodies]:
        listing = "".join(f"\n  {one}" for one in [title, *others])
        raise PageError(f"there are {len(others) + 1} tables; choose one with --table:{listing}")
    return body


def _write_csv(body: Body) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(newline="")
    names = [body.header.names[at] for at in body.header.columns]
    rows = itertools.chain([names], map(_values, body))
    if sys.stdout.isatty():
        rows = (list(map(printable, row)) for row in rows)  # type: ignore[assignment]
    SafeCSVWriter(sys.stdout).writerows(rows)


def _values(row: TableRow) -> list[str]:
    return list(plain_record(row).values())


def _show(title: str, body: Body) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid
    from rich.text import Text

    def cells(texts: list[str]) -> list[Text]:
        # As Text, so that brackets in a cell are not read as rich's markup.
        return [Text(printable(_shorten(text))) for text in texts[:_COLUMNS_SHOWN]]

    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    columns = body.header.columns
    for name in cells([body.header.names[at] for at in columns]):
        grid.add_column(name, overflow="fold")
    count = 0
    for count, row in enumerate(body, start=1):
        if count <= _ROWS_SHOWN:
            grid.add_row(*cells(_values(row)))
    is_cut = count > _ROWS_SHOWN or len(columns) > _COLUMNS_SHOWN
    size = f"{count:,} × {len(columns):,}{'; --format writes all of it' if is_cut else ''}"
    console = Console()
    console.print(Text(printable(f"Table {_shorten(title)} ({size})"), "bold"), grid, "", sep="\n")


def _shorten(text: str) -> str:
    return text if len(text) <= _CHARACTERS_SHOWN else text[:_CHARACTERS_SHOWN] + "…"
