"""Every exception that the library raises."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

_RAW_SHOWN = 120
_ERRORS_SHOWN = 20


class StructominerError(Exception):
    """The base of every error that the library raises."""


class SchemaError(StructominerError, ValueError):
    """A field, source or pattern is defined wrongly."""


class PageError(StructominerError, ValueError):
    """The input cannot be read: it is empty, binary, too large or malformed."""


class NoMatch(StructominerError, ValueError):
    """A text does not fit a template."""


class LearningError(StructominerError, ValueError):
    """A Document cannot be learned from the examples."""


class ConversionError(StructominerError, ValueError):
    """A text is not the value asked for: `reason` says why, and `hint` what to change."""

    def __init__(self, reason: str, hint: str | None = None) -> None:
        super().__init__(reason, hint)
        self.reason = reason
        self.hint = hint

    def __str__(self) -> str:
        return f"{self.reason}; {self.hint}" if self.hint else self.reason


class FieldError(StructominerError):
    """One field's failure: an entry of `ExtractionError.errors` and of `Document.errors`."""

    def __init__(
        self, path: str, source: str, raw: str | None, reason: str, hint: str | None = None
    ) -> None:
        super().__init__(path, source, raw, reason, hint)
        self.path = path
        self.source = source
        self.raw = raw
        self.reason = reason
        self.hint = hint

    def moved(self, path: str) -> FieldError:
        """The same failure under another path."""
        moved = FieldError(path, self.source, self.raw, self.reason, self.hint)
        moved.__cause__ = self.__cause__
        return moved

    def __eq__(self, other: object) -> bool:
        return isinstance(other, FieldError) and self.args == other.args

    def __hash__(self) -> int:
        return hash(self.args)

    def __str__(self) -> str:
        lines = [f"{self.path}: {self.reason}", f"  source: {self.source}"]
        if self.raw is not None:
            cut = "..." if len(self.raw) > _RAW_SHOWN else ""
            lines.append(f"  text:   {self.raw[:_RAW_SHOWN]!r}{cut}")
        if self.hint:
            lines.append(f"  fix:    {self.hint}")
        return "\n".join(lines)


class ExtractionError(StructominerError):
    """Every failure on one page. `document` holds the values that did parse."""

    def __init__(self, errors: Sequence[FieldError], document: Mapping[str, Any]) -> None:
        super().__init__(errors, document)
        self.errors = list(errors)
        self.document = document

    def __str__(self) -> str:
        count = len(self.errors)
        lines = [f"{count} field{'s' if count > 1 else ''} failed"]
        lines += map(str, self.errors[:_ERRORS_SHOWN])
        if count > _ERRORS_SHOWN:
            lines.append(f"and {count - _ERRORS_SHOWN} more, all in .errors")
        return "\n".join(lines)
