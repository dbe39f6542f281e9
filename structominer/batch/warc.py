"""The pages in a web archive."""

from __future__ import annotations

import gzip
import io
import re
import zlib
from collections.abc import Iterator, Sequence
from typing import IO, TYPE_CHECKING

from structominer.batch.entries import Entry, Failure, Reading, Skipped
from structominer.errors import PageError
from structominer.extras import require
from structominer.page import MAX_SIZE, Page
from structominer.page.inputs import read_stream

if TYPE_CHECKING:
    from fastwarc.warc import WarcRecord

_PAGE_TYPE = re.compile(r"(?!image/).*(?:html|[/+]xml$)")
_VAGUE_TYPES = ("", "application/octet-stream", "text/plain", "unk", "unknown/unknown")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<[A-Za-z!?]")
_CHUNK_START = re.compile(rb"[0-9A-Fa-f]++[ \t]*+[;\r\n]")
_GZIP_START = b"\x1f\x8b"
_PIECE = 1024 * 1024


class Response(Entry):
    """An archived response, with its body as the server sent it."""

    content_type: str | None = None
    codings: Sequence[str] = ()
    """Its content and transfer encodings, in the order that they were applied."""

    def load(self, reading: Reading) -> Page:
        body = self.content
        for coding in reversed(self.codings):
            try:
                body = _decoded(body, coding, reading.max_size + 1)
            except (OSError, zlib.error) as error:
                # Some archivers store the decoded body under the headers that it came with.
                if not _MARKUP.match(body):
                    raise PageError(f"the response is not valid {coding}: {error}") from None
        return self._decode(body, self.url, self.content_type, reading)


def _decoded(body: bytes, coding: str, limit: int) -> bytes:
    """The body with one encoding undone, up to the limit. Like browsers, it ignores odd names."""
    from fastwarc.stream_io import BrotliReader, ChunkedReader, ZstdReader

    if coding in ("gzip", "x-gzip", "deflate"):
        return _inflated(body, limit)
    if coding == "chunked":
        return ChunkedReader(io.BytesIO(body)).read() if _CHUNK_START.match(body) else body
    if coding not in ("br", "zstd"):
        return body
    reader = (BrotliReader if coding == "br" else ZstdReader)(io.BytesIO(body))
    unpacked = bytearray()
    while len(unpacked) < limit and (piece := reader.read(_PIECE)):
        unpacked += piece
    return bytes(unpacked)


def _inflated(body: bytes, limit: int) -> bytes:
    """FastWARC's own reader would take a cut body for a whole one."""
    if body.startswith(_GZIP_START):
        return read_stream(io.BytesIO(body), ".gz", limit - 1)
    has_header = int.from_bytes(body[:2]) % 31 == 0 and body[:1] and body[0] & 15 == 8
    inflater = zlib.decompressobj(zlib.MAX_WBITS if has_header else -zlib.MAX_WBITS)
    unpacked = inflater.decompress(body, limit)
    if not inflater.eof and len(unpacked) < limit:
        raise OSError("it is cut short")
    return unpacked


def read_archive(stream: IO[bytes], name: str) -> Iterator[Entry | Skipped]:
    """Each whole response of a WARC file, and then a failure if the file is damaged or cut."""
    require("warc", "fastwarc")
    from fastwarc.warc import ArchiveIterator

    if not stream.seekable():  # FastWARC would panic.
        yield Failure(name, PageError("an archive cannot be read from a pipe; save it as a file"))
        return
    count = last_start = 0
    try:
        for record in ArchiveIterator(stream, parse_http=False):
            last_start = record.stream_pos
            found = _read_record(record)
            count += 1
            if isinstance(found, Entry):
                found.archive = name
            if found is not None:
                yield found
        _check_last_member(stream, last_start)
    except (OSError, EOFError, zlib.error) as error:
        if isinstance(error, ConnectionError | TimeoutError) or getattr(error, "errno", None):
            raise  # The fault is the file system's, not the archive's.
        problem = f"cut short or damaged after {count:,} whole record{'s' * (count != 1)}"
        reason = f"the archive is {problem if count else 'damaged, or is not WARC'}: {error}"
        yield Failure(name, PageError(reason))
    else:
        if not count:
            yield Failure(name, PageError("the archive is empty"))


def _read_record(record: WarcRecord) -> Entry | Skipped | None:
    """What the record holds. FastWARC ends quietly at a cut, so every length is checked."""
    if not (record.headers.get("Content-Length") or "").isdecimal():
        raise EOFError("a record's header is incomplete")
    kind = record.headers.get("WARC-Type", "")
    url = (record.headers.get("WARC-Target-URI") or "").strip("<>")
    holds_page = kind in ("response", "resource") and not url.startswith(("dns:", "metadata:"))
    if holds_page and record.is_http:
        record.parse_http(auto_decode="none", strict_mode=False)
    reason = _why_no_page(record) if holds_page else None
    length = record.content_length
    is_read = holds_page and reason is None and length <= MAX_SIZE
    body = record.reader.read(length) if is_read and length else b""
    if len(body) + record.reader.consume() < length:
        raise EOFError("the file ends inside a record")
    if not holds_page:
        return Skipped(url, "revisit record") if kind == "revisit" else None
    if reason or (_media_type(record) in _VAGUE_TYPES and not _may_be_markup(record, body)):
        return Skipped(url, reason or "not a page")
    if not is_read:
        return Failure(url, PageError(f"the record is larger than {MAX_SIZE >> 20} MiB"))
    return _response(record, url, body)


def _why_no_page(record: WarcRecord) -> str | None:
    status = record.http_headers.status_code if record.is_http else None
    if status is not None and (not 200 <= status < 300 or status in (204, 206)):
        return f"status {status}"
    media_type = _media_type(record)
    return None if media_type in _VAGUE_TYPES or _PAGE_TYPE.match(media_type) else "not a page"


def _may_be_markup(record: WarcRecord, body: bytes) -> bool:
    is_encoded = _header(record, "Content-Encoding") or _header(record, "Transfer-Encoding")
    return bool(_MARKUP.match(body) or (is_encoded and not _media_type(record)))


def _header(record: WarcRecord, name: str) -> str:
    headers = record.http_headers if record.is_http else record.headers
    return ", ".join(headers.get_multiple(name))


def _words(record: WarcRecord, name: str) -> list[str]:
    return re.findall(r"[\w-]+", _header(record, name).lower())


def _media_type(record: WarcRecord) -> str:
    return re.split("[;,]", _header(record, "Content-Type"))[0].strip().lower()


def _response(record: WarcRecord, url: str, body: bytes) -> Entry:
    transfer = _words(record, "Transfer-Encoding")
    stated = _header(record, "Content-Length")
    is_short = not transfer and stated.isdecimal() and len(body) < int(stated[:20])
    if is_short or "WARC-Truncated" in record.headers or "WARC-Segment-Number" in record.headers:
        return Failure(url, PageError("the crawler saved only a part of this page"))
    response = Response(url, body, url or None)
    response.content_type = _header(record, "Content-Type")
    response.codings = [*_words(record, "Content-Encoding"), *transfer]
    return response


def _check_last_member(stream: IO[bytes], start: int) -> None:
    """Raise if a gzipped archive is cut where that leaves no part of a record."""
    stream.seek(0)
    if stream.read(2) == _GZIP_START:
        stream.seek(start)
        stream.seek(start if stream.read(3) == _GZIP_START + b"\x08" else 0)
        with gzip.open(stream) as rest:
            while rest.read(_PIECE):
                pass
