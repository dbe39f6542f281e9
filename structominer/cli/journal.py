"""The record of an unfinished `extract` run, from which `--resume` goes on.

`OUTPUT.resume` starts with a line of JSON: the format, its version, a digest each of the class,
the options and the inputs, and the command, which is only for messages.

A line for each finished page follows: `CRC SIZE ERRORS`. ERRORS is a JSON array, or nothing.
SIZE is the length of the page's rows, which are the next bytes of `OUTPUT.part` or, for a format
that cannot be continued, follow the line. The CRC-32 covers both, so a run goes on after the last
page that reached the disk whole, however it ended.
"""

from __future__ import annotations

import hashlib
import json
import os
import re
import sys
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from structominer.batch.entries import Entry, File
from structominer.cli.outputs import open_unbuffered, sibling
from structominer.errors import FieldError, PageError, StructominerError
from structominer.storage import StorageError

_FORMAT, _VERSION = "structominer-resume", 1
_PAGE_LINE = re.compile(rb"([0-9a-f]{8}) ([0-9]{1,12}) (.*)\n")


class Fingerprint(NamedTuple):
    """Digests of all that decides a run's output."""

    document: str
    options: str
    inputs: str


_CHANGES = Fingerprint(
    "the class has changed", "the options have changed", "the inputs have changed"
)


def fingerprint(code: Iterable[Path], options: object, files: Iterable[Entry]) -> Fingerprint:
    """Input files are known by name, size and time of modification."""
    return Fingerprint(
        _digest(path.read_bytes() for path in code),
        _digest([ascii(options).encode()]),
        _digest(ascii((file.source, _size_and_mtime(file))).encode() for file in files),
    )


def _digest(parts: Iterable[bytes]) -> str:
    digest = hashlib.sha256()
    for part in parts:
        digest.update(part)
    return digest.hexdigest()


def _size_and_mtime(entry: Entry) -> tuple[int, int] | None:
    try:
        status = os.stat(entry.source) if isinstance(entry, File) else None  # noqa: PTH116
    except OSError:
        return None
    return status and (status.st_size, status.st_mtime_ns)


class Journal:
    """Opens the journal of an output, or raises `StorageError` if that would lose rows.

    Args:
        holds_rows: Whether the rows are kept here, because `OUTPUT.part` cannot be continued.
    """

    def __init__(
        self, output: Path, run: Fingerprint, command: str, resume: bool, holds_rows: bool
    ) -> None:
        self.path, self._part = sibling(output, ".resume"), sibling(output, ".part")
        self._holds_rows = holds_rows
        self._file = open_unbuffered(self.path, like=output)
        try:
            self._lock(output)
            self.is_resumed = self._has_work()
            if self.is_resumed:
                self._check(run, resume)
            else:
                header = {"format": _FORMAT, "version": _VERSION, **run._asdict()}
                header["command"] = command
                self._file.truncate(0)
                self._file.write(json.dumps(header).encode() + b"\n")
        except BaseException:
            self.close(keep=self.path.stat().st_size > 0)
            raise

    def _lock(self, output: Path) -> None:
        if sys.platform != "win32":
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise StorageError(f"another run is writing {output}") from None
            except OSError:
                return  # The file system has no locks.

    def _has_work(self) -> bool:
        """Whether an unfinished run has left rows. Deleting `OUTPUT.part` gives them up."""
        if not self._part.exists():
            return False
        return self._part.stat().st_size > 0 or any(rows for rows, _, _ in self._read_pages())

    def _check(self, run: Fingerprint, resume: bool) -> None:
        start_over = f"move or delete {self._part} to start again"
        if not resume:
            raise StorageError(
                "an unfinished run has left its rows; "
                f"add --resume to go on with it, or {start_over}"
            )
        try:
            with self.path.open("rb") as lines:
                header = json.loads(lines.readline())
            is_ours, is_newer = header["format"] == _FORMAT, header["version"] > _VERSION
        except (ValueError, LookupError, TypeError):
            is_ours = is_newer = False
        if not is_ours:
            raise StorageError(f"cannot resume: {self.path} is missing or damaged; {start_over}")
        if is_newer:
            raise StorageError(
                f"cannot resume: {self.path} has format version {header['version']}, and this "
                f"release reads up to {_VERSION}; upgrade structominer"
            )
        for name, digest, change in zip(run._fields, run, _CHANGES, strict=True):
            if header.get(name) != digest:
                began = f"\nIt began as: {header['command']}" if "command" in header else ""
                raise StorageError(
                    f"cannot resume: {change} since the run began; {start_over}{began}"
                )

    def replay(self, part: IO[bytes]) -> Iterator[tuple[bytes, list[StructominerError]]]:
        """The rows and errors of each finished page. Both files are then cut after the last."""
        with self.path.open("rb") as lines:
            end, rows_end = len(lines.readline()), 0
        for rows, errors, end in self._read_pages():  # noqa: B007
            rows_end += len(rows)
            yield rows, [_load_error(*error) for error in json.loads(errors)] if errors else []
        self._file.truncate(self._file.seek(end))
        if not self._holds_rows:
            part.truncate(part.seek(rows_end))

    def _read_pages(self) -> Iterator[tuple[bytes, bytes, int]]:
        """Each whole page's rows and errors, and the offset in the journal after it."""
        with self.path.open("rb") as lines, self._part.open("rb") as part:
            lines.readline()
            source = lines if self._holds_rows else part
            size = os.fstat(source.fileno()).st_size
            while page := _PAGE_LINE.fullmatch(lines.readline()):
                rows, errors = source.read(min(int(page[2]), size)), page[3]
                if int(page[1], 16) != zlib.crc32(errors, zlib.crc32(rows)):
                    return
                yield rows, errors, lines.tell()

    def add(self, rows: bytes, errors: list[StructominerError]) -> None:
        """Record a finished page."""
        listed = json.dumps(list(map(_dump_error, errors))).encode() if errors else b""
        line = b"%08x %d %s\n" % (zlib.crc32(listed, zlib.crc32(rows)), len(rows), listed)
        self._file.write(line + rows if self._holds_rows else line)

    def close(self, keep: bool) -> None:
        self._file.close()
        if not keep:
            self.path.unlink(missing_ok=True)


def _dump_error(error: StructominerError) -> list[str | None]:
    if isinstance(error, FieldError):
        return [error.path, error.source, error.raw, error.reason, error.hint]
    return [str(error)]


def _load_error(*arguments: str) -> StructominerError:
    return PageError(*arguments) if len(arguments) == 1 else FieldError(*arguments)
