"""File locks that coordinate the processes which share a SQLite database.

These are operating-system locks on empty files beside the database, so they work even if it is
damaged, and are released when a process dies. Each process that has the database open locks its own
`-in-use-` file. The write lock is the `-turn` file, which all processes share. Its name must not
change, or processes of different releases would not exclude each other.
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
# Any user may open a lock file, so that one created by root does not lock out the server's user.
_FOR_ANY_USER = 0o666


class Locks:
    def __init__(self, database: Path) -> None:
        self._database = database.resolve()
        self._write_lock_file = Path(f"{self._database}-turn")
        self._own_file = Path(f"{self._database}-in-use-{secrets.token_hex(4)}")
        self._own_lock = _lock_on(self._own_file)
        self._write_lock_descriptor: int | None = None

    def write_lock(self) -> BaseFileLock:
        """Return the cross-process write lock. Acquiring it may raise `TimeoutError`.

        While it is held, no other process can mark the database as in use or as unused.
        """
        return _lock_on(self._write_lock_file)

    def try_write_lock(self) -> bool:
        """Take the write lock without waiting, and return whether that succeeded.

        This keeps the lock file open, which makes it about fifty times cheaper than `write_lock`.
        Call `mark_in_use` first, so that no other process deletes the file.
        """
        if self._write_lock_descriptor is None:
            self._write_lock_descriptor = os.open(
                self._write_lock_file, os.O_RDWR | os.O_CREAT, _FOR_ANY_USER
            )
        return lock_descriptor(self._write_lock_descriptor, blocking=False)

    def release_write_lock(self) -> None:
        """Release the lock that `try_write_lock` took."""
        assert self._write_lock_descriptor is not None
        unlock_descriptor(self._write_lock_descriptor)

    def mark_in_use(self) -> None:
        """Record that this process has the database open."""
        with self.write_lock():
            self._own_lock.acquire()

    def mark_unused(self) -> None:
        """Undo `mark_in_use`. The last process to do so removes all the lock files."""
        if self._write_lock_descriptor is not None:
            os.close(self._write_lock_descriptor)
            self._write_lock_descriptor = None
        with self.write_lock():
            self._own_lock.release()
            self._remove_unused_files()

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        """Keep all other processes out of the database, or raise `CannotRun` if one has it open.

        A server that starts meanwhile waits for the write lock.
        """
        with self.write_lock():
            if self._is_in_use():
                raise CannotRun(f"{self._database} is in use. Stop the server, then restore.")
            try:
                yield
            finally:
                self._remove_unused_files()

    def _remove_unused_files(self) -> None:
        if not self._is_in_use():
            # Windows cannot delete an open file, but there filelock deletes it on release.
            with suppress(PermissionError):
                self._write_lock_file.unlink()

    def _is_in_use(self) -> bool:
        """Return whether any process has the database open, and delete stale `-in-use-` files."""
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
