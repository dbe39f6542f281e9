"""A page's expected values, as JSON that keeps their types."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from structominer.storage import StorageError, decode, encode, read_stored, write_stored

VERSION = 1


@dataclass(frozen=True)
class Snapshot:
    """What a saved page has lost, and its expected values by field name."""

    url: str | None = None
    encoding: str | None = None
    values: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def load(cls, path: Path) -> Snapshot:
        content = read_stored(path, "snapshot", VERSION)
        try:
            values = {name: decode(value) for name, value in content.get("values", {}).items()}
        except (AttributeError, ArithmeticError, LookupError, TypeError, ValueError) as error:
            raise StorageError(f"{path} has a damaged value ({error!r}); mend it") from None
        url, encoding = content.get("url"), content.get("encoding")
        if not isinstance(url, str | None) or not isinstance(encoding, str | None):
            raise StorageError(f'{path}: "url" and "encoding" must each be a string or null')
        return cls(url, encoding, values)

    def save(self, path: Path) -> None:
        values = {name: encode(value) for name, value in self.values.items()}
        content = {"url": self.url, "encoding": self.encoding, "values": values}
        write_stored(path, "snapshot", VERSION, content)
