"""Runs a job over some inputs, here or in worker processes."""

from __future__ import annotations

import os
from collections.abc import Generator, Iterable, Iterator
from typing import Any

from structominer.batch.entries import Entry, SkipCount, Skipped
from structominer.batch.finding import entries_of
from structominer.batch.job import Job, Outcome


def run(
    job: Job, inputs: Iterable[Any], jobs: int, skipped: SkipCount
) -> Generator[tuple[Any, Entry, Outcome]]:
    """Each page's input, entry and outcome, in order. `jobs=0` is one job for each core."""
    pages = _pages(job, inputs, skipped)
    jobs = jobs or _cores()
    if jobs == 1:
        return ((given, entry, job.run(entry)) for given, entry in pages)
    from structominer.batch.parallel import Parallel

    return Parallel(job, pages, jobs).run()


def _pages(job: Job, inputs: Iterable[Any], skipped: SkipCount) -> Iterator[tuple[Any, Entry]]:
    for given, found in entries_of(inputs, job.reading):
        if isinstance(found, Skipped):
            skipped.add(found)
        else:
            yield given, found


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
