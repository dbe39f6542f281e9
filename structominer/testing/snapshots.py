"""A page's expected values, as JSON that keeps their types."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from structominer.storage import StorageError, decode, encode, read_stored, write_stored

VERSION = 2
"""Version 2 added `fetched`, `context`, and types for money and durations."""


@dataclass(frozen=True)
class Snapshot:
    """What a saved page has lost, and its expected values by field name."""

    url: str | None = None
    encoding: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
    fetched: datetime | None = None
    context: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Snapshot:
        content = read_stored(path, "snapshot", VERSION)
        try:
            values, context = (
                {name: decode(value) for name, value in content.get(part, {}).items()}
                for part in ("values", "context")
            )
            fetched = datetime.fromisoformat(content["fetched"]) if content.get("fetched") else None
        except (AttributeError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise StorageError(f"{path} has a damaged value ({error!r}); mend it") from None
        url, encoding = content.get("url"), content.get("encoding")
        if not isinstance(url, str | None) or not isinstance(encoding, str | None):
            raise StorageError(f'{path}: "url" and "encoding" must each be a string or null')
        return cls(url, encoding, values, fetched, context)

    def save(self, path: Path) -> None:
        content: dict[str, Any] = {"url": self.url, "encoding": self.encoding}
        if self.fetched is not None:
            content["fetched"] = self.fetched.isoformat()
        if self.context:
            content["context"] = {name: encode(value) for name, value in self.context.items()}
        content["values"] = {name: encode(value) for name, value in self.values.items()}
        write_stored(path, "snapshot", VERSION, content)
