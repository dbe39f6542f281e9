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

_PAGE_NAME = re.compile(r"\.(?:[xs]?html?|xml|rss|atom|warc)(?:\.gz)?\Z", re.IGNORECASE)
# These may quote markup. The extract command's own drafts and outputs are among them.
_OTHER_NAME = re.compile(
    r"\A\.structominer-"
    r"|\.(?:svg|md|py|js|css|jsonl?|ndjson|csv)(?:\.gz|\.part|\.earlier(?:\.\d+)?)?\Z",
    re.IGNORECASE,
)
_TAG = re.compile(rb"<(?:!doctype\s|!--|\?xml|[a-z][a-z0-9:]*+(?:/?>|\s++[\w:-]++=))|\AWARC/", re.I)
_PACKED_OR_BINARY = re.compile(rb"\A%PDF-|\A\x89PNG|\A\xff\xd8|\AGIF8|\APK\x03|\ARIFF|\APAR1")
_SNIFFED_BYTES = 4096
_NAMES_IN_A_RUN = 4096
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
        if not name.endswith(_FOLDER):
            is_page = not name.endswith(_SPECIAL) and is_page_file(path)
            yield File(path) if is_page else Skipped(path, "not a page")
        elif name.startswith("."):
            yield Skipped(path, "hidden folder")
        else:
            yield from walk(path, (*above, real))


def is_page_file(path: str) -> bool:
    """Whether a folder's reader would take this file."""
    return could_be_page(path.rpartition(os.sep)[2], lambda: Path(path).open("rb"))


def is_named_as_page(name: str) -> bool:
    return bool(_PAGE_NAME.search(name)) and not name.startswith(".")


def could_be_page(name: str, opener: Callable[[], IO[bytes]]) -> bool:
    """Whether a file is a page or an archive, by its name or else by a tag near its start."""
    if is_named_as_page(name):
        return True
    if _OTHER_NAME.search(name):
        return False
    import gzip
    import zlib

    try:
        with opener() as file:
            is_packed = name.lower().endswith(".gz")
            start = (gzip.open(file) if is_packed else file).read(_SNIFFED_BYTES)  # noqa: SIM115
    except (OSError, EOFError, zlib.error):
        return True  # Reading it will give the error.
    # Without its zero bytes, a tag in UTF-16 is like any other.
    return not _PACKED_OR_BINARY.match(start) and bool(_TAG.search(start.replace(b"\0", b"")))


def _sorted_names(folder: str) -> Iterator[str]:
    """Names, with a mark after all but files. Packed in runs, they take a fifth of the memory."""
    runs = []
    with os.scandir(folder) as found:
        while run := sorted(map(_marked_name, itertools.islice(found, _NAMES_IN_A_RUN))):
            runs.append("/".join(run))
    return heapq.merge(*((name[0] for name in re.finditer("[^/]+", run)) for run in runs))


def _marked_name(found: os.DirEntry[str]) -> str:
    try:
        if found.is_dir():
            return found.name + _FOLDER
        return found.name if found.is_file() or found.is_symlink() else found.name + _SPECIAL
    except OSError:  # A link that leads round in a circle: reading it will give the error.
        return found.name
