"""The pages in a web archive (WARC, ISO 28500)."""

from __future__ import annotations

import io
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import IO

from structominer.batch.entries import Entry, Failure, LoadOptions, Skipped
from structominer.batch.gzip_members import DamagedMember, GzipMembers
from structominer.errors import PageError
from structominer.fetch import without_credentials
from structominer.fetch.encodings import GZIP_MAGIC, decode_body
from structominer.page import MAX_SIZE, Page

_UNSUPPORTED = {
    ".wacz": "a .wacz file is not read; unzip it, and give its `archive` folder",
    ".zst": "a .warc.zst file is not read; unpack it first, with `zstd -d` or `zstdwarccat`",
}
_MAX_HEADER_SIZE = 1024 * 1024
_VERSION_LINE = re.compile(rb"WARC/\d\.\d+\r?\n\Z")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_STATUS_LINE = re.compile(rb"\s*+HTTP/[\d.]++ ++(\d{3})", re.IGNORECASE)
_HTTP_HEADER = re.compile(
    rb"\n(content-(?:type|length|encoding)|transfer-encoding)[ \t]*:(.*(?:\n[ \t].*)*)", re.I
)
_PAGE_TYPE = re.compile(r"(?!image/).*(?:html|[/+]xml$)")
_GENERIC_TYPES = ("", "application/octet-stream", "text/plain", "unk", "unknown/unknown")
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*+<[A-Za-z!?]")
_READABLE = re.compile(_MARKUP.pattern + rb'|\s*+[{\[]\s*+["{\[]')
_CUT = "the archive is cut short"

_Headers = dict[str, str]
"""By lower-case name. The values of a repeated HTTP header are joined by commas."""


class _DamagedRecord(Exception):
    pass


class ArchivedResponse(Entry):
    """An archived response, with its body as the server sent it."""

    content_type = ""
    encodings = ""
    """Its content and transfer encodings, in the order that they were applied."""
    date = ""
    """The record's WARC-Date."""

    @property
    def fetched(self) -> datetime | None:
        try:
            moment = datetime.fromisoformat(self.date)
        except ValueError:
            return None
        return moment.replace(tzinfo=moment.tzinfo or UTC) if "T" in self.date else None

    def load(self, options: LoadOptions) -> Page:
        return options.load(
            self.unpack(options.max_size), self.url, self.content_type, self.fetched
        )

    def unpack(self, max_size: int) -> bytes:
        """The body, with its encodings undone."""
        body: bytes = self.content
        for encoding in reversed(self.encodings.replace(",", " ").split()):
            try:
                body = decode_body(body, encoding, max_size)
            except PageError:
                # Some archivers store the decoded body under the headers that it came with.
                if not _READABLE.match(body):
                    raise
        return body


def read_archive(file: IO[bytes], name: str) -> Iterator[Entry | Skipped]:
    """Each response of a WARC file, with a failure in the place of each damaged record."""
    refusal = _UNSUPPORTED.get(name[name.rfind(".") :].lower())
    if refusal or not file.seekable():
        reason = refusal or "an archive cannot be read from a pipe; save it as a file"
        yield Failure(name, PageError(reason))
        return
    start = file.read(5)
    file.seek(0)
    is_packed = start.startswith(GZIP_MAGIC) or (".gz" in name[-8:].lower() and start != b"WARC/")
    members = GzipMembers(file) if is_packed else None
    yield from _read_records(io.BufferedReader(members) if members else file, name)
    if members and members.trailing_bytes:
        yield Skipped(f"{name} ({members.trailing_bytes:,} bytes)", "data after an archive's end")


def _read_records(stream: IO[bytes], name: str) -> Iterator[Entry | Skipped]:
    whole, is_recovering = 0, False
    while True:
        try:
            line = stream.readline(_MAX_HEADER_SIZE)
            if not line:
                break
            if not _VERSION_LINE.search(line):
                if is_recovering or not line.strip(b"\0\r\n "):
                    continue
                is_cut = not line.endswith(b"\n") and b"WARC/".startswith(line[:5])
                problem = "a record is damaged" if whole else "the file is damaged, or is not WARC"
                raise _DamagedRecord(_CUT if is_cut else problem)
            is_recovering = False
            found = _read_record(stream)
        except (DamagedMember, _DamagedRecord) as damage:
            is_recovering = True
            where = f"after {whole:,} whole record{'s' * (whole != 1)}"
            yield Failure(name, PageError(f"{damage} ({where})"))
            continue
        whole += 1
        if isinstance(found, Entry):
            found.archive = name
        if found is not None:
            yield found
    if not whole and not is_recovering:
        yield Failure(name, PageError("the archive is empty"))


