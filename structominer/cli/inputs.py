"""The pages that command-line arguments name: files, folders, archives, URLs and `-`."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import click

from structominer.batch.entries import Entry, Failure, File, Reading, SkipCount, Skipped
from structominer.batch.finding import entry_for, find_pages
from structominer.cli.messages import describe, printable
from structominer.errors import PageError
from structominer.page import Page

_STDIN = "<stdin>"


def find_entries(arguments: Iterable[str], reading: Reading) -> Iterator[Entry | Skipped]:
    """What the arguments name, in order. Whatever cannot be found is an entry that fails."""
    for argument in arguments:
        if argument == "-":
            yield entry_for(sys.stdin.buffer, _STDIN, None, reading)
        else:
            yield from find_pages(argument)


def page_inputs(arguments: Iterable[str]) -> Iterator[tuple[str, Path | BinaryIO | Page]]:
    """Each page's name, and an input that a Document takes. It stops at what cannot be found."""
    for argument in arguments:
        yield from [(_STDIN, sys.stdin.buffer)] if argument == "-" else _pages_at(argument)


def _pages_at(location: str) -> Iterator[tuple[str, Path | BinaryIO | Page]]:
    skipped = SkipCount()
    for found in find_pages(location):
        if isinstance(found, Skipped):
            skipped.add(found)
        elif isinstance(found, Failure):
            raise PageError(f"{found.source}: {describe(found.content)}")
        else:
            yield found.source, Path(found.source) if type(found) is File else found.load(Reading())
    for line in skipped.lines():
        click.echo(printable(line), err=True)
