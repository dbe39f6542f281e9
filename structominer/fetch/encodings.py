"""Undoes HTTP content and transfer encodings. Unlike HTTP clients, it notices a cut stream."""

from __future__ import annotations

import io
import re
import sys
import zlib
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec

from structominer.errors import PageError

GZIP_MAGIC = b"\x1f\x8b\x08"
_CHUNK_SIZE = re.compile(rb"(?:\r?\n)?([0-9A-Fa-f]{1,16})[ \t]*+(?:;[^\n]*+)?\r?(?:\n|\Z)")
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_CUT = "it is cut short"


def accepted_encodings() -> str:
    """The value for an Accept-Encoding header."""
    return "gzip, deflate, br" if find_spec("brotli") else "gzip, deflate"


def decode_body(body: bytes, encodings: str, max_size: int) -> bytes:
    """The body with the encodings of a header undone, or `PageError` if it is damaged or cut.

    Unknown names are ignored, as in browsers. Decoding stops once the result exceeds `max_size`.
    """
    for name in reversed(re.findall(r"[\w-]+", encodings.lower())):
        if name in _DECODERS and body and (len(body) <= max_size or name == "chunked"):
            try:
                body = _DECODERS[name](body, max_size + 1)
            except ImportError as error:
                reason = f"it needs {error.name}, which comes with the 'warc' extra"
                raise PageError(f"cannot decode the {name} body: {reason}") from None
            except Exception as error:  # Each library has an exception of its own.
                raise PageError(f"cannot decode the {name} body: {error}") from None
    return body


def _unchunk(body: bytes, limit: int) -> bytes:
    if not _CHUNK_SIZE.match(body):
        return body  # Some archivers join the chunks and keep the header.
    chunks: list[bytes] = []
    position = 0
    while line := _CHUNK_SIZE.match(body, position):
        if not (size := int(line[1], 16)):
            return b"".join(chunks)
        position = min(line.end() + size, len(body))
        chunks.append(body[line.end() : position])
    raise EOFError(_CUT)


def _gunzip(body: bytes, limit: int) -> bytes:
    """Every member, without the bytes that some servers send after the last."""
    stream, unpacked = io.BytesIO(body), bytearray()
    while True:
        inflater = zlib.decompressobj(16 + zlib.MAX_WBITS)
        while not inflater.eof and len(unpacked) < limit:
            if not (piece := stream.read(16 * 1024)):
                raise EOFError(_CUT)
            unpacked += inflater.decompress(piece, limit - len(unpacked))
        end = stream.seek(-len(inflater.unused_data), io.SEEK_CUR)
        if len(unpacked) >= limit or not body.startswith(GZIP_MAGIC[:2], end):
            return bytes(unpacked)


def _inflate(body: bytes, limit: int) -> bytes:
    if body.startswith(GZIP_MAGIC):
        return _gunzip(body, limit)
    has_header = int.from_bytes(body[:2]) % 31 == 0 and body[0] & 15 == 8
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    unpacked = inflater.decompress(body, limit)
    if not inflater.eof and len(unpacked) < limit:
        raise EOFError(_CUT)
    return unpacked


def _unbrotli(body: bytes, limit: int) -> bytes:
    decompressor = import_module("brotli").Decompressor()
    unpacked: bytes = decompressor.process(body, output_buffer_limit=limit)
    if not decompressor.is_finished() and len(unpacked) < limit:
        raise EOFError(_CUT)
    return unpacked


def _unzstd(body: bytes, limit: int) -> bytes:
    unpacked = bytearray()
    with import_module(_ZSTD).open(io.BytesIO(body)) as frames:
        while len(unpacked) < limit and (piece := frames.read(1024 * 1024)):
            unpacked += piece
    return bytes(unpacked)


_DECODERS: dict[str, Callable[[bytes, int], bytes]] = {
    "chunked": _unchunk,
    "gzip": _gunzip,
    "x-gzip": _gunzip,
    "deflate": _inflate,
    "br": _unbrotli,
    "zstd": _unzstd,
}
