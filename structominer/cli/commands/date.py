"""`structominer date`."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from datetime import date
from itertools import chain, islice
from pathlib import Path
from typing import TextIO

import click

from structominer.batch.entries import Address, Entry, LoadOptions
from structominer.cli.inputs import page_entries
from structominer.cli.messages import error_message, printable
from structominer.dates import find_date
from structominer.errors import ConversionError, StructominerError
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
@click.option("--encoding", help="The pages' encoding, if they do not declare it.")
@click.option("-v", "--verbose", is_flag=True, help="Write the evidence to standard error.")
def command(
    inputs: tuple[str, ...],
    url: str | None,
    inputfile: TextIO | None,
    original: bool,
    fast: bool,
    mindate: date | None,
    maxdate: date | None,
    encoding: str | None,
    verbose: bool,
) -> None:
    """Find when pages were last updated or published.

    An INPUT is a file, folder, archive or URL; with none, the page is standard input. One page
    gives its date, or nothing. Several give a line each: the name, a tab, and the date or None.
    """
    if mindate and maxdate and mindate > maxdate:
        raise click.UsageError("--mindate is after --maxdate")
    options = LoadOptions(url, encoding=encoding)
    entries = _entries(inputs, options, inputfile)
    first = list(islice(entries, 2))
    is_batch = inputfile or len(first) > 1 or any(Path(name).is_dir() for name in inputs)
    failed = False
    for entry in chain(first, entries):
        try:
            page = entry.load(options)
            day = find_date(
                page, not fast, original, verbose=verbose, min_date=mindate, max_date=maxdate
            )
        except (StructominerError, OSError) as error:
            click.echo(error_message(error, entry.source), err=True)
            day, failed = None, True
        if is_batch:
            click.echo(f"{printable(entry.source)}\t{day}")
        elif day:
            click.echo(day)
    sys.exit(failed)


def _entries(inputs: tuple[str, ...], options: LoadOptions, urls: TextIO | None) -> Iterator[Entry]:
    url = options.url
    if urls and (inputs or url):
        raise click.UsageError("--inputfile goes with neither an INPUT nor --URL")
    if urls:
        yield from map(Address, filter(None, map(str.strip, urls)))
    elif url and not inputs:
        yield Address(url)
    else:
        yield from page_entries(inputs or ["-"], options)
