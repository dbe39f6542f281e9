"""What `Document.extract_many` returns."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from structominer.batch.entries import Entry, SkipCount, Skipped
from structominer.batch.finding import entries_of
from structominer.batch.job import Job, load_options
from structominer.batch.runner import run
from structominer.errors import PageError, StructominerError
from structominer.fields.description import Declared

if TYPE_CHECKING:
    import pyarrow as pa


class Result(NamedTuple):
    """What came of one page."""

    input: Any
    """The input as it was given. The pages of a folder or archive share theirs."""
    source: str
    """The page's path or URL, or else its position, as `<input 3>`."""
    values: dict[str, Any] | None
    """`None` if the page failed. With `strict=False`, a field that failed is `None` instead."""
    errors: list[StructominerError]
    """A `FieldError` for each field that failed, or the error of the page as a whole."""

    @property
    def ok(self) -> bool:
        """Whether there are no errors."""
        return not self.errors

    def __repr__(self) -> str:
        return f"Result(source={self.source!r}, values={self.values!r}, errors={self.errors!r})"


class Batch(Iterator[Result]):
    """A `Result` for each page, in order. Pages are read as results are asked for.

    Args:
        inputs: What a Document takes, `(page, url)` pairs, the `Path` of a folder or WARC file, or
            what `find_pages` gives.
        jobs: How many processes extract; 0 is one for each core.
        url: The address of pages that have none of their own.
        encoding: The charset of pages that came with none.
        strict: If false, a page with failed fields still has its other values.
        timeout: The seconds that a page may take; 0 is no limit. The default is 60 with workers.
            With `jobs=1` there is none, and giving one starts a worker.
        fetched: The time of download of pages that have none of their own.
        context: Values for `Context` sources, the same for every page.
    """

    def __init__(
        self,
        document: type[Declared],
        inputs: Iterable[Any] | os.PathLike[str],
        *,
        jobs: int = 1,
        url: str | None = None,
        encoding: str | None = None,
        strict: bool = True,
        timeout: float | None = None,
        fetched: datetime | None = None,
        context: Mapping[str, Any] | None = None,
    ) -> None:
        if isinstance(inputs, str | bytes):
            raise PageError("give many pages: a list, the Path of a folder, or find_pages(text)")
        if not isinstance(jobs, int) or jobs < 0:
            raise ValueError(f"jobs= is a number of processes, or 0 for all cores, not {jobs!r}")
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise ValueError(f"timeout= is a number of seconds, or 0 for no limit, not {timeout!r}")
        self._document = document
        self._skipped = SkipCount()
        job = Job(document, load_options(document, url, encoding, fetched, context), strict)
        inputs = [inputs] if isinstance(inputs, os.PathLike) else inputs
        self._outcomes = run(job, _pages(job, inputs, self._skipped), jobs, timeout)

    def __next__(self) -> Result:
        try:
            given, entry, (values, errors) = next(self._outcomes)
        except StopIteration:
            self._skipped.log()
            self._skipped = SkipCount()
            raise
        return Result(given, entry.source, values, errors)

    def to_arrow(self, rows: str | None = None, *, keep_offsets: bool = False) -> pa.Table:
        """The remaining pages as a table, typed by the fields, with `_source` and `_errors`.

        Args:
            rows: The name of a list field, to have a row for each of its records.
            keep_offsets: Give times as ISO text, each with its own offset, and not as timestamps.
        """
        from structominer.batch.tabulator import Tabulator

        return Tabulator(self._document, rows, keep_offsets).table(self)

    def close(self) -> None:
        """Stop early, and end any worker processes."""
        self._outcomes.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()


def _pages(job: Job, inputs: Iterable[Any], skipped: SkipCount) -> Iterator[tuple[Any, Entry]]:
    for given, found in entries_of(inputs, job.options):
        if isinstance(found, Skipped):
            skipped.add(found)
        else:
            yield given, found
