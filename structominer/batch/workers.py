"""Worker processes. Each has a pipe of its own, so that one can be killed while others go on.

The executors of the standard library and of loky cannot stop a running task, and fail every task
when one worker dies. `multiprocessing.Pool` waits forever for a dead worker's task.
"""

from __future__ import annotations

import gc
import mmap
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from structominer.batch.entries import Entry
from structominer.batch.job import Job, Outcome
from structominer.errors import PageError, SchemaError

CHUNKS_PER_WORKER = 3
_SHARED_BUFFER_BYTES = 8 * 1024 * 1024
_PIPE_CAPACITY = 2048
_SECONDS_FOR_THREADS_TO_END = 0.05
_NO_PAGE = -1
_PR_SET_PDEATHSIG = 1


class Chunk:
    """Consecutive `(input, entry)` pairs. `entries` are those that can be sent to a worker."""

    def __init__(
        self, pages: list[tuple[Any, Entry]], entries: list[Entry], is_retry: bool
    ) -> None:
        self.pages = pages
        self.entries = entries
        self.is_retry = is_retry
        self.is_sent = False
        self.outcomes: list[Outcome] | None = None if entries else []


class _SharedPosition:
    """An integer that a worker writes and its parent reads: which page of a chunk is running."""

    def __init__(self, is_fork: bool) -> None:
        self._path = None
        if is_fork:
            self.view = memoryview(mmap.mmap(-1, 4)).cast("i")
        else:  # loky cannot pass on shared memory, so both processes map a file.
            import tempfile

            descriptor, self._path = tempfile.mkstemp(prefix="structominer-")
            with os.fdopen(descriptor, "wb") as file:
                file.write(bytes(4))
            self._map(self._path)
        self.view[0] = _NO_PAGE

    def _map(self, path: str) -> None:
        with Path(path).open("r+b") as file:
            self.view = memoryview(mmap.mmap(file.fileno(), 4)).cast("i")

    def __getstate__(self) -> str | None:
        return self._path

    def __setstate__(self, path: str) -> None:
        self._map(path)
        with suppress(OSError):  # So that nothing is left if the parent is killed.
            Path(path).unlink()

    def close(self) -> None:
        self.view.release()
        if self._path:
            with suppress(OSError):
                Path(self._path).unlink()


class Worker:
    """The parent's handle on one process. `job` is pickled unless the process is forked."""

    def __init__(self, context: Any, job: Job | bytes) -> None:
        self.chunks: deque[Chunk] = deque()
        """The chunks that were sent and are not answered yet."""
        self.page = _NO_PAGE
        """The position in the first chunk of the page that was last seen running."""
        self._seconds = 0.0
        self._running = _SharedPosition(is_fork=isinstance(job, Job))
        # Sending a page through a pipe costs more than extracting it, so a fork shares memory.
        count = CHUNKS_PER_WORKER if isinstance(job, Job) else 0
        self._buffers = [mmap.mmap(-1, _SHARED_BUFFER_BYTES) for _ in range(count)]
        self._sent = 0
        self.connection, theirs = context.Pipe()
        is_main_thread = threading.current_thread() is threading.main_thread()
        arguments = (job, theirs, self._buffers, self._running, os.getpid(), is_main_thread)
        self._process = context.Process(target=_serve, args=arguments, daemon=True)
        self._process.start()
        theirs.close()

    def offer(self, chunk: Chunk) -> bool:
        """Send a chunk, unless that could block until the worker's present chunk is done."""
        is_large = not self._buffers and any(entry.size for entry in chunk.entries)
        if len(self.chunks) >= (1 if is_large else CHUNKS_PER_WORKER):
            return False
        message = pickle.dumps(self._write_shared_buffer(chunk.entries))
        if self.chunks and len(message) > _PIPE_CAPACITY:
            return False
        chunk.is_sent = True
        self.chunks.append(chunk)
        self._sent += 1
        with suppress(ConnectionError):  # `receive` will find that it has died.
            self.connection.send_bytes(message)
        return True

    def _write_shared_buffer(self, entries: list[Entry]) -> list[Entry] | int:
        """Returns the number of the buffer that was written, or the entries if they do not fit."""
        if not self._buffers:
            return entries
        number = self._sent % len(self._buffers)
        self._buffers[number].seek(0)
        try:
            pickle.dump(entries, self._buffers[number])
        except ValueError:
            return entries
        return number

    def receive(self) -> tuple[int, float]:
        """Take the outcomes of the first chunk. Returns its pages and the seconds they took."""
        try:
            message = self.connection.recv_bytes()
        except OSError as error:  # It died in the middle of its answer.
            raise EOFError from error
        answer = pickle.loads(message)
        if isinstance(answer, Exception):
            raise answer
        outcomes, seconds = answer
        self.chunks.popleft().outcomes = outcomes
        self.page = _NO_PAGE
        return len(outcomes), seconds

    def seconds_on_page(self, waited: float) -> float:
        """How long the present page has been seen running, after a further wait."""
        page = self._running.view[0]
        is_same = page == self.page != _NO_PAGE and not self.connection.poll()
        self.page, self._seconds = page, self._seconds + waited if is_same else 0.0
        return self._seconds

    def is_alive(self) -> bool:
        return bool(self._process.is_alive())

    def finish(self) -> None:
        """Let an idle process end by itself, which flushes what it has printed."""
        with suppress(ConnectionError):
            self.connection.send(None)
        self._process.join(1)

    def kill(self) -> None:
        if self.is_alive():
            with suppress(ProcessLookupError):
                os.kill(self._process.pid, getattr(signal, "SIGKILL", signal.SIGTERM))
        self._process.join()
        self.connection.close()
        self._running.close()


