"""Checking and migrating the database before the first request."""

import sqlite3
import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import DBAPIError, OperationalError

from .. import folders
from ..errors import CannotRun
from ..settings import Settings

_MIGRATION_LOCK = int.from_bytes(b"clock")
_RESTORE = "Restore a backup, or move the file away to start afresh."


def prepare(engine: Engine, sqlite_file: Path | None) -> None:
    """Migrate in one locked transaction, so that processes may start together."""
    if sqlite_file:
        sqlite_file.parent.mkdir(parents=True, exist_ok=True)
    with engine.begin() as connection:
        if sqlite_file:
            if connection.exec_driver_sql("PRAGMA quick_check(1)").scalar() != "ok":
                raise CannotRun(f"The database {sqlite_file} is damaged. {_RESTORE}")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        _migrate(connection)
        # Changes nothing, but fails now, not at the first save, if the database is read-only.
        connection.exec_driver_sql("DELETE FROM players WHERE id = ''")
    if sqlite_file:
        _use_write_ahead_log(engine)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folders.MIGRATIONS).replace("%", "%%"))
    return config


def _migrate(connection: Connection) -> None:
    config = alembic_config(connection)
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    current = MigrationContext.configure(connection).get_current_revision()
    if current is None and {"players", "games"} & set(inspect(connection).get_table_names()):
        raise CannotRun("The database is another program's. Choose an empty one.")
    if current is not None and current not in known:
        raise CannotRun("The database is from a newer release. Upgrade Clock Patience to open it.")
    command.upgrade(config, "head")


def _use_write_ahead_log(engine: Engine) -> None:
    # SQLite does not wait for other connections when it changes this, so wait here.
    for tries_left in reversed(range(50)):
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)


def diagnose(error: DBAPIError | OSError, settings: Settings) -> CannotRun:
    """Say in one line what is wrong with the database, and what to do."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    file = settings.sqlite_file
    if file is None:
        return CannotRun(
            f"Cannot use the database ({str(cause).splitlines()[0]}). "
            "Check that it is running, and check CLOCK_DATABASE_URL."
        )
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR}:
        return CannotRun(f"The database {file} is damaged. {_RESTORE}")
    if code == sqlite3.SQLITE_BUSY:
        return CannotRun(f"The database {file} is locked. Close the program that has it open.")
    return CannotRun(
        f"Cannot write to {file.parent}. Make it writable, or set CLOCK_DATA_DIR to another folder."
    )
