"""Turns a database error into one line that tells the operator what is wrong and what to do."""

import errno
import os
import shutil
import sqlite3
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from ..errors import CannotRun
from ..settings import Settings

_MIN_FREE_BYTES = 256 * 1024
_DAMAGE = {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}
# SQLite reports one kind of damaged header with the same code as a faulty statement.
_DAMAGED_HEADER = "unsupported file format"
_FAULTY_STATEMENT = {sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH}


class FileMoved(DBAPIError):
    """The database's path no longer names the open file.

    SQLite would keep writing to the old file, and the next start would not find those writes.
    """

    def __init__(self, database: Path) -> None:
        cause = f"{database} was moved, deleted or replaced while in use. Restart the server."
        super().__init__(None, None, FileNotFoundError(cause))


def diagnose(error: DBAPIError | OSError, settings: Settings) -> CannotRun:
    cause = error.orig if isinstance(error, DBAPIError) else error
    file = settings.sqlite_file
    if file is None:
        return CannotRun(
            f"Cannot use the database ({str(cause).splitlines()[0]}). "
            "Check that it is running, and check CLOCK_DATABASE_URL."
        )
    code = sqlite_code(cause)
    if is_damage(cause):
        return damaged(file)
    if code == sqlite3.SQLITE_BUSY or isinstance(cause, TimeoutError):
        return locked(file)
    if code in _FAULTY_STATEMENT:
        return CannotRun(
            f"A statement failed on the database {file} ({cause}). "
            "If this is an upgrade, go back to the earlier release, and report the fault."
        )
    # SQLite reports a full disk in several ways, according to which of its files it was making.
    is_disk_full = file.parent.is_dir() and shutil.disk_usage(file.parent).free < _MIN_FREE_BYTES
    if is_disk_full or code == sqlite3.SQLITE_FULL or getattr(cause, "errno", 0) == errno.ENOSPC:
        return CannotRun(
            f"The disk that holds {file.parent} is full. "
            "Make room, or set CLOCK_DATA_DIR to a folder on another."
        )
    return CannotRun(
        f"Cannot write to {_unwritable_part(file)}. "
        "Let this user read and write it, or set CLOCK_DATA_DIR to another folder."
    )


def _unwritable_part(database: Path) -> Path:
    """Return the database file or companion file that is not writable, or else their folder."""
    for suffix in ("", "-wal", "-shm", "-journal", "-turn"):
        part = f"{database}{suffix}"
        if os.access(part, os.F_OK) and not os.access(part, os.R_OK | os.W_OK):
            return Path(part)
    return database.parent


def is_damage(error: object) -> bool:
    return sqlite_code(error) in _DAMAGE or str(error) == _DAMAGED_HEADER


def damaged(database: Path) -> CannotRun:
    return CannotRun(
        f"The database {database} is damaged. "
        "Restore a backup with `clock-patience restore FILE`, or move the file away."
    )


def locked(database: Path) -> CannotRun:
    return CannotRun(f"The database {database} is locked. Close the program that has it open.")


def sqlite_code(error: object) -> int:
    """Return SQLite's primary result code for an error, or 0 if the error is not SQLite's."""
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF
