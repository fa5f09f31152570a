"""Replaces the SQLite database with a backup."""

import os
import shutil
import sqlite3
import sys
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy import URL, NullPool, create_engine
from sqlalchemy.exc import DBAPIError

from ..errors import CannotRun
from . import faults, startup
from .backup import PRIVATE_FILE, PRIVATE_FOLDER, staged, sync
from .locks import Locks

# SQLite keeps a database's logs in files with these suffixes. They must move with the old database,
# or SQLite would apply them to the restored one and corrupt it.
_LOG_SUFFIXES = ("-wal", "-journal")


def restore(backup: Path, database: Path) -> Path | None:
    """Restore the backup, and return the new path of the replaced database, if there was one."""
    if not backup.is_file():
        raise CannotRun(f"There is no file {backup}. Nothing has changed.")
    # If the path is a symbolic link, the link stays and its target is replaced.
    database = database.resolve()
    try:
        database.parent.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        with Locks(database).exclusive(), staged(database) as copy:
            # Checking a database can write to it, so check a copy and leave the backup untouched.
            _copy(backup, copy)
            _require_intact(copy, name=str(backup))
            _copy_owner_and_mode(database, copy)
            old_database = _keep_old(database)
            copy.replace(database)
    except TimeoutError:
        raise faults.locked(database) from None
    except OSError as error:
        raise CannotRun(
            f"Cannot restore {backup} ({error}). "
            f"Check that it can be read, and that {database.parent} is writable and has room."
        ) from None
    return old_database


def _copy(backup: Path, copy: Path) -> None:
    """Copy the backup and its write-ahead log, which a plain copy of the data folder may have."""
    for suffix in ("", "-wal"):
        if Path(f"{backup}{suffix}").is_file():
            Path(f"{copy}{suffix}").touch(PRIVATE_FILE)
            shutil.copyfile(f"{backup}{suffix}", f"{copy}{suffix}")
    sync(copy)


def _require_intact(copy: Path, name: str) -> None:
    engine = create_engine(URL.create("sqlite", database=str(copy)), poolclass=NullPool)
    try:
        with engine.connect() as connection:
            is_sound = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() == "ok"
            # SQLite reads a truncated last page as if it ended in zeros, so check the size too.
            page_size = connection.exec_driver_sql("PRAGMA page_size").scalar_one()
            is_sound = is_sound and copy.stat().st_size % page_size == 0
            is_intact = is_sound and startup.version_of(connection) is not None
    except DBAPIError:
        is_intact = False
    if not is_intact:
        raise CannotRun(f"{name} is not a whole Clock Patience database. Nothing has changed.")


def _copy_owner_and_mode(database: Path, copy: Path) -> None:
    """Give the copy the database's owner and mode, since root may restore for another user."""
    owned = (database if database.exists() else database.parent).stat()
    if sys.platform != "win32":
        # Only root may change a file's owner.
        with suppress(PermissionError):
            os.chown(copy, -1, owned.st_gid)
            os.chown(copy, owned.st_uid, -1)
    if database.exists():
        shutil.copymode(database, copy)


def _keep_old(database: Path) -> Path | None:
    """Keep the old database under a dated name, and return that path.

    The database also keeps its usual name, so that it is still in place if the restore is killed.
    """
    stem = f"{database.stem}-replaced-{datetime.now().astimezone():%Y-%m-%d}"
    names = (database.with_stem(f"{stem}-{number}") for number in count(1))
    old_database = next(name for name in names if not name.exists())
    if database.exists():
        # This moves the log into the file and removes the log, unless the database is damaged.
        with suppress(sqlite3.Error), closing(sqlite3.connect(database)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        try:
            old_database.hardlink_to(database)
        except OSError:
            # Some file systems, such as FAT, have no hard links.
            shutil.copy(database, old_database)
    # The -shm file is only an index to the log, and SQLite rebuilds it.
    Path(f"{database}-shm").unlink(missing_ok=True)
    for suffix in _LOG_SUFFIXES:
        if (log := Path(f"{database}{suffix}")).exists():
            log.replace(f"{old_database}{suffix}")
    return old_database if old_database.exists() else None
