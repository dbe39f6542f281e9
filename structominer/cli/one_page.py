"""The page of a command that looks at just one."""

from __future__ import annotations

import sys
from contextlib import suppress
from pathlib import Path

from structominer.document import Document
from structominer.fetch import download, is_url
from structominer.page import Page, load_page
from structominer.testing.fixtures import snapshot_path
from structominer.testing.snapshots import Snapshot


def read_page(cls: type[Document], argument: str, url: str | None, encoding: str | None) -> Page:
    """A file, a URL or `-`. A fixture has the URL and the encoding that its snapshot keeps."""
    format, max_size = cls._meta.format, cls._meta.max_size
    if argument == "-":
        return load_page(sys.stdin.buffer, url, encoding, format, max_size)
    if is_url(argument):
        fetched = download(argument, max_size=max_size)
        declared = fetched.content_type if "/" in (fetched.content_type or "") else None
        return load_page(fetched.body, url or fetched.url, encoding or declared, format, max_size)
    saved = Snapshot()
    with suppress(OSError, ValueError):
        saved = Snapshot.load(snapshot_path(Path(argument)))
    return load_page(Path(argument), url or saved.url, encoding or saved.encoding, format, max_size)
