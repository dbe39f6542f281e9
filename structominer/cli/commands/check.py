"""`structominer check`."""

from __future__ import annotations

import sys
from datetime import datetime
from pathlib import Path

import click

from structominer.batch.entries import Failure, LoadOptions
from structominer.batch.job import load_options
from structominer.cli.inputs import context_options, page_entries, page_options
from structominer.cli.messages import error_message, printable
from structominer.document import Document
from structominer.errors import PageError
from structominer.fields import description
from structominer.loading import load_class
from structominer.monitoring.drift import Movement, Profile, compare, undecided
from structominer.monitoring.drift.profile import PAGE
from structominer.monitoring.explain.formatting import counted
from structominer.storage import StorageError


@click.command("check")
@click.argument("document", metavar="CLASS")
@click.argument("inputs", metavar="PAGES...", nargs=-1, required=True)
@click.option(
    "--baseline",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The JSON file that says how the fields behaved before.",
)
@click.option("--update", is_flag=True, help="Record the baseline from these pages.")
@page_options
@context_options
def command(
    document: str,
    inputs: tuple[str, ...],
    baseline: Path,
    update: bool,
    url: str | None,
    encoding: str | None,
    fetched: datetime | None,
    context: dict[str, str] | None,
) -> None:
    """Name the fields that behave differently than they did.

    CLASS is pages.py:Product or package.module:Class. PAGES are files, folders, globs, WARC files,
    URLs, or - for standard input. It exits with 1 if any field moved.
    """
    cls = load_class(document)
    if not baseline.exists() and not update:
        raise StorageError(f"there is no baseline {baseline}; record one with --update")
    # Loaded for an update too, so that a mistyped name does not overwrite some other file.
    before = Profile.load(baseline) if baseline.exists() else None
    now = _profile(cls, inputs, load_options(cls, url, encoding, fetched, context))
    movements = [] if before is None else compare(before, now)
    _print_movements(movements)
    pages = counted(now.pages, "page")
    for path in undecided(before, now) if before and not update else ():
        print(printable(f"{path} has no value now, but {pages} may be too few to tell"))
    if update:
        now.save(baseline)
        fields = counted(len(description.describe(cls).fields), "field")
        print(f"Recorded {fields} on {pages} in {baseline}")
        _warn_of_empty_fields(now)
    elif movements:
        paths = dict.fromkeys(movement.path for movement in movements)
        print(printable(f"{counted(len(paths), 'field')} moved on {pages}: {', '.join(paths)}"))
        sys.exit(1)
    else:
        print(f"No field moved on {pages}")


def _profile(cls: type[Document], inputs: tuple[str, ...], options: LoadOptions) -> Profile:
    profile = Profile()
    for entry in page_entries(inputs, options):
        try:
            profile.add(cls(entry.load(options), strict=False))
        except (PageError, OSError) as error:
            message = error_message(error, entry.source)
            if isinstance(entry, Failure) or isinstance(error, FileNotFoundError):
                raise click.ClickException(message) from None
            click.echo(message, err=True)
            profile.add_unreadable()
    if profile.fields[PAGE].failed == profile.pages:
        raise PageError("no page could be read")
    return profile


def _print_movements(movements: list[Movement]) -> None:
    width = max((len(movement.path) for movement in movements), default=0)
    for path, measure, before, now in movements:
        print(printable(f"{path:<{width}}  {measure}: {before} -> {now}"))


def _warn_of_empty_fields(profile: Profile) -> None:
    for path, behaviour in profile.fields.items():
        if path != PAGE and not behaviour.filled:
            click.echo(printable(f"{path} has a value on none of these pages"), err=True)
