"""Distinguishes files of markup, and archives of them, from other files."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import IO

_PAGE_NAME = re.compile(
    r"\.(?:(?:[xs]?html?|xml|rss|atom|warc)(?:\.gz)?|wacz|warc\.zst)\Z", re.IGNORECASE
)
# These may contain markup, but are no pages. The extract command's outputs are among them.
_OTHER_NAME = re.compile(
    r"\A\.structominer-|\.(?:svg|md|py|js|css|jsonl?|ndjson|csv)(?:\.gz)?\Z"
    r"|\.(?:jsonl?|ndjson|csv|parquet)\.(?:part|resume|earlier(?:\.\d+)?)\Z",
    re.IGNORECASE,
)
_TAG = re.compile(rb"<(?:!doctype\s|!--|\?xml|[a-z][a-z0-9:]*+(?:/?>|\s++[\w:-]++=))|\AWARC/", re.I)
_PACKED_OR_BINARY = re.compile(rb"\A%PDF-|\A\x89PNG|\A\xff\xd8|\AGIF8|\APK\x03|\ARIFF|\APAR1")
_SNIFFED_BYTES = 4096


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
