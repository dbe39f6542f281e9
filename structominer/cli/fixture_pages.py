"""What the commands that read fixtures share."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from structominer.batch.entries import Entry, File, LoadOptions
from structominer.cli.inputs import load_entry
from structominer.errors import PageError
from structominer.page import Page
from structominer.testing.fixtures import snapshot_path
from structominer.testing.snapshots import Snapshot


def fixtures_root(folder: Path) -> Path:
    """The folder that holds `fixtures/`. `--root` may also name `fixtures/` itself."""
    is_fixtures = folder.name == "fixtures" and not (folder / "fixtures").is_dir()
    return folder.parent if is_fixtures else folder


def load_as_saved(entry: Entry, options: LoadOptions) -> Page:
    """The entry's page. For a fixture, the options default to those in its snapshot."""
    path, saved = Path(entry.source), None
    if isinstance(entry, File):
        with suppress(OSError, ValueError):
            saved = Snapshot.load(snapshot_path(path))
    if saved is not None:
        if snapshot_path(path) == path:
            raise PageError(f"{path} is a snapshot; give the saved page beside it")
        options = options._replace(
            url=options.url or saved.url,
            encoding=options.encoding or saved.encoding,
            fetched=options.fetched or saved.fetched,
            context={**saved.page_context, **(options.context or {})} or None,
        )
    return load_entry(entry, options)
