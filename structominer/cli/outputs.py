"""Files that a command writes, which replace earlier ones only when they are complete."""

from __future__ import annotations

import errno
import io
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO, Any, Self

import click

from structominer.cli.messages import printable

_DESCRIPTOR = re.compile(r"/dev/std(?P<name>out|err)|/(?:dev|proc/self)/fd/(?P<number>[0-9]{1,9})")
_PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst", ".zip")
_DATA_SUFFIXES = {
    ".jsonl": "JSON",
    ".ndjson": "JSON",
    ".json": "JSON",
    ".csv": "CSV",
    ".parquet": "Parquet",
    ".xlsx": "Excel",
}


def regular_file(name: str) -> Path | None:
    """The file that an output's name stands for, or `None` for a stream, a device or a pipe."""
    path = Path(name)
    if name.endswith(("/", os.sep)):
        raise IsADirectoryError(errno.EISDIR, "That is a folder; name a file in it", name)
    # A descriptor may lead to a file that the shell has opened, which is not ours to replace.
    if name == "-" or _DESCRIPTOR.fullmatch(name) or (path.exists() and not path.is_file()):
        return None
    return path.resolve() if path.is_symlink() else path


def output_format(name: str, given: str | None, choices: Sequence[str]) -> str:
    """The format that `--format` gives, or else the output's name."""
    format = given or Path(name).suffix.lower().removeprefix(".").replace("ndjson", "jsonl")
    if format not in choices:
        *others, last = (f".{choice}" for choice in choices)
        raise click.UsageError(f"end {name} in {', '.join(others)} or {last}, or give --format")
    check_suffix(name, format)
    return format


def check_suffix(name: str, format: str) -> None:
    """Refuse a name that promises another format than the one that is written."""
    suffix = Path(name).suffix.lower()
    if suffix in _PACKED_SUFFIXES:
        raise click.UsageError(f"{name} would not be compressed; leave out the {suffix}")
    if suffix in _DATA_SUFFIXES and _DATA_SUFFIXES[suffix] != _DATA_SUFFIXES[f".{format}"]:
        raise click.UsageError(f"{name} would hold {format}; end it in .{format}")


def sibling(path: Path, suffix: str) -> Path:
    return path.with_name(path.name + suffix)


class Output:
    """Standard output, a device or pipe, or a draft that replaces a file on `commit`."""

    stream: IO[bytes]

    def __init__(self, name: str) -> None:
        self.path = regular_file(name)
        self.draft = self.path and self._draft_for(self.path)
        self._is_borrowed = False
        if self.draft and self.path:
            self.stream = self._open(self.draft, self.path)
        elif named := _DESCRIPTOR.fullmatch(name):
            number = int(named["number"] or ("out", "err").index(named["name"]) + 1)
            self.stream = _duplicate(number)
        elif name != "-":
            self.stream = Path(name).open("wb")  # noqa: SIM115
        elif sys.stdout.isatty():
            self.stream = _Terminal()  # type: ignore[assignment]
        elif isinstance(sys.stdout.buffer, io.RawIOBase):
            # Unbuffered, as with `python -u`, a write that a signal cuts short would stay short.
            self.stream = _duplicate(sys.stdout.fileno())
        else:
            self.stream, self._is_borrowed = sys.stdout.buffer, True

    def _draft_for(self, path: Path) -> Path:
        return path.with_name(f".structominer-{os.urandom(6).hex()}.tmp")

    def _open(self, draft: Path, path: Path) -> IO[bytes]:
        return io.BufferedWriter(open_unbuffered(draft, like=path))

    def commit(self) -> None:
        """Put the draft in the file's place."""
        self.close()
        if self.draft and self.path:
            self.draft.replace(self.path)

    def discard(self) -> None:
        try:
            self.close()
        finally:
            if self.draft:
                self.draft.unlink(missing_ok=True)

    def close(self) -> None:
        (self.stream.flush if self._is_borrowed else self.stream.close)()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.discard()


class PartOutput(Output):
    """The output of a long run. Its draft is `NAME.part`, which outlasts an interruption."""

    def __init__(self, name: str, is_continued: bool = False) -> None:
        self._is_continued = is_continued
        super().__init__(name)

    def _draft_for(self, path: Path) -> Path:
        return sibling(path, ".part")

    def _open(self, draft: Path, path: Path) -> IO[bytes]:
        stream = open_unbuffered(draft, like=path)
        if not self._is_continued:
            stream.truncate(0)
        return stream

    def sync(self) -> None:
        """Wait for the draft to reach the disk, so that a power cut cannot lose both files."""
        if self.draft:
            os.fsync(self.stream.fileno())

    def __exit__(self, *exception: object) -> None:
        self.close()


def back_up(path: Path) -> Path:
    """Rename a file to `NAME.earlier`, and number any file of that name."""
    earlier = sibling(path, ".earlier")
    if earlier.exists():
        numbered = (sibling(earlier, f".{number}") for number in count(1))
        earlier.replace(next(path for path in numbered if not path.exists()))
    return path.replace(earlier)


def open_unbuffered(path: Path, like: Path) -> io.FileIO:
    """Open or create a file that belongs to the output `like`, and has its permissions."""
    flags = os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
    try:
        file = _AllOrNothingFile(
            path, "r+", opener=lambda name, own: os.open(name, own | flags, 0o666)
        )
    except OSError as error:
        if not path.parent.exists():
            raise OSError(error.errno, "No such folder; make it first", str(like)) from None
        raise
    with suppress(OSError):
        path.chmod(like.stat().st_mode)
    return file


class _AllOrNothingFile(io.FileIO):
    """A write that fails is rolled back, and its error names the file."""

    def write(self, data: Any) -> int:
        written = 0
        try:
            while written < len(data):
                written += super().write(data[written:] if written else data)
        except OSError as error:
            with suppress(OSError):
                self.truncate(self.seek(-written, io.SEEK_CUR))
            raise OSError(error.errno, error.strerror, str(self.name)) from None
        return written


def _duplicate(descriptor: int) -> IO[bytes]:
    return os.fdopen(os.dup(descriptor), "wb")


class _Terminal(io.RawIOBase):
    """Standard output, where scraped text must not drive the terminal."""

    def __init__(self) -> None:
        self._screen = sys.stdout

    def write(self, lines: Any) -> int:
        self._screen.write(printable(lines.decode().replace("\r\n", "\n")))
        return len(lines)
