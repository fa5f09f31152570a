"""Checking and migrating the database before the first request."""

import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, inspect
from sqlalchemy.exc import OperationalError

from .. import folders
from ..errors import CannotRun
from . import upgrade_copies

# This statement changes nothing, but fails if the database is read-only.
_WRITE_NOTHING = "DELETE FROM players WHERE id = ''"
_MIGRATION_LOCK = int.from_bytes(b"clock")
# On PostgreSQL a start may be waiting for another host's migration.
_POSTGRES_LOCK_WAIT = "60s"


def prepare(engine: Engine, sqlite_file: Path | None) -> None:
    """Migrate in one locked transaction, so that processes may start together."""
    with engine.begin() as connection:
        if sqlite_file:
            # A migration may rebuild a table by dropping it, which would cascade to every game.
            connection.exec_driver_sql("PRAGMA foreign_keys = OFF")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_POSTGRES_LOCK_WAIT}'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
        _migrate(connection, sqlite_file)
        connection.exec_driver_sql(_WRITE_NOTHING)
    if sqlite_file:
        # No request may be handed the connection that has its foreign keys off.
        engine.dispose()
        _use_write_ahead_log(engine)


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folders.MIGRATIONS).replace("%", "%%"))
    return config


def version_of(connection: Connection) -> str | None:
    """Return the schema version, or None if the database is empty.

    Raises `CannotRun` if the database belongs to another program or to a newer release.
    """
    version = MigrationContext.configure(connection).get_current_revision()
    schema = inspect(connection)
    shared_names = {"players", "games"} & set(schema.get_table_names())
    columns = schema.get_columns("players") if "players" in shared_names else []
    is_ours = version and "settings" in {column["name"] for column in columns}
    if (version or shared_names) and not is_ours:
        raise CannotRun("The database is another program's. Choose another.")
    if version is not None and version not in _known_versions(connection):
        raise CannotRun("The database is from a newer release. Upgrade Clock Patience to open it.")
    return version


def _known_versions(connection: Connection) -> list[str]:
    scripts = ScriptDirectory.from_config(alembic_config(connection))
    return [script.revision for script in scripts.walk_revisions()]


def _migrate(connection: Connection, sqlite_file: Path | None) -> None:
    # Revision ids are zero-padded, so the greatest is the newest.
    is_old = version_of(connection) not in {None, max(_known_versions(connection))}
    if sqlite_file and is_old:
        upgrade_copies.make(sqlite_file)
    command.upgrade(alembic_config(connection), "head")


def _use_write_ahead_log(engine: Engine) -> None:
    # SQLite ignores its busy timeout when it changes the journal mode, so retry here.
    for tries_left in reversed(range(50)):
        try:
            with engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            return
        except OperationalError:
            if not tries_left:
                raise
            time.sleep(0.1)
