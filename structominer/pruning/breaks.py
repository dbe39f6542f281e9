"""Rewrites `</br>`, which browsers read as `<br>` and libxml2 ignores."""

from __future__ import annotations

import re

_MAYBE_BREAK = re.compile(rb"</[bB][rR]")
_LARGEST_SEARCHED = 4096  # In more bytes than this, the scanner is quicker than the search.


def respell_breaks(markup: bytes) -> bytes:
    """The markup with `<br >` for each such tag. Scripts, comments and attributes stay."""
    if len(markup) <= _LARGEST_SEARCHED and not _MAYBE_BREAK.search(markup):
        return markup
    from structominer.pruning._scanner import ffi, lib
    from structominer.pruning.program import native_dialect

    dialect, _names = native_dialect()
    size = len(markup)
    at = lib.find_break_end_tag(dialect, markup, size, 0)
    if at == size:
        return markup
    respelt = bytearray(markup)
    buffer = ffi.from_buffer(respelt)
    while at < size:
        respelt[at : at + 4] = b"<br "
        at = lib.find_break_end_tag(dialect, buffer, size, at)
    return bytes(respelt)
