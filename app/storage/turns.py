"""The queue for SQLite's one writer.

SQLite's own wait is a series of naps, in which a busy writer takes the lock again and again.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock, Semaphore

# A server has eight threads, so two are left for pages and reads however long a write takes.
PLACES = 6
# A write that finds no place waits only for a turn that is shorter than this.
SHORT_TURN_SECONDS = 0.25


class Busy(Exception):
    """A long write is under way, and the queue behind it is full."""


class Turns:
    def __init__(self) -> None:
        self._lock = Lock()
        self._places = Semaphore(PLACES)
        self._began: float | None = None

    @contextmanager
    def take(self, *, however_long: bool = False) -> Iterator[None]:
        has_place = self._places.acquire(blocking=however_long)
        try:
            self._wait(has_place)
            self._began = time.monotonic()
            try:
                yield
            finally:
                self._began = None
                self._lock.release()
        finally:
            if has_place:
                self._places.release()

    def _wait(self, has_place: bool) -> None:
        if has_place:
            self._lock.acquire()
            return
        while not self._lock.acquire(timeout=self._patience()):
            if self._patience() == 0:
                raise Busy

    def _patience(self) -> float:
        """How much longer the turn that is under way counts as short."""
        began = self._began
        lasted = 0 if began is None else time.monotonic() - began
        return max(0, SHORT_TURN_SECONDS - lasted)
