"""Hands pages to workers in chunks, and takes their outcomes back in order."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Generator, Iterator
from multiprocessing.connection import wait
from typing import Any

from structominer.batch.entries import Address, Entry
from structominer.batch.job import Job, Outcome
from structominer.batch.workers import CHUNKS_PER_WORKER, Chunk, Worker, start_workers
from structominer.errors import PageError
from structominer.page import Page

_CHUNK_SECONDS = 0.015
_CHUNK_PAGES = 256
_CHUNK_BYTES = 2 * 1024 * 1024
_POLL_SECONDS = 0.1
_DIED = "the worker process died on this page: it crashed, ran out of memory or was killed"


class Scheduler:
    """One run of a job in worker processes, with a bounded number of pages under way."""

    def __init__(
        self, job: Job, pages: Iterator[tuple[Any, Entry]], jobs: int, timeout: float
    ) -> None:
        self._job = job
        self._pages = pages
        self._jobs = jobs
        self._timeout = timeout
        self._workers: list[Worker] = []
        self._chunks: deque[Chunk] = deque()
        self._chunk_pages = 1
        self._is_exhausted = False
        self._input_error: Exception | None = None

    def run(self) -> Generator[tuple[Any, Entry, Outcome]]:
        """Each page's input, entry and outcome."""
        try:
            while self._fill():
                while self._chunks[0].outcomes is None:
                    self._collect()
                    self._dispatch()
                chunk = self._chunks.popleft()
                outcomes = iter(chunk.outcomes or ())
                for given, entry in chunk.pages:
                    yield given, entry, self._job.run(entry) if _is_tree(entry) else next(outcomes)
            for worker in self._workers:
                worker.finish()
        finally:
            for worker in self._workers:
                worker.kill()
        if self._input_error:
            raise self._input_error

    def _fill(self) -> bool:
        """Send chunks until enough are under way. False once no page is left."""
        while not self._is_exhausted and len(self._chunks) < self._jobs * CHUNKS_PER_WORKER:
            pages, is_slow = self._next_pages()
            if pages:
                self._chunks.append(_chunk_of(pages))
                self._dispatch()
                if is_slow:  # Finished results must not wait for further inputs.
                    self._collect(0)
                    if self._chunks[0].outcomes is not None:
                        break
        self._dispatch()
        return bool(self._chunks)

    def _next_pages(self) -> tuple[list[tuple[Any, Entry]], bool]:
        """The pages of the next chunk, and whether the inputs were slow to give them."""
        pages, size, deadline = [], 0, time.monotonic() + _CHUNK_SECONDS
        try:
            for given, entry in self._pages:
                pages.append((given, entry))
                size += entry.size
                is_full = len(pages) >= self._chunk_pages or size >= _CHUNK_BYTES
                is_slow = time.monotonic() > deadline
                if is_full or is_slow or isinstance(entry, Address):
                    return pages, is_slow
        except Exception as error:
            self._input_error = error  # It is raised after the pages that came before it.
        self._is_exhausted = True
        return pages, False

    def _dispatch(self) -> None:
        """Give the chunks that wait to the least busy workers."""
        for chunk in self._chunks:
            if chunk.outcomes is None and not chunk.is_sent:
                if missing := self._jobs - len(self._workers):
                    start_workers(self._job, missing, self._workers)
                if not min(self._workers, key=lambda worker: len(worker.chunks)).offer(chunk):
                    return

    def _collect(self, seconds: float = _POLL_SECONDS) -> None:
        """Wait for answers, and remove each worker that has died or is stuck."""
        busy = [worker for worker in self._workers if worker.chunks]
        start = time.monotonic()
        ready = wait([worker.connection for worker in busy], seconds)
        # Time while this process was suspended, as by Ctrl-Z, counts against no page.
        waited = min(time.monotonic() - start, 2 * _POLL_SECONDS)
        for worker in busy:
            if worker.connection in ready:
                try:
                    self._resize_chunks(*worker.receive())
                except (EOFError, ConnectionError):
                    self._remove(worker)
            elif worker.seconds_on_page(waited) > self._timeout:
                self._remove(worker, stuck_page=worker.page)
            elif not ready and not worker.is_alive():
                self._remove(worker)

    def _resize_chunks(self, pages: int, seconds: float) -> None:
        affordable = int(pages * _CHUNK_SECONDS / max(seconds, 1e-6))
        self._chunk_pages = max(1, min(affordable, 8 * pages, _CHUNK_PAGES))

    def _remove(self, worker: Worker, stuck_page: int | None = None) -> None:
        """Have a worker's chunk run again page by page, so that only the culprit fails."""
        worker.kill()
        self._workers.remove(worker)
        for chunk in worker.chunks:
            chunk.is_sent = False
        failed = worker.chunks[0]
        if failed.is_retry and stuck_page is None:
            failed.outcomes = [(None, [PageError(_DIED)])]
            return
        singles = [_chunk_of([page], is_retry=True) for page in failed.pages]
        if stuck_page is not None:
            reason = f"the page took longer than the timeout of {self._timeout:g} seconds"
            sent = [single for single in singles if single.entries]
            sent[stuck_page].outcomes = [(None, [PageError(reason)])]
        chunks = list(self._chunks)
        position = chunks.index(failed)
        self._chunks = deque([*chunks[:position], *singles, *chunks[position + 1 :]])


def _chunk_of(pages: list[tuple[Any, Entry]], is_retry: bool = False) -> Chunk:
    return Chunk(pages, [entry for _, entry in pages if not _is_tree(entry)], is_retry)


def _is_tree(entry: Entry) -> bool:
    """A parsed tree cannot be pickled, so it is read in this process."""
    return isinstance(entry.content, Page) and entry.content.markup is None
