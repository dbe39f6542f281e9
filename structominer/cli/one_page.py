"""The pages of a command that looks closely at one, or at a few."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from structominer.batch.entries import Entry, File, Reading
from structominer.batch.job import reading_for
from structominer.cli.inputs import find_entries
from structominer.cli.messages import describe
from structominer.document import Document
from structominer.errors import PageError
from structominer.page import Page
from structominer.testing.fixtures import snapshot_path
from structominer.testing.snapshots import Snapshot


def read_pages(
    cls: type[Document], arguments: Iterable[str], url: str | None, encoding: str | None
) -> Iterator[tuple[str, Page]]:
    """Each page with its name, read as `extract` reads it. There is at least one."""
    reading = reading_for(cls, url, encoding)
    for argument in arguments:
        entries = (one for one in find_entries([argument], reading) if isinstance(one, Entry))
        entry = None
        for entry in entries:
            try:
                page = entry.load(_as_saved(entry, reading))
            except (PageError, OSError) as error:
                reason = describe(error)
                is_named = entry.source in reason
                raise PageError(reason if is_named else f"{entry.source}: {reason}") from None
            yield entry.source, page
        if entry is None:
            raise PageError(f"{argument} holds no page")


def _as_saved(entry: Entry, reading: Reading) -> Reading:
    """A fixture has the URL and the encoding that its snapshot keeps."""
    saved = Snapshot()
    if isinstance(entry, File):
        with suppress(OSError, ValueError):
            saved = Snapshot.load(snapshot_path(Path(entry.source)))
    return reading._replace(
        url=reading.url or saved.url, encoding=reading.encoding or saved.encoding
    )
