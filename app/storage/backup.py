"""Makes a consistent copy of a SQLite database, even while a server is using it."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..errors import CannotRun
from . import faults

PRIVATE_FILE = 0o600
PRIVATE_FOLDER = 0o700


def back_up(database: Path, copy: Path) -> None:
    if copy.exists():
        raise CannotRun(f"{copy} already exists. Choose another name.")
    if not os.access(database, os.R_OK):
        raise CannotRun(f"Cannot read {database}. Run this as the user that serves the game.")
    try:
        with staged(copy) as partial, closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(partial.absolute())])
            # VACUUM INTO syncs its file only from SQLite 3.40 on.
            sync(partial)
            # Some file systems, such as a memory stick's FAT, do not support file modes.
            with suppress(PermissionError):
                shutil.copymode(database, partial)
            partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        if faults.is_damage(error):
            raise faults.damaged(database) from None
        raise CannotRun(
            f"Cannot back up to {copy} ({error}). Check that its folder is writable and has room."
        ) from None


def sync(file: Path) -> None:
    with file.open("r+b") as opened:
        os.fsync(opened)


@contextmanager
def staged(database: Path) -> Iterator[Path]:
    """Yield an empty, private temporary file beside `database`, and delete it afterwards.

    The caller fills it and then renames it to `database`, so that name never has a partial file.
    """
    discard_partial(database)
    partial = Path(f"{database}.partial")
    try:
        partial.touch(PRIVATE_FILE)
        yield partial
    finally:
        discard_partial(database)


def discard_partial(database: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{database}.partial{suffix}").unlink(missing_ok=True)
