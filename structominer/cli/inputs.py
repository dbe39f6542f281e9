"""The pages that command-line arguments name: files, folders, archives, URLs and `-`."""

from __future__ import annotations

import re
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import TypeVar

import click

from structominer.batch.entries import Entry, LoadOptions, SkipCount, Skipped
from structominer.batch.finding import entry_for, find_pages, select_pages
from structominer.cli.messages import error_message, printable
from structominer.errors import PageError
from structominer.page import Page

F = TypeVar("F", bound=Callable[..., None])
_EXAMPLE_TIME = "2026-03-05T09:30+01:00"


def page_options(command: F) -> F:
    """`--url` and `--encoding`, for saved pages."""
    url = click.option(
        "--url",
        type=_absolute_url,
        metavar="URL",
        help="The address of saved pages, to resolve links against.",
    )
    encoding = click.option("--encoding", help="The charset that saved pages were served with.")
    return url(encoding(command))


def context_options(command: F) -> F:
    """`--fetched` and `--context`, which give a datetime and a dict, or else `None`."""
    fetched = click.option(
        "--fetched",
        type=_download_time,
        metavar="TIME",
        help=f"When saved pages were downloaded, such as {_EXAMPLE_TIME}.",
    )
    context = click.option(
        "--context",
        multiple=True,
        metavar="NAME=VALUE",
        callback=lambda _context, _option, pairs: _parse_context(pairs),
        help="A value for Context sources.",
    )
    return fetched(context(command))


def _absolute_url(text: str) -> str:
    if "://" not in text:
        raise click.BadParameter("give the whole address, starting with https:// or http://")
    return text


def _download_time(text: str) -> datetime:
    """A day alone is refused: "3 hours ago" would count from its midnight."""
    with suppress(ValueError):
        if re.search(r"[Tt ]\d", text):
            return datetime.fromisoformat(text)
    raise click.BadParameter(f"give a day and a time, such as {_EXAMPLE_TIME}")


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
    """The pages that the arguments name. What was skipped is reported at the end."""
    skipped = SkipCount()
    yield from skipped.filter(find_entries(arguments, options))
    for line in skipped.lines():
        click.echo(printable(line), err=True)


def entries_at(argument: str, options: LoadOptions) -> Iterator[Entry]:
    """The pages of one argument, at least one. Of an archive's, `--url` selects those it names."""
    is_empty = True
    for entry in page_entries([argument], options):
        if not (options.url and entry.archive) or entry.source == options.url:
            is_empty = False
            yield entry
    if is_empty:
        raise PageError(f"{argument} holds no page" + (f" at {options.url}" if options.url else ""))


def only_entry(argument: str, options: LoadOptions) -> Entry:
    """The page of an argument that must name just one."""
    first, *others = islice(entries_at(argument, options), 2)
    if others:
        example = f"--url {first.source}" if first.archive else first.source
        raise click.UsageError(
            printable(f"{argument} holds several pages; give one, such as {example}")
        )
    return first


def load_entry(entry: Entry, options: LoadOptions) -> Page:
    """The entry's page, or a `PageError` that names it."""
    try:
        return entry.load(options)
    except (PageError, OSError) as error:
        raise PageError(error_message(error, entry.source)) from None
