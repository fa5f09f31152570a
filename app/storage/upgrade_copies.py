"""Makes a copy of the SQLite database before a migration, and deletes it after 30 days.

An earlier release refuses a migrated database, so the operator needs the copy to downgrade. The
copy also retains players who later erase their data, so it expires on the date in its name.
"""

import glob
import logging
import math
import shutil
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from .. import __version__
from ..errors import CannotRun
from .backup import back_up

_LIFETIME = timedelta(days=30)
# An upgrade needs this many times the database's size in free space: for the copy, the migration's
# log, the migrated tables and the rebuild.
_FREE_SPACE_FACTOR = 5
_MEGABYTE = 1_000_000
_ANY_DAY = "????-??-??"

log = logging.getLogger(__name__)


def make(database: Path) -> None:
    """Make the copy. Raises `CannotRun` if the disk lacks space for it and for the migration."""
    # An earlier attempt at this upgrade may have left a complete or partial copy.
    for earlier in _copies(database, f"{__version__}-until-{_ANY_DAY}{database.suffix}*"):
        earlier.unlink()
    _require_free_space(database)
    last_day = datetime.now(UTC).date() + _LIFETIME
    copy = database.with_stem(f"{database.stem}-before-{__version__}-until-{last_day}")
    back_up(database, copy)
    log.warning(
        "Upgrading the database. A copy of it as it was is at %s. The server will delete that copy "
        "after %d days. To keep it, move it to another folder.",
        copy,
        _LIFETIME.days,
    )


def delete_expired(database: Path) -> None:
    today = datetime.now(UTC).date().isoformat()
    # A copy that cannot be deleted now is no reason to stop serving. The next call tries again.
    with suppress(OSError):
        for copy in _copies(database, f"*-until-{_ANY_DAY}{database.suffix}"):
            last_day = copy.name.removesuffix(database.suffix)[-len(_ANY_DAY) :]
            if last_day < today:
                copy.unlink()


def _copies(database: Path, ending: str) -> Iterator[Path]:
    return database.parent.glob(f"{glob.escape(database.stem)}-before-{ending}")


def _require_free_space(database: Path) -> None:
    needed = _FREE_SPACE_FACTOR * database.stat().st_size
    free = shutil.disk_usage(database.parent).free
    if free < needed:
        raise CannotRun(
            f"Upgrading the database needs {math.ceil(needed / _MEGABYTE):,} MB free in "
            f"{database.parent}, which has {free // _MEGABYTE:,} MB. Make room, and start again."
        )
