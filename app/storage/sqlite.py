"""Opens and writes to the SQLite database, and keeps its main file up to date.

SQLite first writes to a write-ahead log beside the database. About a second later, a background
thread runs a checkpoint, which moves the log's contents into the main file and empties the log.
After that, a plain copy of the file includes the write, and erased data is no longer in the log.
"""

import logging
import math
import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import Event, Thread

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DBAPIError

from . import startup, upgrade_copies
from .backup import PRIVATE_FILE, PRIVATE_FOLDER, discard_partial
from .faults import FileMoved, damaged, sqlite_code
from .locks import Locks
from .write_lock import Busy, WriteLock

CHECKPOINT_AFTER_SECONDS = 1.0
# Writers wait while a checkpoint waits for readers, so it soon gives up and tries again later.
_CHECKPOINT_WAIT_SECONDS = 0.05
# Rebuilding (VACUUM) a database larger than this would block saves for over half a second.
_MAX_REBUILD_BYTES = 32 * 1024 * 1024
_MAX_FREE_SHARE = 1 / 4

log = logging.getLogger(__name__)


class SqliteFile:
    def __init__(self, engine: Engine, path: Path, lock_wait_seconds: float) -> None:
        self._engine = engine
        # The configured path may be a symbolic link. The log and lock files are beside its target.
        self._configured_path = path
        self._path = path.resolve()
        self._opened: os.stat_result | None = None
        self._lock_wait_seconds = lock_wait_seconds
        self._locks = Locks(path)
        self._write_lock = WriteLock(self._locks, lock_wait_seconds)
        # True from when a write times out on SQLite's own lock until the next write gets it.
        self._is_locked_out = False
        self._is_rebuild_due = False
        self._checkpointer: Thread | None = None
        self._closing = Event()
        # If the file has been moved, a new connection would create an empty database at its path.
        event.listen(engine, "do_connect", lambda *_: self.require_in_place())
        event.listen(engine, "connect", _set_up)

    def open(self) -> None:
        """Check and migrate the database. Until `close`, a restore refuses to replace it."""
        self._path.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        self._locks.mark_in_use()
        try:
            # SQLite gives its log the same mode as this file.
            with suppress(FileExistsError):
                self._path.touch(PRIVATE_FILE, exist_ok=False)
            self._opened = self._path.stat()
            with self._engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise damaged(self._path)
            with self._locks.write_lock():
                # A killed restore may have left a partial copy, which is deleted here. A killed
                # server may have left writes in the log, which the checkpoint below moves.
                discard_partial(self._path)
                upgrade_copies.delete_expired(self._path)
                startup.prepare(self._engine, self._path)
                # A migration that copies a table leaves the old table's pages free in the file.
                used, free = self._bytes_used_and_free()
                if free > _MAX_FREE_SHARE * (used + free):
                    self._rebuild()
                self._checkpoint()
        except BaseException:
            self._disconnect()
            raise

    def require_in_place(self) -> None:
        """Raises `FileMoved` unless the configured path still names the file that was opened."""
        with suppress(OSError):
            if self._opened and os.path.samestat(self._opened, self._configured_path.stat()):
                return
        raise FileMoved(self._configured_path)

    def close(self) -> None:
        """Wait for the write that is under way, and move the log into the file."""
        self._closing.set()
        try:
            with self._write_lock.hold():
                checkpointer = self._checkpointer
                self._rebuild_if_due()
                self._checkpoint()
            if checkpointer:
                checkpointer.join()
            self._disconnect()
        except OSError:
            # Nothing is lost: the log holds every write, and the locks are released on exit.
            log.warning("The database is locked or has been moved, so it is left as it is.")

    def _disconnect(self) -> None:
        # The last connection to close removes the log.
        self._engine.dispose()
        self._locks.mark_unused()

    @contextmanager
    def writing(self, prepare: Callable[[Connection], None] | None) -> Iterator[Connection]:
        """Open a write transaction. Raises `Busy` if the write lock is not free in time."""
        self.require_in_place()
        with ExitStack() as stack:
            if prepare:
                connection = stack.enter_context(self._prepared(prepare))
                stack.enter_context(self._write_lock.hold())
            else:
                # Take the write lock before a connection. Waiting writes then hold no connections,
                # and each reuses the last writer's connection, whose page cache is still valid.
                stack.enter_context(self._write_lock.hold())
                connection = stack.enter_context(self._engine.connect())
            try:
                self._begin(connection)
                yield connection
                connection.commit()
            except BaseException as error:
                connection.rollback()
                if isinstance(error, DBAPIError):
                    self._recover(connection, sqlite_code(error.orig))
                raise
            self._checkpoint_soon()

    @contextmanager
    def _prepared(self, prepare: Callable[[Connection], None]) -> Iterator[Connection]:
        with self._engine.connect() as connection:
            # A detached connection is closed after use, which drops its temporary tables.
            connection.detach()
            connection.exec_driver_sql("BEGIN")
            prepare(connection)
            connection.commit()
            yield connection

    def rebuild_soon(self) -> None:
        """Schedule a VACUUM, to remove the last traces of deleted rows.

        SQLite zeroes a deleted row, but not old copies that it left when moving the row between
        pages.
        """
        self._is_rebuild_due = True

    def _rebuild_if_due(self) -> None:
        if self._is_rebuild_due:
            self._is_rebuild_due = False
            self._rebuild(up_to_bytes=_MAX_REBUILD_BYTES)

    def _rebuild(self, up_to_bytes: float = math.inf) -> None:
        try:
            used, _free = self._bytes_used_and_free()
            if used <= up_to_bytes:
                with self._engine.connect() as connection:
                    connection.exec_driver_sql("VACUUM")
        except DBAPIError as error:
            self._is_rebuild_due = sqlite_code(error.orig) == sqlite3.SQLITE_BUSY
            log.warning("The database could not be rebuilt: %s", error.orig)

    def _bytes_used_and_free(self) -> tuple[int, int]:
        with self._engine.connect() as connection:
            pages, free, size = (
                connection.exec_driver_sql(f"PRAGMA {figure}").scalar_one()
                for figure in ("page_count", "freelist_count", "page_size")
            )
        return (pages - free) * size, free * size

    def _begin(self, connection: Connection) -> None:
        """Begin a write transaction, without waiting if the last write timed out on the lock.

        Otherwise every queued write would wait out the full timeout, one after another.
        """
        if self._is_locked_out:
            with self._waiting_at_most(0, connection):
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._is_locked_out = False
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _recover(self, connection: Connection, code: int) -> None:
        if code == sqlite3.SQLITE_BUSY:
            self._is_locked_out = True
        elif code == sqlite3.SQLITE_READONLY:
            # A connection that was opened while the file was read-only stays read-only, so discard
            # all the connections.
            connection.invalidate()
            self._engine.dispose()
        elif code in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}:
            # The failed write's pages are still in the log, where they would keep the disk full.
            self._checkpoint()

    def _checkpoint_soon(self) -> None:
        """Start the checkpoint thread unless it is running. The caller holds the write lock."""
        if self._checkpointer is None:
            self._checkpointer = Thread(target=self._checkpoint_until_done, daemon=True)
            self._checkpointer.start()

    def _checkpoint_until_done(self) -> None:
        while not self._closing.wait(CHECKPOINT_AFTER_SECONDS):
            # Delete expired copies here too, because a server may run for months without a restart.
            upgrade_copies.delete_expired(self._path)
            with suppress(Busy), self._write_lock.hold():
                is_log_empty = self._checkpoint()
                # A rebuild writes the whole file to the log, so it waits until the log is empty.
                if is_log_empty and self._is_rebuild_due:
                    self._rebuild_if_due()
                    is_log_empty = self._checkpoint()
                if is_log_empty and not self._is_rebuild_due:
                    self._checkpointer = None
                    return

    def _checkpoint(self) -> bool:
        """Checkpoint, and return whether the log is empty. The caller holds the write lock."""
        try:
            with (
                self._engine.connect() as connection,
                self._waiting_at_most(_CHECKPOINT_WAIT_SECONDS, connection),
            ):
                was_blocked = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        except DBAPIError:
            # The log keeps every write meanwhile, and the next request reports the fault.
            return False
        return not was_blocked

    @contextmanager
    def _waiting_at_most(self, seconds: float, connection: Connection) -> Iterator[None]:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
        try:
            yield
        finally:
            usual = self._lock_wait_seconds
            connection.exec_driver_sql(f"PRAGMA busy_timeout = {1000 * usual:.0f}")


def _set_up(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # Without this, an erased player's rows stay readable in the file's free space.
    connection.execute("PRAGMA secure_delete = ON")
    # Cache up to 32 MB. With the default of 2 MB, linking players who have many games rereads pages
    # while it holds the write lock.
    connection.execute("PRAGMA cache_size = -32000")
