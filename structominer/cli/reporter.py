"""Tells the user how a batch goes: errors, progress, and a summary at the end."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from typing import Any

import click

from structominer.batch.entries import Entry, SkipCount
from structominer.cli.messages import error_message, printable
from structominer.cli.progress import Progress
from structominer.errors import FieldError, StructominerError
from structominer.export.rows import utf8, without_indexes
from structominer.plain import to_json

_WHOLE_PAGE = "(the page)"
_ERRORS_SHOWN_FOR_A_PAGE = 20


class Reporter:
    """Counts pages, and writes their errors to standard error or, as JSON Lines, to a file."""

    def __init__(self, progress: Progress | None) -> None:
        self.pages = self.failed = 0
        self.skipped = SkipCount()
        self.write_errors: Callable[[bytes], object] | None = None
        self._progress = progress
        self._failures: Counter[str] = Counter()
        self._first_reasons: dict[str, str] = {}
        self._has_other_reasons: set[str] = set()

    def add(self, entry: Entry, errors: list[StructominerError], is_replayed: bool) -> None:
        """Count a page. A replayed one is from an earlier run, which has shown its errors."""
        self.pages += 1
        if errors:
            self.add_errors(entry, errors, True, is_replayed)
        if self._progress:
            self._progress.show(self.pages, self.failed, is_replayed)

    def add_errors(
        self, entry: Entry, errors: list[StructominerError], is_new_failure: bool, is_replayed: bool
    ) -> None:
        self.failed += is_new_failure
        self._count(errors)
        if self.write_errors or not is_replayed:
            self._report(entry, errors)

    def _count(self, errors: list[StructominerError]) -> None:
        reasons = {_field_of(error): _reason(error) for error in reversed(errors)}
        for field, reason in reversed(reasons.items()):
            self._failures[field] += 1
            if self._first_reasons.setdefault(field, reason) != reason:
                self._has_other_reasons.add(field)

    def _report(self, entry: Entry, errors: list[StructominerError]) -> None:
        if self.write_errors:
            lines = [to_json(_record(entry, error)) + "\n" for error in errors]
            self.write_errors(utf8("".join(lines)))
            return
        name = entry.source
        if entry.archive not in (None, name):
            name = f"{entry.archive}: {name}"
        lines = [error_message(error) for error in errors[:_ERRORS_SHOWN_FOR_A_PAGE]]
        if len(errors) > len(lines):
            lines.append(f"and {len(errors) - len(lines):,} more; --errors FILE keeps them all")
        self.echo(*(f"{name}: {line}" for line in lines))

    def echo(self, *lines: str) -> None:
        """Write lines to standard error, where the progress bar was."""
        if self._progress:
            self._progress.clear()
        if lines:
            click.echo(printable("\n".join(lines)), err=True)

    def summarize(self) -> None:
        """Say what was skipped, and on how many pages each field failed."""
        self.echo(*self.skipped.lines())
        if self.failed and (self.pages > 1 or self.write_errors):
            counts, width = self._failures.most_common(), max(map(len, self._failures))
            noun = "pages" if self.pages > 1 else "page"
            digits = len(f"{counts[0][1]:,}")
            self.echo(
                f"{self.failed:,} of {self.pages:,} {noun} failed:",
                *(
                    f"  {field:<{width}}  {count:>{digits},}  {self._first_reasons[field]:.100}"
                    + (" (and other reasons)" if field in self._has_other_reasons else "")
                    for field, count in counts
                ),
            )


def _field_of(error: StructominerError) -> str:
    return without_indexes(error.path) if isinstance(error, FieldError) else _WHOLE_PAGE


def _reason(error: StructominerError) -> str:
    return error.reason if isinstance(error, FieldError) else str(error)


def _record(entry: Entry, error: StructominerError) -> dict[str, Any]:
    field = error if isinstance(error, FieldError) else None
    return {
        "source": entry.source,
        "archive": entry.archive,
        "field": field and field.path,
        "selector": field and field.source,
        "text": field and field.raw,
        "reason": _reason(error),
        "fix": field and field.hint,
    }
