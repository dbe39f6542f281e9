"""Runs a job over some pages, in this process or in workers."""

from __future__ import annotations

import math
import os
from collections.abc import Generator, Iterator
from typing import Any

from structominer.batch.entries import Entry
from structominer.batch.job import Job, Outcome

DEFAULT_TIMEOUT = 60.0


def run(
    job: Job, pages: Iterator[tuple[Any, Entry]], jobs: int, timeout: float | None
) -> Generator[tuple[Any, Entry, Outcome]]:
    """Each page's input, entry and outcome, in order.

    Args:
        jobs: How many processes extract; 0 is one for each core.
        timeout: Seconds for a page; 0 is no limit. Only a worker can be stopped, so it starts one.
    """
    if jobs == 1 and not timeout:
        return ((given, entry, job.run(entry)) for given, entry in pages)
    from structominer.batch.scheduler import Scheduler

    limit = DEFAULT_TIMEOUT if timeout is None else timeout or math.inf
    return Scheduler(job, pages, jobs or _cores(), limit).run()


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
