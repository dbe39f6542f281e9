"""Files that a command writes, which replace earlier ones only when they are complete."""

from __future__ import annotations

import io
import os
import re
import sys
from itertools import count
from pathlib import Path
from typing import IO, Any

from structominer.cli.messages import printable

_DESCRIPTOR = re.compile(r"/dev/std(?P<name>out|err)|/(?:dev|proc/self)/fd/(?P<number>[0-9]{1,9})")


class Output:
    """Standard output, a device or pipe, or a draft that takes a file's place when it is kept."""

    stream: IO[bytes]

    def __init__(self, name: str) -> None:
        self._draft: Path | None = None
        self._is_borrowed = False
        if name == "-" and sys.stdout.isatty():
            self.stream = _Terminal()  # type: ignore[assignment]
        elif name == "-" and isinstance(sys.stdout.buffer, io.RawIOBase):
            # Unbuffered, as with `python -u`, a write that a signal cuts short would stay short.
            self.stream = _opened_again(sys.stdout.fileno())
        elif name == "-":
            self.stream, self._is_borrowed = sys.stdout.buffer, True
        elif named := _DESCRIPTOR.fullmatch(name):
            # It may lead to a file that the shell has opened, which is not ours to replace.
            number = int(named["number"] or ("out", "err").index(named["name"]) + 1)
            self.stream = _opened_again(number)
        elif Path(name).exists() and not Path(name).is_file():
            self.stream = Path(name).open("wb")  # noqa: SIM115
        else:
            self._path = Path(name).resolve() if Path(name).is_symlink() else Path(name)
            self._draft = self._path.with_name(f".structominer-{os.urandom(6).hex()}.tmp")
            self.stream = self._open(self._draft, name)

    def _open(self, draft: Path, name: str) -> IO[bytes]:
        try:
            stream = draft.open("xb")
        except OSError as error:
            reason = error.strerror if draft.parent.exists() else "No such folder; make it first"
            raise OSError(error.errno, reason, name) from None
        if self._path.exists():
            draft.chmod(self._path.stat().st_mode)
        return stream

    @property
    def replaces_a_file(self) -> bool:
        return self._draft is not None and self._path.exists()

    def keep(self) -> None:
        """Put the draft in the file's place."""
        self._close()
        if self._draft is not None:
            self._draft.replace(self._path)

    def keep_both(self) -> Path:
        """As `keep`, but the earlier file stays too, at the path that is returned."""
        self._close()
        earlier = self._path.with_name(f"{self._path.name}.earlier")
        if earlier.exists():  # It may be the only complete one.
            numbered = (Path(f"{earlier}.{number}") for number in count(1))
            earlier.replace(next(path for path in numbered if not path.exists()))
        self._path.replace(earlier)
        self.keep()
        return earlier

    def keep_aside(self) -> Path | None:
        """Keep the draft, if there is one, under another name than the file's."""
        self._close()
        return self._draft and self._draft.replace(self._path.with_name(f"{self._path.name}.part"))

    def _close(self) -> None:
        (self.stream.flush if self._is_borrowed else self.stream.close)()

    def __enter__(self) -> Output:
        return self

    def __exit__(self, *exception: object) -> None:
        """Remove a draft that was not kept."""
        if self._draft is not None:
            self._draft.unlink(missing_ok=True)
        self._close()


def _opened_again(descriptor: int) -> IO[bytes]:
    return os.fdopen(os.dup(descriptor), "wb")


class _Terminal(io.RawIOBase):
    """Standard output, where scraped text must not drive the terminal."""

    def __init__(self) -> None:
        self._screen = sys.stdout

    def write(self, lines: Any) -> int:
        self._screen.write(printable(lines.decode().replace("\r\n", "\n")))
        return len(lines)
