"""A page's expected values, as JSON that keeps their types."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from structominer.sources.matches import MachineText
from structominer.storage import Opaque, StorageError, decode, encode, read_stored, write_stored

VERSION = 2
"""Version 2 added `fetched`, `context`, and types for money and durations."""


@dataclass(frozen=True)
class Snapshot:
    """A page's expected values by field name, and the arguments that it is read with."""

    url: str | None = None
    encoding: str | None = None
    values: dict[str, Any] = field(default_factory=dict)
    fetched: datetime | None = None
    context: dict[str, Any] = field(default_factory=dict)

    @property
    def page_context(self) -> dict[str, Any]:
        """The context to give a document. `Context` reads an object by its stored JSON form."""
        return {name: _unwrapped(value) for name, value in self.context.items()}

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
            raise StorageError(f"{path} has a damaged value ({error!r}); correct it") from None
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


def _unwrapped(value: Any) -> Any:
    if isinstance(value, Opaque):
        # A plain string would be read as page text, under the page's locale.
        return MachineText(value.data) if isinstance(value.data, str) else _unwrapped(value.data)
    if isinstance(value, list):
        return list(map(_unwrapped, value))
    if isinstance(value, dict):
        return {_unwrapped(key): _unwrapped(item) for key, item in value.items()}
    return value