def _read_record(stream: IO[bytes]) -> Entry | Skipped | None:
    """Read the rest of a record, after its version line."""
    record = _read_warc_headers(stream)
    length = int(record["content-length"])
    kind = record.get("warc-type")
    url = without_credentials(record.get("warc-target-uri", "").strip("<>"))
    holds_page = kind in ("response", "resource") and not url.startswith(("dns:", "metadata:"))
    block = stream.read(min(length, _MAX_HEADER_SIZE))
    found: Entry | Skipped | None = Skipped(url, "revisit record") if kind == "revisit" else None
    left = length - len(block)
    if holds_page:
        found = _response(record, url, block, length)
    response = found.json_page if isinstance(found, Skipped) else found
    if left and isinstance(response, ArchivedResponse):
        rest = stream.read(left)
        response.content += rest
        left -= len(rest)
    while left and (unused := stream.read(min(left, _MAX_HEADER_SIZE))):
        left -= len(unused)
    if left:
        raise _DamagedRecord(_CUT)
    if stream.readline(2).strip():
        raise _DamagedRecord("a record is damaged: it does not end where its length says")
    return found


def _read_warc_headers(stream: IO[bytes]) -> _Headers:
    headers, room = {}, _MAX_HEADER_SIZE
    while (line := stream.readline(room)) not in (b"\r\n", b"\n"):
        room -= len(line)
        if not line.endswith(b"\n"):
            raise _DamagedRecord(_CUT if room else "a record's header is larger than 1 MiB")
        name, _, value = line.decode(errors="replace").partition(":")
        headers[name.lower()] = value.strip()
    if not re.fullmatch("[0-9]{1,18}", headers.get("content-length", "")):
        raise _DamagedRecord("a record is damaged: its header has no length")
    if "warc-type" not in headers:
        raise _DamagedRecord("a record is damaged: its header has no type")
    return headers


def _response(record: _Headers, url: str, block: bytes, length: int) -> Entry | Skipped:
    """The page in a record. `block` is the start of its content, which has `length` bytes."""
    status, headers, offset = 200, record, 0
    if record.get("content-type", "").lower().startswith("application/http"):
        if not (head := _parse_http(block)):
            return Failure(url, PageError("the HTTP header is damaged, or is larger than 1 MiB"))
        status, headers, offset = head
    if not 200 <= status < 300 or status in (204, 206):
        return Skipped(url, f"status {status}")
    response = ArchivedResponse(url, block[offset:], url or None)
    response.date = record.get("warc-date", "")
    response.content_type = headers.get("content-type", "")
    transfer = headers.get("transfer-encoding", "")
    response.encodings = f"{headers.get('content-encoding', '')} {transfer}".strip()
    stated = [] if transfer else re.findall("[0-9]{1,18}", headers.get("content-length", ""))
    is_partial = "warc-truncated" in record or "warc-segment-number" in record
    entry: Entry = response
    if is_partial or any(length - offset < int(size) for size in stated):
        entry = Failure(url, PageError("the crawler saved only a part of this page"))
    elif length - offset > MAX_SIZE:
        entry = Failure(url, PageError(f"the record is larger than {MAX_SIZE >> 20} MiB"))
    media_type = re.split("[;,]", response.content_type)[0].strip().lower()
    if media_type in _GENERIC_TYPES:
        is_page = bool(_MARKUP.match(response.content) or (response.encodings and not media_type))
    else:
        is_page = bool(_PAGE_TYPE.match(media_type))
    is_json = media_type.endswith(("/json", "+json"))
    return entry if is_page else Skipped(url, "not a page", entry if is_json else None)


def _parse_http(block: bytes) -> tuple[int, _Headers, int] | None:
    """The final status, the headers that describe the body, and the offset of the body."""
    start = 0
    while line := _STATUS_LINE.match(block, start):
        status, end = int(line[1]), _BLANK_LINE.search(block, line.end())
        if not end:
            return None if 200 <= status < 300 else (status, {}, len(block))
        if status >= 200 or not _STATUS_LINE.match(block, end.end()):
            headers: _Headers = {}
            for name, value in _HTTP_HEADER.findall(block, start, end.start()):
                name, value = name.decode().lower(), " ".join(value.decode("latin-1").split())
                headers[name] = f"{headers[name]}, {value}" if name in headers else value
            return status, headers, end.end()
        start = end.end()  # An interim response, such as 100 Continue or 103 Early Hints.
    return None
