"""Turns Ctrl-C, SIGTERM and SIGHUP into an exception, which waits while a row is written."""

from __future__ import annotations

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.exit_code = 128 + number


class SignalGuard:
    """`with guard:` defers one signal to the end of the block. A second is raised at once."""

    _is_deferring = False
    _pending = 0

    def __enter__(self) -> None:
        self._is_deferring = True

    def __exit__(self, *exception: object) -> None:
        self._is_deferring = False
        if number := self._pending:
            self._pending = 0
            raise Stopped(number)

    def defer(self) -> None:
        """Ignore the next signal, so that the run can close its files."""
        self._is_deferring = True

    def _receive(self, number: int, frame: object) -> None:
        if not self._is_deferring or self._pending:
            self._pending = 0
            raise Stopped(number)
        self._pending = number


@contextmanager
def handle_signals() -> Iterator[SignalGuard]:
    """Raise `Stopped` on a signal, unless the guard defers it."""
    guard = SignalGuard()
    is_main = threading.current_thread() is threading.main_thread()
    earlier = {
        number: signal.signal(number, guard._receive)
        for number in _SIGNALS
        if is_main and signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield guard
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
