"""A consistent copy of a SQLite database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from ..errors import CannotRun


def back_up(database: Path, copy: Path) -> None:
    if copy.exists():
        raise CannotRun(f"{copy} already exists. Choose another name.")
    # Under another name until it is whole, so that a failed backup never looks like a good one.
    partial = copy.with_name(f"{copy.name}.partial")
    try:
        partial.unlink(missing_ok=True)
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM INTO ?", [str(partial.absolute())])
        partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        if partial.is_file():
            partial.unlink()
        raise CannotRun(
            f"Cannot back up to {copy} ({error}). Check that its folder is writable and has room."
        ) from None