def start_workers(job: Job, count: int, workers: list[Worker]) -> None:
    """Append each worker as it starts, so that the caller can end them all after an error."""
    sent: Job | bytes
    if _can_fork():
        context, sent = multiprocessing.get_context("fork"), job
        if "<locals>" in job.document.__qualname__:
            # Once cloudpickle has seen them, local classes come back as themselves, not as copies.
            with suppress(SchemaError):
                _pickle_job(job)
    else:
        # Unlike "spawn", it does not run the user's script again in each worker.
        from loky.backend import get_context

        context, sent = get_context("loky"), _pickle_job(job)
    with _sigint_blocked(), _children_allowed():
        for _ in range(count):
            workers.append(Worker(context, sent))


def _can_fork() -> bool:
    """Whether this is the only thread. A fork can hang on a lock that another thread held."""
    deadline = time.monotonic() + _SECONDS_FOR_THREADS_TO_END
    while (threads := len(list(Path("/proc/self/task").glob("*")))) > 1:
        if threading.active_count() > 1 or time.monotonic() > deadline:
            break
        time.sleep(0.001)  # A thread that was joined lingers for a moment.
    return threads == 1


@contextmanager
def _sigint_blocked() -> Iterator[None]:
    """Workers inherit the signal mask, so Ctrl-C cannot reach one before it ignores it."""
    if sys.platform == "win32":
        yield
        return
    earlier = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, earlier)


@contextmanager
def _children_allowed() -> Iterator[None]:
    """Lift the ban on a daemon's children. It prevents orphans, and workers never become one."""
    process = multiprocessing.current_process()
    was_daemon, process.daemon = process.daemon, False
    try:
        yield
    finally:
        process.daemon = was_daemon


def _pickle_job(job: Job) -> bytes:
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
            "define it in a module that can be imported, or pass jobs=1 and no timeout"
        ) from error


def _serve(
    job: Job | bytes,
    connection: Connection,
    buffers: list[mmap.mmap],
    running: _SharedPosition,
    parent: int,
    is_from_main_thread: bool,
) -> None:
    """A worker's main loop: it answers each chunk with its outcomes, or with an exception."""
    gc.freeze()  # Or the collector would copy the memory that a fork shares.
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    for name in ("SIGTERM", "SIGHUP"):
        if hasattr(signal, name) and callable(signal.getsignal(getattr(signal, name))):
            signal.signal(getattr(signal, name), signal.SIG_DFL)
    multiprocessing.current_process().daemon = False  # A processor may start processes.
    _exit_with_parent(parent, is_from_main_thread)
    with suppress(EOFError, ConnectionError):
        while (task := connection.recv()) is not None:
            try:
                job = pickle.loads(job) if isinstance(job, bytes) else job
                entries = pickle.loads(buffers[task]) if isinstance(task, int) else task
                answer = _answer(job, entries, running, is_fork=bool(buffers))
            except Exception as error:
                answer = _pickle_answer(error, bool(buffers))
            connection.send_bytes(answer)


def _exit_with_parent(parent: int, is_from_main_thread: bool) -> None:
    """Have the Linux kernel kill the worker, which needs no GIL. Elsewhere a thread polls."""
    # The kernel watches the thread that started the worker, so only the main one will do.
    if sys.platform == "linux" and is_from_main_thread:
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() == parent:
            return

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


def _answer(job: Job, entries: list[Entry], running: _SharedPosition, is_fork: bool) -> bytes:
    start, outcomes = time.perf_counter(), []
    for position, entry in enumerate(entries):
        running.view[0] = position
        outcomes.append(job.run(entry))
    running.view[0] = _NO_PAGE
    seconds = time.perf_counter() - start
    try:
        return _pickle_answer((outcomes, seconds), is_fork)
    except Exception:
        return _pickle_answer(([_picklable(one, is_fork) for one in outcomes], seconds), is_fork)


def _pickle_answer(answer: object, is_fork: bool) -> bytes:
    if is_fork:  # A fork has the same classes as its parent, so plain pickle finds them.
        with suppress(pickle.PicklingError, AttributeError):
            return pickle.dumps(answer)
    import cloudpickle

    return bytes(cloudpickle.dumps(answer))


def _picklable(outcome: Outcome, is_fork: bool) -> Outcome:
    try:
        _pickle_answer(outcome, is_fork)
    except Exception as error:
        reason = f"a value cannot leave its worker process ({error}); use plain data or jobs=1"
        return None, [*outcome[1], PageError(reason)]
    return outcome
