"""The operating system's locks on small files beside a SQLite database.

They hold however damaged the database is, and end with their process. Each process that has the
database open locks a file of its own. All share one more, which is the write lock.
"""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout, lock_descriptor, unlock_descriptor

from ..errors import CannotRun

# How long a start, a stop or a command waits for the write lock.
WAIT_SECONDS = 10
# A command that root runs must not shut the service's own user out.
_FOR_ANY_USER = 0o666


class Locks:
    def __init__(self, database: Path) -> None:
        self._database = database.resolve()
        self._write_lock_file = Path(f"{self._database}-turn")
        self._own_file = Path(f"{self._database}-in-use-{secrets.token_hex(4)}")
        self._own_lock = _lock_on(self._own_file)
        self._write_lock_descriptor: int | None = None

    def write_lock(self) -> BaseFileLock:
        """The write lock, which may raise `TimeoutError`. No process enters or leaves under it."""
        return _lock_on(self._write_lock_file)

    def try_write_lock(self) -> bool:
        """The same lock for a process that has entered, at a fiftieth of the cost."""
        if self._write_lock_descriptor is None:
            self._write_lock_descriptor = os.open(
                self._write_lock_file, os.O_RDWR | os.O_CREAT, _FOR_ANY_USER
            )
        return lock_descriptor(self._write_lock_descriptor, blocking=False)

    def release_write_lock(self) -> None:
        """After `try_turn`."""
        assert self._write_lock_descriptor is not None
        unlock_descriptor(self._write_lock_descriptor)

    def mark_in_use(self) -> None:
        """Mark the database as in use."""
        with self.write_lock():
            self._own_lock.acquire()

    def mark_unused(self) -> None:
        """The last process to leave removes every lock's file."""
        if self._write_lock_descriptor is not None:
            os.close(self._write_lock_descriptor)
            self._write_lock_descriptor = None
        with self.write_lock():
            self._own_lock.release()
            self._remove_unused_files()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Refuses while the database is in use. A server that starts meanwhile waits."""
        with self.write_lock():
            if self._is_in_use():
                raise CannotRun(f"{self._database} is in use. Stop the server, then restore.")
            try:
                yield
            finally:
                self._remove_unused_files()

    def _remove_unused_files(self) -> None:
        if not self._is_in_use():
            # Windows cannot remove a file that is open. There, its lock removes it on release.
            with suppress(PermissionError):
                self._write_lock_file.unlink()

    def _is_in_use(self) -> bool:
        """It removes the file of each process that has left, or was killed."""
        is_in_use = False
        for file in self._database.parent.iterdir():
            if file.name.startswith(f"{self._database.name}-in-use-"):
                try:
                    with _lock_on(file).acquire(blocking=False):
                        pass
                except Timeout:
                    is_in_use = True
                else:
                    file.unlink(missing_ok=True)
        return is_in_use


def _lock_on(file: Path) -> BaseFileLock:
    return FileLock(
        file,
        timeout=WAIT_SECONDS,
        mode=_FOR_ANY_USER,
        thread_local=False,
        fallback_to_soft=False,
        poll_interval=0.002,
    )
