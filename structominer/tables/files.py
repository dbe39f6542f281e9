"""The inputs that every reader takes: a path, bytes or an open file."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import IO, Any, TypeAlias

from structominer.errors import PageError

TableInput: TypeAlias = "str | os.PathLike[str] | bytes | IO[Any]"

_BYTES = (bytes, bytearray, memoryview)


def name_of(source: object) -> str | None:
    """The name of the file, if the input has one."""
    if isinstance(source, _BYTES):
        return None
    path = source if isinstance(source, str | os.PathLike) else getattr(source, "name", None)
    return Path(path).name if isinstance(path, str | os.PathLike) else None


def open_seekable(source: TableInput) -> AbstractContextManager[IO[bytes]]:
    """The input as a binary file that can be read twice. A caller's file is left open."""
    return io.BytesIO(source) if isinstance(source, _BYTES) else _opened(source)


@contextmanager
def _opened(source: str | os.PathLike[str] | IO[Any]) -> Iterator[IO[bytes]]:
    if isinstance(source, str) and "\n" in source:
        raise PageError("a string is taken as a path; wrap CSV text in io.StringIO")
    elif isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file, open_seekable(file) as seekable:
            yield seekable
    elif not hasattr(source, "read"):
        raise PageError(f"cannot read {type(source).__name__}; pass a path, bytes or an open file")
    elif hasattr(source, "seekable") and source.seekable():
        yield source
    else:
        import shutil
        import tempfile

        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(source, copy)
            copy.seek(0)
            yield copy
