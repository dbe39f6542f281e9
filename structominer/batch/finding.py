"""From files, folders, archives, URLs and pages in memory to the entries of a batch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from structominer.batch.entries import Address, Entry, Failure, File, Reading, Skipped
from structominer.errors import PageError

ARCHIVE_NAME = re.compile(r"\.warc(?:\.gz)?(?:\.open)?\Z", re.IGNORECASE)
_WILDCARD = re.compile(r"[*?\[]")


def find_pages(*locations: str | os.PathLike[str]) -> Iterator[Entry | Skipped]:
    """Inputs for `extract_many` from files, folders, globs, WARC files and http(s) URLs.

    Nothing is read or downloaded until the batch comes to it.
    """
    return _with_archives_read(found for location in locations for found in _at(location))


def count_pages(*locations: str) -> int | None:
    """How many pages there are, or `None` if an archive would have to be read to tell."""
    count = 0
    for found in (found for location in locations for found in _at(location)):
        if _is_archive(found):
            return None
        count += isinstance(found, Entry)
    return count


def _at(location: str | os.PathLike[str]) -> Iterable[Entry | Skipped]:
    if not isinstance(location, str):
        return _at_path(os.fspath(location))
    if location.lower().startswith(("http://", "https://")):
        return [Address(location)]
    is_pattern = _WILDCARD.search(location) and not os.path.lexists(location)
    return _at_pattern(location) if is_pattern else _at_path(location)


def _at_pattern(pattern: str) -> Iterator[Entry | Skipped]:
    import glob

    paths = sorted(glob.iglob(pattern, recursive=True), key=lambda path: path.split(os.sep))  # noqa: PTH206, PTH207
    if not paths:
        yield Failure(pattern, PageError("no such file, and no file matches it as a pattern"))
    folder = None
    for path in paths:
        if folder is None or not path.startswith(folder):  # `**` also matches what is inside.
            folder = path.rstrip(os.sep) + os.sep
            yield from _at_path(path)


def _at_path(path: str) -> Iterator[Entry | Skipped]:
    if not os.path.isdir(path):  # noqa: PTH112
        yield File(path)
        return
    from structominer.batch.folders import walk

    is_empty = True
    for found in walk(path):
        is_empty = is_empty and isinstance(found, Skipped)
        yield found
    if is_empty:
        yield Failure(path, PageError("the folder has no pages"))


def _is_archive(found: Entry | Skipped) -> bool:
    return isinstance(found, File) and bool(ARCHIVE_NAME.search(found.source))


def _with_archives_read(files: Iterable[Entry | Skipped]) -> Iterator[Entry | Skipped]:
    for found in files:
        if not _is_archive(found):
            yield found
            continue
        from structominer.batch.warc import read_archive

        try:
            with Path(found.source).open("rb") as stream:
                yield from read_archive(stream, found.source)
        except OSError as error:
            yield Failure(found.source, error)


def entries_of(inputs: Iterable[Any], reading: Reading) -> Iterator[tuple[Any, Entry | Skipped]]:
    """Each page that the inputs of `extract_many` stand for, beside its input."""
    for position, given in enumerate(inputs):
        if isinstance(given, Entry | Skipped):
            yield given, given
        elif isinstance(given, os.PathLike):
            yield from ((given, found) for found in find_pages(given))
        else:
            page, url = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
            yield given, entry_for(page, f"<input {position}>", url and str(url), reading)


def entry_for(page: Any, name: str, url: str | None, reading: Reading) -> Entry:
    """The entry of one page. Open files and responses are read now: they cannot wait or travel."""
    if isinstance(page, bytes | str):
        return Entry(url or name, page, url)
    if isinstance(page, os.PathLike):
        return File(os.fspath(page), url=url)
    try:
        knows_itself = hasattr(page, "headers")
        own = reading._replace(url=None, encoding=None) if knows_itself else reading
        loaded = Entry(name, page, url).load(own)
    except (PageError, OSError) as error:
        return Failure(url or name, error)
    return Entry(url or (knows_itself and loaded.url) or name, loaded)
