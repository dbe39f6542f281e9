"""`structominer date`."""

from __future__ import annotations

import sys
from datetime import date
from functools import partial
from pathlib import Path
from typing import TextIO

import click

from structominer.cli.inputs import page_inputs
from structominer.cli.messages import describe, printable
from structominer.errors import ConversionError, StructominerError
from structominer.page import PageInput
from structominer.values.dates import parse_date


def _day(context: click.Context, option: click.Parameter, text: str | None) -> object:
    try:
        return text and parse_date(text)
    except ConversionError as error:
        raise click.BadParameter(f"{error.reason}; write it as YYYY-MM-DD") from None


@click.command("date")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("-u", "--URL", "--url", "url", help="Download this page; with an INPUT, its address.")
@click.option(
    "-i",
    "--inputfile",
    type=click.File(encoding="utf-8-sig", errors="replace"),
    help="Download each URL in this file, one a line.",
)
@click.option("--original", is_flag=True, help="Give the publication, not the latest update.")
@click.option("-f", "--fast", is_flag=True, help="Leave out free text.")
@click.option("-min", "--mindate", metavar="DAY", callback=_day, help="Ignore earlier dates.")
@click.option("-max", "--maxdate", metavar="DAY", callback=_day, help="Ignore later dates.")
@click.option("-v", "--verbose", is_flag=True, help="Write the evidence to standard error.")
def command(
    inputs: tuple[str, ...],
    url: str | None,
    inputfile: TextIO | None,
    original: bool,
    fast: bool,
    mindate: date | None,
    maxdate: date | None,
    verbose: bool,
) -> None:
    """Find when pages were last updated or published.

    An INPUT is a file, a folder or a .gz file; with none, the page is standard input. One page
    gives its date, or nothing. Several give a line each: the name, a tab, and the date or None.
    """
    from structominer.dates import find_date
    from structominer.fetch import download

    if mindate and maxdate and mindate > maxdate:
        raise click.UsageError("--mindate is after --maxdate")
    if inputfile and (inputs or url):
        raise click.UsageError("--inputfile goes with neither an INPUT nor --URL")
    pages: list[tuple[str, PageInput | None]]
    if inputfile:
        pages = [(line.strip(), None) for line in inputfile if line.strip()]
    else:
        pages = [(url, None)] if url and not inputs else list(page_inputs(inputs or ["-"]))
    is_batch = bool(inputfile) or len(pages) > 1 or any(Path(name).is_dir() for name in inputs)
    find = partial(
        find_date,
        extensive_search=not fast,
        original_date=original,
        verbose=verbose,
        min_date=mindate,
        max_date=maxdate,
    )
    failed = False
    for name, page in pages:
        try:
            day = find(download(name).page()) if page is None else find(page, url=url)
        except (StructominerError, OSError) as error:
            message = describe(error)
            click.echo(message if name in message else f"{printable(name)}: {message}", err=True)
            day, failed = None, True
        if is_batch:
            click.echo(f"{printable(name)}\t{day}")
        elif day:
            click.echo(day)
    sys.exit(failed)
