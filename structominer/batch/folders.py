"""The files in a folder, and which of them are pages."""

from __future__ import annotations

import heapq
import itertools
import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO

from structominer.batch.entries import Entry, Failure, File, Skipped
from structominer.page.file_types import could_be_page

_JSON_NAME = re.compile(r"\A[^.].*\.json(?:\.gz)?\Z", re.IGNORECASE)
_OWN_FORMAT = re.compile(rb'\s*+\{\s*+"format": "structominer-')
_NAMES_PER_RUN = 4096
_FOLDER, _SPECIAL = "\0d", "\0s"


def walk(folder: str, above: tuple[str, ...] = ()) -> Iterator[Entry | Skipped]:
    """Every file in and below a folder, in name order, as a page or as skipped."""
    real = os.path.realpath(folder)
    if real in above:
        return  # A link to a folder that is being read.
    try:
        names = _sorted_names(folder)
    except OSError as error:
        yield Failure(folder, error)
        return
    prefix = "" if folder == "." else folder.rstrip(os.sep) + os.sep
    for name in names:
        path = prefix + name.partition("\0")[0]
        if name.endswith(_SPECIAL):
            yield Skipped(path, "not a page")
        elif not name.endswith(_FOLDER):
            yield _classify(path)
        elif name.startswith("."):
            yield Skipped(path, "hidden folder")
        else:
            yield from walk(path, (*above, real))


def _classify(path: str) -> Entry | Skipped:
    def opener() -> IO[bytes]:
        return Path(path).open("rb")

    name = path.rpartition(os.sep)[2]
    if could_be_page(name, opener):
        return File(path)
    return Skipped(path, "not a page", File(path) if is_json_page(name, opener) else None)


def is_json_page(name: str, opener: Callable[[], IO[bytes]]) -> bool:
    """Whether a file is JSON, other than a snapshot, a baseline or a template."""
    if not _JSON_NAME.match(name):
        return False
    try:
        with opener() as file:
            return not _OWN_FORMAT.match(file.read(64))
    except OSError:
        return True  # Reading it will give the error.


def _sorted_names(folder: str) -> Iterator[str]:
    """Sorted names, with a suffix on folders and special files.

    Each sorted run is kept as one string, which takes far less memory than a list of names.
    """
    runs = []
    with os.scandir(folder) as found:
        while run := sorted(map(_marked_name, itertools.islice(found, _NAMES_PER_RUN))):
            runs.append("/".join(run))
    return heapq.merge(*((name[0] for name in re.finditer("[^/]+", run)) for run in runs))


def _marked_name(found: os.DirEntry[str]) -> str:
    try:
        if found.is_dir():
            return found.name + _FOLDER
        return found.name if found.is_file() or found.is_symlink() else found.name + _SPECIAL
    except OSError:  # A symbolic link loop: reading it will give the error.
        return found.name
