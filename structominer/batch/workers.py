"""A pool of worker processes that run one job."""

from __future__ import annotations

import contextlib
import gc
import mmap
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Any

from structominer.batch.entries import Entry
from structominer.batch.job import Job, Outcome
from structominer.errors import PageError, SchemaError

_SECONDS_BETWEEN_CHECKS = 0.5
_SECONDS_FOR_THREADS_TO_END = 0.05
_TRAY_BYTES = 8 * 1024 * 1024
_KILL = getattr(signal, "SIGKILL", signal.SIGTERM)

_job: Job | bytes
"""In a worker: its job, pickled until it is first needed."""
_trays: list[mmap.mmap]
"""In a worker: the memory that it shares with its parent, if it was forked."""


class _Context:
    """A multiprocessing context that notes its processes, which the executor keeps to itself."""

    def __init__(self, context: Any) -> None:
        self._context = context
        self.processes: list[BaseProcess] = []

    def Process(self, **options: Any) -> BaseProcess:
        self.processes.append(self._context.Process(**options))
        return self.processes[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


class Workers:
    """Processes that start at the first task, and again at the first after `stop`.

    Args:
        window: The most tasks that are submitted and not yet collected.
    """

    def __init__(self, job: Job, count: int, window: int) -> None:
        self._job = job
        self._count = count
        self._window = window
        self._trays: list[mmap.mmap] = []
        self._turn = 0
        self._processes: list[BaseProcess] = []
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, entries: list[Entry]) -> Future[tuple[bytes, float]]:
        self._pool = self._pool or self._start()
        try:
            with _ctrl_c_held():
                return self._pool.submit(_run, self._on_a_tray(entries))
        except Exception as error:
            if not (isinstance(error, BrokenProcessPool) or self._has_lost_a_process()):
                raise
            failed: Future[tuple[bytes, float]] = Future()
            failed.set_exception(BrokenProcessPool())
            return failed

    def _on_a_tray(self, entries: list[Entry]) -> list[Entry] | int:
        """Where the entries are in shared memory: a pipe costs more than extracting a page."""
        if not self._trays:
            return entries
        self._turn = (self._turn + 1) % len(self._trays)
        self._trays[self._turn].seek(0)
        try:
            pickle.dump(entries, self._trays[self._turn])
        except ValueError:  # They do not fit.
            return entries
        return self._turn

    def collect(self, task: Future[tuple[bytes, float]]) -> tuple[list[Outcome], float]:
        """A task's outcomes and seconds. Raises `BrokenProcessPool` if any worker has died."""
        while not task.done() and not wait([task], _SECONDS_BETWEEN_CHECKS).done:
            # The executor waits for ever on a worker that died in the middle of its answer.
            if self._has_lost_a_process():
                raise BrokenProcessPool
        outcomes, seconds = task.result()
        return pickle.loads(outcomes), seconds

    def stop(self) -> None:
        """End the processes now, whatever they are doing."""
        if self._pool is not None:
            for process in self._processes:
                with contextlib.suppress(ProcessLookupError):
                    if process.pid and process.is_alive():
                        os.kill(process.pid, _KILL)
            # With no writer left, a half-written answer ends rather than blocks.
            # The executor has no public way to close this end of its pipe.
            self._pool._result_queue._writer.close()  # type: ignore[attr-defined]
            self.close()

    def close(self) -> None:
        """Let idle processes end by themselves."""
        if self._pool is not None:
            self._pool.shutdown()
            self._pool, self._trays = None, []

    def _has_lost_a_process(self) -> bool:
        return any(process.pid and not process.is_alive() for process in self._processes)

    def _start(self) -> ProcessPoolExecutor:
        job: Job | bytes
        context: Any
        if _can_fork():
            context, job = multiprocessing.get_context("fork"), self._job
            self._trays = [mmap.mmap(-1, _TRAY_BYTES) for _ in range(self._window)]
            if "<locals>" in job.document.__qualname__:
                # Once pickled, the function's other classes come back as themselves, not as twins.
                with contextlib.suppress(SchemaError):
                    _pickled(job)
        else:
            # Unlike "spawn", it does not run the user's script again in each worker.
            from loky.backend import get_context

            context, job = get_context("loky"), _pickled(self._job)
        context = _Context(context)
        self._processes = context.processes
        return ProcessPoolExecutor(self._count, context, _begin, (job, self._trays, os.getpid()))


def _can_fork() -> bool:
    """A fork starts at once, but may hang on a lock that another thread held, in Python or not."""
    deadline = time.monotonic() + _SECONDS_FOR_THREADS_TO_END
    while (threads := len(list(Path("/proc/self/task").glob("*")))) > 1:
        if threading.active_count() > 1 or time.monotonic() > deadline:
            break
        time.sleep(0.001)  # A thread that was joined lingers for a moment.
    return threads == 1


@contextlib.contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """Workers that start meanwhile inherit the hold, and so are deaf from their first moment."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


def _pickled(job: Job) -> bytes:
    """The job, with the whole of any class whose module another process could not import."""
    import cloudpickle

    module = sys.modules.get(job.document.__module__)
    package = job.document.__module__.partition(".")[0]
    if module and not any(finder.find_spec(package, None) for finder in sys.meta_path):
        cloudpickle.register_pickle_by_value(module)
    try:
        return bytes(cloudpickle.dumps(job))
    except Exception as error:
        raise SchemaError(
            f"{job.document.__name__} cannot be sent to other processes ({error}); "
            "define it in a module that can be imported, or pass jobs=1"
        ) from error


def _begin(job: Job | bytes, trays: list[mmap.mmap], parent: int) -> None:
    global _job, _trays
    _job, _trays = job, trays
    gc.freeze()  # Or the collector would copy the memory that a fork shares.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with, args=(parent,), daemon=True).start()


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_CHECKS)
    os._exit(1)


def _run(task: list[Entry] | int) -> tuple[bytes, float]:
    global _job
    job = _job = pickle.loads(_job) if isinstance(_job, bytes) else _job
    entries = pickle.loads(_trays[task]) if isinstance(task, int) else task
    start = time.perf_counter()
    outcomes = [job.run(entry) for entry in entries]
    seconds = time.perf_counter() - start
    try:
        return _answer(outcomes), seconds
    except Exception:
        return _answer([_sendable(outcome) for outcome in outcomes]), seconds


def _answer(outcomes: object) -> bytes:
    if _trays:  # In a fork, a script's classes have the same names, so names will do.
        with contextlib.suppress(pickle.PicklingError, AttributeError):
            return pickle.dumps(outcomes)
    import cloudpickle

    return bytes(cloudpickle.dumps(outcomes))


def _sendable(outcome: Outcome) -> Outcome:
    try:
        _answer(outcome)
    except Exception as error:
        reason = f"a value cannot leave its worker process ({error}); use plain data or jobs=1"
        return None, [*outcome[1], PageError(reason)]
    return outcome
