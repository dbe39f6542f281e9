"""The pages that command-line arguments name: files, folders, archives, URLs and `-`."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import TypeVar

import click

from structominer.batch.entries import Entry, LoadOptions, SkipCount, Skipped
from structominer.batch.finding import entry_for, find_pages, select_pages
from structominer.cli.messages import describe, printable
from structominer.errors import PageError
from structominer.page import Page

F = TypeVar("F", bound=Callable[..., None])


def page_options(command: F) -> F:
    """`--url` and `--encoding`: what a saved page has lost."""
    url = click.option("--url", help="The address of saved pages, to resolve links against.")
    encoding = click.option("--encoding", help="The charset that saved pages were served with.")
    return url(encoding(command))


def context_options(command: F) -> F:
    """`--fetched` and `--context`, which give a datetime and a dict, or else `None`."""
    fetched = click.option(
        "--fetched",
        type=datetime.fromisoformat,
        metavar="TIME",
        help="When saved pages were downloaded, in ISO 8601.",
    )
    context = click.option(
        "--context",
        multiple=True,
        metavar="NAME=VALUE",
        callback=lambda _context, _option, pairs: _parse_context(pairs),
        help="A value for Context sources.",
    )
    return fetched(context(command))


def _parse_context(pairs: tuple[str, ...]) -> dict[str, str] | None:
    if not all("=" in pair for pair in pairs):
        raise click.BadParameter("write each as NAME=VALUE")
    return dict(pair.split("=", 1) for pair in pairs) or None


def find_entries(arguments: Iterable[str], options: LoadOptions) -> Iterator[Entry | Skipped]:
    """What the arguments name, in order. Whatever cannot be found is an entry that fails."""
    for argument in arguments:
        if argument == "-":
            yield entry_for(sys.stdin.buffer, "<stdin>", None, options)
        else:
            yield from select_pages(find_pages(argument), options)


def page_entries(arguments: Iterable[str], options: LoadOptions) -> Iterator[Entry]:
    """The same without what is no page, which standard error is told of at the end."""
    skipped = SkipCount()
    for found in find_entries(arguments, options):
        if isinstance(found, Skipped):
            skipped.add(found)
        else:
            yield found
    for line in skipped.lines():
        click.echo(printable(line), err=True)


def load_entry(entry: Entry, options: LoadOptions) -> Page:
    """The entry's page, or a `PageError` that names it."""
    try:
        return entry.load(options)
    except (PageError, OSError) as error:
        reason = describe(error)
        raise PageError(reason if entry.source in reason else f"{entry.source}: {reason}") from None
