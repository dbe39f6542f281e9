"""Loads the pages of `explain` and `repair`, with the settings in a fixture's snapshot."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from structominer.batch.entries import Entry, File, LoadOptions
from structominer.batch.job import load_options
from structominer.cli.inputs import load_entry, page_entries
from structominer.document import Document
from structominer.errors import PageError
from structominer.page import Page
from structominer.testing.fixtures import snapshot_path
from structominer.testing.snapshots import Snapshot


def read_pages(
    cls: type[Document],
    arguments: Iterable[str],
    url: str | None,
    encoding: str | None,
    fetched: datetime | None = None,
    context: dict[str, str] | None = None,
) -> Iterator[tuple[str, Page]]:
    """Each page with its name, read as `extract` reads it. There is at least one."""
    options = load_options(cls, url, encoding, fetched, context)
    for argument in arguments:
        entry = None
        for entry in page_entries([argument], options):
            yield entry.source, load_entry(entry, _as_saved(entry, options))
        if entry is None:
            raise PageError(f"{argument} holds no page")


def _as_saved(entry: Entry, options: LoadOptions) -> LoadOptions:
    """A fixture has the URL, encoding, time of download and context that its snapshot keeps."""
    path, saved = Path(entry.source), None
    if isinstance(entry, File):
        with suppress(OSError, ValueError):
            saved = Snapshot.load(snapshot_path(path))
    if saved is None:
        return options
    if snapshot_path(path) == path:
        raise PageError(f"{path} is a snapshot; give the saved page beside it")
    return options._replace(
        url=options.url or saved.url,
        encoding=options.encoding or saved.encoding,
        fetched=options.fetched or saved.fetched,
        context={**saved.page_context, **(options.context or {})} or None,
    )
