"""A consistent copy of a SQLite database that may be in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ..errors import CannotRun
from . import faults


def back_up(database: Path, copy: Path) -> None:
    if copy.exists():
        raise CannotRun(f"{copy} already exists. Choose another name.")
    if not os.access(database, os.R_OK):
        raise CannotRun(f"Cannot read {database}. Run this as the user that serves the game.")
    try:
        with staged(copy) as partial, closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(partial.absolute())])
            partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        if faults.is_damage(error):
            raise faults.damaged(database) from None
        raise CannotRun(
            f"Cannot back up to {copy} ({error}). Check that its folder is writable and has room."
        ) from None


@contextmanager
def staged(database: Path) -> Iterator[Path]:
    """A name beside `database` for it to have until it is whole, so that it never looks whole."""
    discard_partial(database)
    try:
        yield Path(f"{database}.partial")
    finally:
        discard_partial(database)


def discard_partial(database: Path) -> None:
    for suffix in ("", "-journal", "-wal", "-shm"):
        Path(f"{database}.partial{suffix}").unlink(missing_ok=True)
