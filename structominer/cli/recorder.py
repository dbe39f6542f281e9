"""Writes the rows, the errors and the journal of an `extract` run, and decides what is kept."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from structominer.batch.entries import Entry
from structominer.cli.outputs import PartOutput, back_up
from structominer.cli.reporter import Reporter
from structominer.errors import StructominerError
from structominer.export.formats import Writer

if TYPE_CHECKING:
    from structominer.cli.journal import Journal

_SECONDS_BETWEEN_FLUSHES = 0.05


class Recorder(ExitStack):
    """The files of one run. Unless `complete` is called, those that hold rows stay for `--resume`.

    Args:
        journal: There is one if the output is a regular file.
    """

    def __init__(self, writer: Writer, journal: Journal | None, reporter: Reporter) -> None:
        super().__init__()
        self._writer = writer
        self._journal = journal
        self._reporter = reporter
        self._is_replaying = bool(journal and journal.is_resumed)
        self._keeps_journal = self._is_replaying
        self._errors: tuple[PartOutput, Writer] | None = None
        self._flush_at = 0.0
        self._is_finishing = False
        if journal:
            self.callback(lambda: journal.close(self._keeps_journal))

    def open(self, output: str) -> None:
        is_continued = self._is_replaying and self._writer.is_appendable
        self._output = self.enter_context(PartOutput(output, is_continued))
        self._writer.start(self._output.stream)

    def open_errors(self, name: str, writer: Writer) -> None:
        file = self.enter_context(PartOutput(name))
        writer.start(file.stream)
        self._errors, self._reporter.write_errors = (file, writer), writer.write

    def replay(self, pages: Iterator[Entry]) -> None:
        """Take the pages that an earlier run finished off the front of `pages`."""
        if self._journal and self._is_replaying:
            finished = self._journal.replay(self._output.stream)
            for (saved, errors), entry in zip(finished, pages, strict=False):
                self._writer.restore(saved, (entry, errors))
                self._count(entry, errors)
            self._is_replaying = False
            self._reporter.echo(f"resuming after {self._reporter.pages:,} pages")

    def add(self, entry: Entry, encoded: bytes | None, errors: list[StructominerError]) -> None:
        saved = self._writer.write(encoded or b"", (entry, errors))
        if self._journal:
            self._keeps_journal = self._keeps_journal or bool(saved)
            self._journal.add(saved, errors)
        elif errors or time.monotonic() > self._flush_at:
            self._output.stream.flush()
            self._flush_at = time.monotonic() + _SECONDS_BETWEEN_FLUSHES
        self._count(entry, errors)

    def _count(self, entry: Entry, errors: list[StructominerError]) -> None:
        self._reporter.add(entry, errors, is_replayed=self._is_replaying)
        if self._writer.rejected:
            self._count_rejected()

    def _count_rejected(self) -> None:
        for (entry, errors), rejection in self._writer.rejected:
            self._reporter.add_errors(
                entry, [rejection], not errors, is_replayed=self._is_replaying
            )
        self._writer.rejected.clear()

    def _finish(self) -> None:
        self._is_finishing = True
        self._writer.finish()
        self._output.stream.flush()
        self._count_rejected()
        if self._errors:
            self._errors[1].finish()

    def interrupt(self) -> Path | None:
        """Close the files after an interruption. Returns the one that holds rows, if any."""
        is_readable = self._writer.is_appendable
        if not (self._is_replaying or self._is_finishing):
            with suppress(OSError):  # The disk may be full.
                self._finish()
                is_readable = True
        if self._journal and self._keeps_journal:
            return self._output.draft if is_readable else self._journal.path
        if self._output.draft:
            self._output.discard()
        return None

    def complete(self) -> list[str]:
        """Put the files in their places. Returns what to tell the user."""
        self._finish()
        self._output.sync()
        if self._errors:
            self._errors[0].commit()
        path, notes = self._output.path, []
        earlier = path if path and path.exists() else None
        if earlier and not self._writer.has_rows:
            notes.append(f"no rows were written, so {earlier} is left as it was")
            self._output.discard()
        else:
            # When a single page is printed, its error already says why there is no row.
            is_explained = not path and self._reporter.pages == self._reporter.failed == 1
            if not (self._writer.has_rows or is_explained):
                notes.append("no rows were written")
            if earlier and (self._reporter.failed or self._has_more_rows(earlier)):
                notes.append(f"the earlier output is now {back_up(earlier)}")
            self._output.commit()
        self._keeps_journal = False
        return notes

    def _has_more_rows(self, earlier: Path) -> bool:
        assert self._output.draft
        try:
            return self._writer.count_rows(earlier) > self._writer.count_rows(self._output.draft)
        except (OSError, ValueError):
            return True
