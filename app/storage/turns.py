"""The queue for SQLite's one writer.

SQLite's own wait is a series of naps, in which a busy writer takes the lock again and again. And up
to 3.51.2, a checkpoint that overlaps another connection's write can corrupt the file (its
"WAL-reset bug"). So every write and checkpoint takes a write lock that holds across processes.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from .locks import Locks

# A server has eight threads, so two are left for pages and reads however long a write takes.
PLACES = 6
# A write that finds no place waits only for a turn that is shorter than this.
SHORT_TURN_SECONDS = 0.25
# The longest wait behind this process's other writes.
QUEUE_SECONDS = 10
_RETRY_SECONDS = 0.001


class Busy(TimeoutError):
    """The write lock did not become free in time, or the queue for it is full."""


class Turns:
    def __init__(self, locks: Locks, wait_seconds: float) -> None:
        """`wait_seconds` is how long a write waits for other processes."""
        self._locks = locks
        self._wait_seconds = wait_seconds
        self._lock = Lock()
        self._places = Semaphore(PLACES)
        self._began: float | None = None

    @contextmanager
    def take(self) -> Iterator[None]:
        """Hold the write lock, or raise `Busy`."""
        deadline = time.monotonic() + self._wait_seconds
        has_place = self._places.acquire(blocking=False)
        try:
            self._wait(has_place)
            self._began = time.monotonic()
            try:
                with self._among_processes(deadline):
                    yield
            finally:
                self._began = None
                self._lock.release()
        finally:
            if has_place:
                self._places.release()

    @contextmanager
    def _among_processes(self, deadline: float) -> Iterator[None]:
        while not self._locks.try_turn():
            if time.monotonic() > deadline:
                raise Busy
            time.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            self._locks.end_turn()

    def _wait(self, has_place: bool) -> None:
        deadline = time.monotonic() + QUEUE_SECONDS
        while not self._lock.acquire(timeout=QUEUE_SECONDS if has_place else self._patience()):
            if has_place or self._patience() == 0 or time.monotonic() > deadline:
                raise Busy

    def _patience(self) -> float:
        """How much longer the turn that is under way counts as short."""
        began = self._began
        lasted = 0 if began is None else time.monotonic() - began
        return max(0, SHORT_TURN_SECONDS - lasted)
