"""Writing to SQLite, and keeping its one file whole.

A write goes to a log beside the file. Soon afterwards a checkpoint moves it into the file and
empties the log. A plain copy of the file then holds it, and what was erased is in neither.
"""

import logging
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Timer

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DBAPIError

from .startup import sqlite_code
from .turns import Turns

CHECKPOINT_AFTER_SECONDS = 1.0
# Writers wait while a checkpoint waits for readers, so it soon gives up and tries again later.
_CHECKPOINT_WAIT_SECONDS = 0.05
# To rebuild a larger file would keep other players' saves waiting for over half a second.
_MAX_REBUILD_BYTES = 32 * 1024 * 1024

log = logging.getLogger(__name__)


class SqliteFile:
    def __init__(self, engine: Engine, lock_wait_seconds: float) -> None:
        self._engine = engine
        self._lock_wait_seconds = lock_wait_seconds
        self._turns = Turns()
        # Whether another program is known to hold the lock.
        self._is_locked_out = False
        self._is_rebuild_due = False
        self._next_checkpoint: Timer | None = None
        self._holder: Connection | None = None
        event.listen(engine, "connect", _set_up)

    def hold(self) -> None:
        """Keep a connection open, which is how `restore` can tell that the file is in use."""
        self._holder = self._engine.connect()
        # A server that was killed may have left writes in the log.
        self._checkpoint_when_due()

    def close(self) -> None:
        """Wait for the write that is under way. The last connection to close removes the log."""
        with self._turns.take(however_long=True):
            if self._next_checkpoint:
                self._next_checkpoint.cancel()
                self._next_checkpoint = None
            self._rebuild_if_due()
            self._checkpoint()
            if self._holder:
                self._holder.close()
            self._engine.dispose()

    @contextmanager
    def writing(self, prepare: Callable[[Connection], None] | None) -> Iterator[Connection]:
        """Raises `Busy` if too many are already waiting behind a long write."""
        with self._engine.connect() as connection:
            if prepare:
                # A connection that leaves the pool is closed, and its temporary tables go with it.
                connection.detach()
                connection.exec_driver_sql("BEGIN")
                prepare(connection)
                connection.commit()
            with self._turns.take(however_long=prepare is not None):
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

    def rebuild_soon(self) -> None:
        """SQLite zeroes a row that is deleted, but not a stray copy that it left when moving it."""
        self._is_rebuild_due = True

    def _rebuild_if_due(self) -> None:
        if not self._is_rebuild_due:
            return
        self._is_rebuild_due = False
        try:
            with self._engine.connect() as connection:
                pages = connection.exec_driver_sql("PRAGMA page_count").scalar_one()
                page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
                if pages * page_size <= _MAX_REBUILD_BYTES:
                    connection.exec_driver_sql("VACUUM")
        except DBAPIError as error:
            self._is_rebuild_due = sqlite_code(error.orig) == sqlite3.SQLITE_BUSY
            log.warning("The database could not be rebuilt after an erase: %s", error.orig)

    def _begin(self, connection: Connection) -> None:
        """Once a write has waited in vain, the rest do not wait, or each would in turn."""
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
            # A connection that was opened while the file was read-only stays so.
            connection.invalidate()
            self._engine.dispose()
        elif code in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}:
            # What was refused is still in the log, where it would keep the disk full.
            self._checkpoint()

    def _checkpoint_soon(self) -> None:
        """The caller has the writer's turn."""
        if self._next_checkpoint is None:
            self._next_checkpoint = Timer(CHECKPOINT_AFTER_SECONDS, self._checkpoint_when_due)
            self._next_checkpoint.daemon = True
            self._next_checkpoint.start()

    def _checkpoint_when_due(self) -> None:
        with self._turns.take(however_long=True):
            self._next_checkpoint = None
            self._rebuild_if_due()
            if not self._checkpoint() or self._is_rebuild_due:
                self._checkpoint_soon()

    def _checkpoint(self) -> bool:
        """Returns whether the log is now empty. The caller has the writer's turn."""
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
    # Up to 32 MB. With the default 2 MB, linking long histories rereads pages under the lock.
    connection.execute("PRAGMA cache_size = -32000")
