"""Writing to SQLite, and keeping its one file whole.

A write goes to a log beside the file. Soon afterwards a checkpoint moves it into the file and
empties the log. A plain copy of the file then holds it, and what was erased is in neither.
"""

import logging
import math
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Timer

from sqlalchemy import Connection, Engine, event
from sqlalchemy.exc import DBAPIError

from . import startup
from .backup import discard_partial
from .faults import damaged, sqlite_code
from .locks import Locks
from .turns import Turns

CHECKPOINT_AFTER_SECONDS = 1.0
# Writers wait while a checkpoint waits for readers, so it soon gives up and tries again later.
_CHECKPOINT_WAIT_SECONDS = 0.05
# To rebuild more games than this would keep other players' saves waiting for over half a second.
_MAX_REBUILD_BYTES = 32 * 1024 * 1024
_MAX_FREE_SHARE = 1 / 4

log = logging.getLogger(__name__)


class SqliteFile:
    def __init__(self, engine: Engine, path: Path, lock_wait_seconds: float) -> None:
        self._engine = engine
        self._path = path
        self._lock_wait_seconds = lock_wait_seconds
        self._locks = Locks(path)
        self._turns = Turns(self._locks, lock_wait_seconds)
        # Whether another program is known to hold the lock.
        self._is_locked_out = False
        self._is_rebuild_due = False
        self._next_checkpoint: Timer | None = None
        event.listen(engine, "connect", _set_up)

    def open(self) -> None:
        """Check the file and bring it up to date. Until `close`, it cannot be restored over."""
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._locks.enter()
        try:
            with self._engine.connect() as connection:
                if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                    raise damaged(self._path)
            with self._locks.turn():
                # A restore or a server that was killed may have left a copy, or writes in the log.
                discard_partial(self._path)
                startup.prepare(self._engine, self._path)
                # A migration that copies a table leaves as much room behind it.
                used, free = self._bytes_used_and_free()
                if free > _MAX_FREE_SHARE * (used + free):
                    self._rebuild()
                self._checkpoint()
        except BaseException:
            self._leave()
            raise

    def close(self) -> None:
        """Wait for the write that is under way."""
        with self._turns.take(however_long=True):
            due, self._next_checkpoint = self._next_checkpoint, None
            self._rebuild_if_due()
            self._checkpoint()
        if due:
            due.cancel()
            # It may be waiting for its turn already.
            due.join()
        self._leave()

    def _leave(self) -> None:
        # The last connection to close removes the log.
        self._engine.dispose()
        self._locks.leave()

    @contextmanager
    def writing(self, prepare: Callable[[Connection], None] | None) -> Iterator[Connection]:
        """Raises `Busy` if too many are already waiting behind a long write."""
        with ExitStack() as held:
            if prepare:
                connection = held.enter_context(self._prepared(prepare))
                held.enter_context(self._turns.take(however_long=True))
            else:
                # Each waiting write would need a connection, and another's write empties its cache.
                # So the turn comes first, and all use the same one.
                held.enter_context(self._turns.take())
                connection = held.enter_context(self._engine.connect())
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
            # A connection that leaves the pool is closed, and its temporary tables go with it.
            connection.detach()
            connection.exec_driver_sql("BEGIN")
            prepare(connection)
            connection.commit()
            yield connection

    def rebuild_soon(self) -> None:
        """SQLite zeroes a row that is deleted, but not a stray copy that it left when moving it."""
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
            if self._next_checkpoint is None:
                return  # The file is being closed.
            self._next_checkpoint = None
            is_log_empty = self._checkpoint()
            # A rebuild writes the whole file to the log, so it waits for a log that can be emptied.
            if is_log_empty and self._is_rebuild_due:
                self._rebuild_if_due()
                is_log_empty = self._checkpoint()
            if not is_log_empty or self._is_rebuild_due:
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
