"""Ctrl-C, SIGTERM and SIGHUP as an exception that never comes in the middle of a line."""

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


class Shield:
    """Within `with shield:`, the first signal waits until the end. A second does not."""

    _is_up = False
    _waiting = 0

    def __enter__(self) -> None:
        self._is_up = True

    def __exit__(self, *exception: object) -> None:
        self._is_up = False
        if number := self._waiting:
            self._waiting = 0
            raise Stopped(number)

    def hold(self) -> None:
        """Let the work that remains finish, unless two signals come."""
        self._is_up = True

    def _receive(self, number: int, frame: object) -> None:
        if not self._is_up or self._waiting:
            self._waiting = 0
            raise Stopped(number)
        self._waiting = number


@contextmanager
def stoppable() -> Iterator[Shield]:
    """Raise `Stopped` on a signal, unless the shield is up."""
    shield = Shield()
    is_main = threading.current_thread() is threading.main_thread()
    earlier = {
        number: signal.signal(number, shield._receive)
        for number in _SIGNALS
        if is_main and signal.getsignal(number) is not signal.SIG_IGN
    }
    try:
        yield shield
    finally:
        for number, handler in earlier.items():
            signal.signal(number, handler)
