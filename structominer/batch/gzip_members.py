"""Reads a gzipped archive member by member, so that damage to one loses no other."""

from __future__ import annotations

import io
import zlib
from collections.abc import Iterator
from contextlib import suppress
from importlib import import_module
from typing import IO, Any

from structominer.fetch.encodings import GZIP_MAGIC

try:
    _fast_zlib = import_module("isal.isal_zlib")  # It comes with the `warc` extra.
except ImportError:
    _fast_zlib = zlib

_GZIP_WRAPPER = 31
_READ_SIZE = 16 * 1024
_MAX_BUFFERED_BYTES = 8 * 1024 * 1024
_PADDING = b"\0\r\n "


class DamagedMember(Exception):
    """Some bytes of the file cannot be unpacked. The next read goes on after them."""


class GzipMembers(io.RawIOBase):
    """The unpacked bytes of a seekable file. A member is given out once its checksum is right."""

    trailing_bytes = 0
    """How many bytes after the last member are not gzip."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._pieces = self._read_members()
        self._piece = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while not self._piece:
            piece = next(self._pieces, None)
            if piece is None:
                return 0
            if isinstance(piece, DamagedMember):
                raise piece
            self._piece = memoryview(piece)
        size = min(len(buffer), len(self._piece))
        buffer[:size], self._piece = self._piece[:size], self._piece[size:]
        return size

    def _read_members(self) -> Iterator[bytes | DamagedMember]:
        size = self._file.seek(0, io.SEEK_END)
        start = 0
        while start < size:
            try:
                held, unpacked = [], 0
                for piece in self._inflate(start):
                    unpacked += len(piece)
                    if unpacked <= _MAX_BUFFERED_BYTES:
                        held.append(piece)
            except (EOFError, _fast_zlib.error) as error:
                end = self._find_member(start + 1) or size
                yield from self._report_damage(start, end, size, isinstance(error, EOFError))
            else:
                end = self._file.tell()
                yield from held if unpacked <= _MAX_BUFFERED_BYTES else self._inflate(start)
            start = end

    def _inflate(self, start: int) -> Iterator[bytes]:
        """The pieces of one member. The file is left at its end."""
        self._file.seek(start)
        inflater = _fast_zlib.decompressobj(_GZIP_WRAPPER)
        while not inflater.eof:
            if not (packed := self._file.read(_READ_SIZE)):
                raise EOFError
            yield inflater.decompress(packed)
        self._file.seek(-len(inflater.unused_data), io.SEEK_CUR)

    def _report_damage(
        self, start: int, end: int, size: int, is_cut: bool
    ) -> Iterator[bytes | DamagedMember]:
        """Treat bytes that do not unpack as padding, trailing data, a cut or damage."""
        self._file.seek(start)
        head = self._file.read(min(end - start, _READ_SIZE))
        if len(head) == end - start and not head.strip(_PADDING) and len(head) < 20:
            return  # Too short to have been a member.
        differences = sum(one != other for one, other in zip(head, GZIP_MAGIC, strict=False))
        if start and end == size and differences > 1:
            self.trailing_bytes = end - start
        elif is_cut and end == size:
            if not start:  # The archive was gzipped as a whole, so its first records are whole.
                with suppress(EOFError):
                    yield from self._inflate(start)
            yield DamagedMember("the archive is cut short")
        else:
            lost = f"{end - start:,} bytes from byte {start:,} on are lost"
            yield DamagedMember(f"a gzip member is damaged: {lost}")

    def _find_member(self, position: int) -> int | None:
        """Where the next member starts that holds a WARC record."""
        while True:
            self._file.seek(position)
            window = self._file.read(2 * _READ_SIZE)
            if not window:
                return None
            at = -1
            while 0 <= (at := window.find(GZIP_MAGIC, at + 1)) < _READ_SIZE:
                if _starts_a_record(window[at:]):
                    return position + at
            position += _READ_SIZE


def _starts_a_record(packed: bytes) -> bool:
    try:  # Not with ISA-L, which decodes ahead and would fail on damage further in.
        return zlib.decompressobj(_GZIP_WRAPPER).decompress(packed, 5) == b"WARC/"
    except zlib.error:
        return False
