"""From files, folders, archives, URLs and pages in memory to the entries of a batch."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from structominer.batch.entries import Address, Entry, Failure, File, LoadOptions, Skipped
from structominer.errors import PageError
from structominer.page import Page

ARCHIVE_NAME = re.compile(r"\.(?:warc(?:\.gz|\.zst)?(?:\.open)?|wacz)\Z", re.IGNORECASE)
_WILDCARD = re.compile(r"[*?\[]")


def find_pages(*locations: str | os.PathLike[str]) -> Iterator[Entry | Skipped]:
    """Inputs for `extract_many` from files, folders, globs, WARC files and http(s) URLs.

    Nothing is read or downloaded until the batch comes to it.
    """
    for found in find_files(locations):
        if not is_archive(found):
            yield found
            continue
        from structominer.batch.warc import read_archive

        try:
            with Path(found.source).open("rb") as stream:
                yield from read_archive(stream, found.source)
        except OSError as error:
            yield Failure(found.source, error)


def find_files(locations: Iterable[str | os.PathLike[str]]) -> Iterator[Entry | Skipped]:
    """As `find_pages`, but each archive is one entry."""
    for location in locations:
        if not isinstance(location, str):
            yield from _find_at_path(os.fspath(location))
        elif location.lower().startswith(("http://", "https://")):
            yield Address(location)
        elif _WILDCARD.search(location) and not os.path.lexists(location):
            yield from _find_by_glob(location)
        else:
            yield from _find_at_path(location)


def is_archive(found: Entry | Skipped) -> bool:
    return isinstance(found, File) and bool(ARCHIVE_NAME.search(found.source))


def _find_by_glob(pattern: str) -> Iterator[Entry | Skipped]:
    import glob

    paths = sorted(glob.iglob(pattern, recursive=True), key=lambda path: path.split(os.sep))  # noqa: PTH206, PTH207
    if not paths:
        yield Failure(pattern, PageError("no such file, and no file matches it as a pattern"))
    folder = None
    for path in paths:
        if folder is None or not path.startswith(folder):  # `**` matches a folder's files too.
            folder = path.rstrip(os.sep) + os.sep
            yield from _find_at_path(path)


def _find_at_path(path: str) -> Iterator[Entry | Skipped]:
    if not os.path.isdir(path):  # noqa: PTH112
        yield File(path)
        return
    from structominer.batch.folders import walk

    has_markup = has_json = False
    for found in walk(path):
        if isinstance(found, Skipped):
            has_json = has_json or found.json_page is not None
        else:
            has_markup = True
        yield found
    if not has_markup:
        yield NoPages(path, has_json)


class NoPages(Failure):
    """A folder without markup. It is no failure if it has JSON that the class reads."""

    def __init__(self, folder: str, has_json: bool) -> None:
        remark = ", only JSON, which is not what the fields read" if has_json else ""
        super().__init__(folder, PageError(f"the folder has no pages{remark}"))
        self.has_json = has_json


def select_pages(
    found: Iterable[Entry | Skipped], options: LoadOptions
) -> Iterator[Entry | Skipped]:
    """What was found, with JSON as pages if the options take it."""
    if not options.takes_json:
        return iter(found)
    return (
        (one.json_page or one) if isinstance(one, Skipped) else one
        for one in found
        if not (isinstance(one, NoPages) and one.has_json)
    )


def entries_of(
    inputs: Iterable[Any], options: LoadOptions
) -> Iterator[tuple[Any, Entry | Skipped]]:
    """Each page that the inputs of `extract_many` stand for, beside its input."""
    for position, given in enumerate(inputs):
        if isinstance(given, Entry | Skipped | os.PathLike):
            found = find_pages(given) if isinstance(given, os.PathLike) else [given]
            for one in select_pages(found, options):
                yield given, one
        else:
            page, url = given if isinstance(given, tuple) and len(given) == 2 else (given, None)
            yield given, entry_for(page, f"<input {position}>", url and str(url), options)


def entry_for(page: Any, name: str, url: str | None, options: LoadOptions) -> Entry:
    """The entry of one page. Open files and responses are read now: workers cannot take them."""
    if isinstance(page, bytes | str):
        return Entry(url or name, page, url)
    if isinstance(page, os.PathLike):
        return File(os.fspath(page), url=url)
    is_response = hasattr(page, "headers") or (not isinstance(page, Page) and hasattr(page, "url"))
    if is_response:
        options = options._replace(url=None, encoding=None, fetched=None)
    try:
        loaded = Entry(name, page, url).load(options)
    except (PageError, OSError) as error:
        return Failure(url or name, error)
    return Entry(url or (is_response and loaded.url) or name, loaded)
