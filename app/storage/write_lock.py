"""The write lock, which lets one thread of one process write to SQLite at a time.

SQLite's own locking is not enough, for two reasons. A waiting writer sleeps and retries, so a busy
writer can starve it. And up to SQLite 3.51.2, a checkpoint that overlaps another connection's write
can corrupt the file (the "WAL-reset bug"). So every write and checkpoint holds this lock.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

from .locks import Locks

# How many threads may hold the lock or queue for it behind a long write. A server has eight
# threads, so two are left for pages and reads.
QUEUE_SLOTS = 6
# A write that gets no queue slot gives up once the current write has run for this long.
SHORT_WRITE_SECONDS = 0.25
# The longest that a write waits behind other writes in the same process.
QUEUE_SECONDS = 10
_RETRY_SECONDS = 0.001


class Busy(TimeoutError):
    """The write lock did not become free in time, or the queue for it is full."""


class WriteLock:
    def __init__(self, locks: Locks, wait_seconds: float) -> None:
        """A write stops waiting for other processes `wait_seconds` after it asks for the lock."""
        self._locks = locks
        self._wait_seconds = wait_seconds
        self._thread_lock = Lock()
        self._slots = Semaphore(QUEUE_SLOTS)
        self._held_since: float | None = None

    @contextmanager
    def hold(self) -> Iterator[None]:
        """Hold the write lock, or raise `Busy`."""
        deadline = time.monotonic() + self._wait_seconds
        has_slot = self._slots.acquire(blocking=False)
        try:
            self._acquire_thread_lock(has_slot)
            self._held_since = time.monotonic()
            try:
                with self._file_lock(deadline):
                    yield
            finally:
                self._held_since = None
                self._thread_lock.release()
        finally:
            if has_slot:
                self._slots.release()

    @contextmanager
    def _file_lock(self, deadline: float) -> Iterator[None]:
        while not self._locks.try_write_lock():
            if time.monotonic() > deadline:
                raise Busy
            time.sleep(_RETRY_SECONDS)
        try:
            yield
        finally:
            self._locks.release_write_lock()

    def _acquire_thread_lock(self, has_slot: bool) -> None:
        deadline = time.monotonic() + QUEUE_SECONDS
        while not self._thread_lock.acquire(
            timeout=QUEUE_SECONDS if has_slot else self._seconds_until_long()
        ):
            if has_slot or self._seconds_until_long() == 0 or time.monotonic() > deadline:
                raise Busy

    def _seconds_until_long(self) -> float:
        """Return the seconds left until the current write has run for `SHORT_WRITE_SECONDS`."""
        held_since = self._held_since
        lasted = 0 if held_since is None else time.monotonic() - held_since
        return max(0, SHORT_WRITE_SECONDS - lasted)
