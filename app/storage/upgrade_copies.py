"""The copy of a SQLite database that is made before an upgrade.

An earlier release refuses a migrated database, so a host needs the copy in order to go back. But
it also keeps players who erase their data later, so its name has the day on which it expires.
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
# The copy, the migration's log, the migrated tables and their rebuilding all need room at once.
_FREE_SPACE_FACTOR = 5
_MEGABYTE = 1_000_000
_ANY_DAY = "????-??-??"

log = logging.getLogger(__name__)


def make(database: Path) -> None:
    """Raises `CannotRun` unless there is room for the copy and for the upgrade that follows."""
    _require_free_space(database)
    # An earlier attempt at this upgrade may have left a copy, whole or not.
    for earlier in _copies(database, f"{__version__}-until-{_ANY_DAY}{database.suffix}*"):
        earlier.unlink()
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
