"""A line on the terminal that shows how far a batch has come."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable
from datetime import timedelta

_SECONDS_BEFORE_FIRST = 0.3
_SECONDS_BETWEEN = 0.1
_WIDTH = 24


class Progress:
    """A progress bar, redrawn between pages. It has no thread, which would prevent forking.

    Args:
        count: Gives the number of pages, if it can be known. It is not asked in a short run.
    """

    def __init__(self, count: Callable[[], int | None]) -> None:
        self._count: Callable[[], int | None] | None = count
        self._total: int | None = None
        self._start = time.monotonic()
        self._next = self._start + _SECONDS_BEFORE_FIRST
        self._drawn = self._resumed = 0

    def show(self, pages: int, failed: int, is_resumed: bool) -> None:
        """Pages that an earlier run finished do not count towards the rate."""
        now = time.monotonic()
        if is_resumed:
            self._start, self._resumed = now, pages
            return
        if now < self._next:
            return
        self._next = now + _SECONDS_BETWEEN
        if self._count:
            self._total, self._count = self._count(), None
        line = self._line(pages, failed, (pages - self._resumed) / (now - self._start))
        line = line[: (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 1]
        self._write(f"\r{line:<{self._drawn}}")
        self._drawn = len(line)

    def _line(self, pages: int, failed: int, rate: float) -> str:
        counts = f"pages, {failed:,} failed, {rate:,.0f}/s"
        if not self._total or pages > self._total:
            return f"{pages:,} {counts}"
        bar = "#" * (_WIDTH * pages // self._total)
        left = timedelta(seconds=round((self._total - pages) / rate))
        return f"[{bar:-<{_WIDTH}}] {pages:,}/{self._total:,} {counts}, {left} left"

    def clear(self) -> None:
        if self._drawn:
            self._write(f"\r{' ' * self._drawn}\r")
            self._drawn = 0

    @staticmethod
    def _write(text: str) -> None:
        sys.stderr.write(text)
        sys.stderr.flush()
