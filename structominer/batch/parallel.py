"""Hands pages to workers in chunks, and takes their outcomes back in order."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures.process import BrokenProcessPool
from typing import Any

from structominer.batch.entries import Address, Entry
from structominer.batch.job import Job, Outcome
from structominer.batch.workers import Workers
from structominer.errors import PageError
from structominer.page import Page

_CHUNK_SECONDS = 0.015
_CHUNK_PAGES = 256
_CHUNK_BYTES = 2 * 1024 * 1024
_CHUNKS_FOR_A_WORKER = 3
_DIED = "the worker process died on this page: it crashed, ran out of memory or was killed"


class _Chunk:
    def __init__(self) -> None:
        self.inputs: list[Any] = []
        self.entries: list[Entry] = []
        self.task: Any = None

    @property
    def sent(self) -> list[Entry]:
        return [entry for entry in self.entries if not _is_tree(entry)]


class Parallel:
    """One run of a job in several processes, with a bounded number of pages under way."""

    def __init__(self, job: Job, pages: Iterator[tuple[Any, Entry]], jobs: int) -> None:
        self._job = job
        self._pages = pages
        self._window = jobs * _CHUNKS_FOR_A_WORKER
        self._workers = Workers(job, jobs, self._window)
        self._chunks: deque[_Chunk] = deque()
        self._chunk_pages = 1
        self._is_exhausted = False
        self._input_error: Exception | None = None

    def run(self) -> Generator[tuple[Any, Entry, Outcome]]:
        """Each page's input, entry and outcome."""
        try:
            while self._fill():
                chunk = self._chunks.popleft()
                outcomes = iter(self._outcomes(chunk))
                for given, entry in zip(chunk.inputs, chunk.entries, strict=True):
                    yield given, entry, self._job.run(entry) if _is_tree(entry) else next(outcomes)
            self._workers.close()
        finally:
            self._workers.stop()
        if self._input_error:
            raise self._input_error

    def _fill(self) -> bool:
        """Send chunks until the window is full. False once no page is left."""
        while not self._is_exhausted and len(self._chunks) < self._window:
            chunk, is_slow = self._next_chunk()
            if chunk.entries:
                chunk.task = self._workers.submit(chunk.sent)
                self._chunks.append(chunk)
                if is_slow and self._chunks[0].task.done():
                    break
        return bool(self._chunks)

    def _next_chunk(self) -> tuple[_Chunk, bool]:
        """The next pages, and whether the inputs kept it waiting."""
        chunk, size, deadline = _Chunk(), 0, time.monotonic() + _CHUNK_SECONDS
        try:
            for given, entry in self._pages:
                chunk.inputs.append(given)
                chunk.entries.append(entry)
                size += entry.size
                is_full = len(chunk.entries) >= self._chunk_pages or size >= _CHUNK_BYTES
                is_slow = time.monotonic() > deadline
                if is_full or is_slow or isinstance(entry, Address):
                    return chunk, is_slow
        except Exception as error:
            self._input_error = error  # It is raised after the pages that came before it.
        self._is_exhausted = True
        return chunk, False

    def _outcomes(self, chunk: _Chunk) -> list[Outcome]:
        try:
            outcomes, seconds = self._workers.collect(chunk.task)
        except BrokenProcessPool:
            return self._recover(chunk)
        affordable = int(len(outcomes) * _CHUNK_SECONDS / max(seconds, 1e-6))
        self._chunk_pages = max(1, min(affordable, 8 * len(outcomes), _CHUNK_PAGES))
        return outcomes

    def _recover(self, chunk: _Chunk) -> list[Outcome]:
        """Run the chunk again a page at a time, so that only a page that kills a worker is lost."""
        self._workers.stop()
        outcomes = [self._alone(entry) for entry in chunk.sent]
        for later in self._chunks:
            if not later.task.done() or later.task.exception():
                later.task = self._workers.submit(later.sent)
        return outcomes

    def _alone(self, entry: Entry) -> Outcome:
        try:
            return self._workers.collect(self._workers.submit([entry]))[0][0]
        except BrokenProcessPool:
            self._workers.stop()
            return None, [PageError(_DIED)]


def _is_tree(entry: Entry) -> bool:
    """A parsed tree cannot be sent, so it is read where it is."""
    return isinstance(entry.content, Page) and entry.content.markup is None
