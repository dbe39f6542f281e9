"""Refuses a workbook that is small on disk and vast in memory, before any of it is built."""

from __future__ import annotations

import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from typing import IO

from structominer.errors import PageError
from structominer.tables.grid import MAX_EMPTY_CELLS

MAX_UNPACKED = 512 * 1024 * 1024

# The address of a cell that holds something. One that is only styled is empty.
_ADDRESS = re.compile(
    rb"""<(?:\w++:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,10})[^<>]*+(?<!/)>(?!</)"""
)
_STRING_USED = re.compile(rb"""t=["']s["'][^<>]*+>\s*+<(?:\w++:)?v>([0-9]{1,10})<""")
_STRING_END = re.compile(rb"</(?:\w++:)?si>")


def checked_sheets(file: IO[bytes]) -> Iterator[bytes]:
    """The XML of each sheet, as it passes."""
    try:
        with zipfile.ZipFile(file) as archive:
            yield from _check_parts(archive)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise PageError(
            f"the file is no readable workbook ({error}); save it as .xlsx, without a password"
        ) from None


def _check_parts(archive: zipfile.ZipFile) -> Iterator[bytes]:
    parts = [part for part in archive.infolist() if "/media/" not in part.filename]
    size = sum(part.file_size for part in parts)
    _check_size(size)
    string_sizes: list[int] = []
    for part in parts:
        if part.filename.lower().endswith("sharedstrings.xml"):
            string_sizes = list(map(len, _STRING_END.split(archive.read(part))))
    for part in parts:
        content = archive.read(part)
        if b"sheetData" in content:
            cells = _check_gaps(content)
            # Each use of a shared string is a copy. Few sheets have enough of them to be counted.
            if cells * max(string_sizes, default=0) > MAX_UNPACKED - size:
                uses = Counter(map(int, _STRING_USED.findall(content)))
                size += sum(uses[index] * length for index, length in enumerate(string_sizes))
                _check_size(size)
            yield content


def _check_size(size: int) -> None:
    if size > MAX_UNPACKED:
        raise PageError(f"the workbook unpacks to more than the limit of {MAX_UNPACKED >> 20} MiB")


def _check_gaps(sheet: bytes) -> int:
    """Refuse a sheet whose cells lie too far apart. Returns how many it has."""
    addresses = _ADDRESS.findall(sheet)
    if not addresses:
        return sheet.count(b"c>")
    letters = max({letters.upper() for letters, _ in addresses}, key=lambda it: (len(it), it))
    width = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
    height = max(map(int, {row for _, row in addresses}))
    if width * height > MAX_EMPTY_CELLS + 10 * len(addresses):
        raise PageError(
            f"a sheet reaches {letters.decode()}{height} with only {len(addresses):,} cells filled,"
            f" past the limit of {MAX_EMPTY_CELLS:,} empty cells; delete its outlying cells"
        )
    return len(addresses)
