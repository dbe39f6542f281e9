"""The JSON files that users keep: each names its format and version."""

from __future__ import annotations

import json
import os
import re
from pathlib import Path
from typing import Any

from structominer.errors import StructominerError

# An object of one short entry, which reads better on one line. No JSON string holds a newline.
_ONE_ENTRY = re.compile(r'\{\n +("[^\n]{1,70}[^\n{\[])\n +\}')


class StorageError(StructominerError, ValueError):
    """A fixture, snapshot or baseline cannot be read or saved."""


def read_stored(path: Path, kind: str, newest: int) -> dict[str, Any]:
    """The content of a file of one kind, in any version up to the newest."""
    try:
        content = json.loads(path.read_bytes())
    except ValueError as error:
        raise StorageError(f"{path} is not valid JSON ({error}); mend or delete it") from None
    if not isinstance(content, dict) or content.get("format") != f"structominer-{kind}":
        raise StorageError(f"{path} is not a structominer {kind}; move it away or use another name")
    version = content.get("version")
    if not isinstance(version, int | float) or not version >= 1:
        raise StorageError(f'{path}: "version" must be a number such as {newest}, not {version!r}')
    if version > newest:
        raise StorageError(
            f"{path} has format version {version}, and this release reads "
            f"up to {newest}; upgrade structominer"
        )
    return content


def write_stored(path: Path, kind: str, version: int, content: dict[str, Any]) -> None:
    """Write the same bytes for the same content, and never leave half a file."""
    whole = {"format": f"structominer-{kind}", "version": version, **content}
    text = json.dumps(whole, ensure_ascii=False, allow_nan=False, indent=2)
    # A lone surrogate becomes the escape that JSON has for it.
    data = (_ONE_ENTRY.sub(r"{\1}", text) + "\n").encode(errors="backslashreplace")
    if path.is_file() and path.read_bytes() == data:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
