"""Connections and transactions, on SQLite or PostgreSQL."""

import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from flask import Flask, current_app
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError

from ..errors import CannotRun
from ..settings import Settings
from . import faults, startup
from .sqlite import SqliteFile
from .tables import metadata

LOCK_WAIT_SECONDS = 3

db = SQLAlchemy(metadata=metadata)


def init_app(app: Flask, settings: Settings) -> None:
    """Connect, and bring the schema up to date. Raises `CannotRun` if that cannot be done."""
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    try:
        app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True, **_options(settings)}
        db.init_app(app)
    except ImportError:
        raise CannotRun(
            'PostgreSQL needs its driver. Install it with: pip install ".[postgres]"'
        ) from None
    with app.app_context():
        try:
            if path := settings.sqlite_file:
                file = app.extensions["sqlite_file"] = SqliteFile(
                    db.engine, path, LOCK_WAIT_SECONDS
                )
                file.open()
            else:
                from . import postgres

                event.listen(db.engine, "do_connect", postgres.connect)
                startup.prepare(db.engine, None)
        except (DBAPIError, OSError) as error:
            raise faults.diagnose(error, settings) from None
        finally:
            # A server that forks after this must not share connections.
            db.engine.dispose()


def _options(settings: Settings) -> dict[str, Any]:
    if settings.sqlite_file:
        return {
            # The driver would send BEGIN only at the first write, too late to prevent lost updates.
            # So that is turned off, and each transaction sends its own BEGIN.
            "connect_args": {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None},
            # Reuse the most recent connection: a write invalidates the page cache of every other
            # connection.
            "pool_use_lifo": True,
        }
    from . import postgres

    # The ping finds connections that a restart of PostgreSQL has broken.
    return {"pool_pre_ping": True, "connect_args": postgres.connect_args(settings.database_url)}


def _sqlite_file(app: Flask) -> SqliteFile | None:
    return app.extensions.get("sqlite_file")


@contextmanager
def closing(app: Flask) -> Iterator[None]:
    """Close the database when the block ends, which removes SQLite's log and the lock files."""
    try:
        yield
    finally:
        close(app)


def close(app: Flask) -> None:
    if file := _sqlite_file(app):
        file.close()
    else:
        with app.app_context():
            db.engine.dispose()


@contextmanager
def reading() -> Iterator[Connection]:
    """Open a read transaction, in which every query sees the same snapshot of the database."""
    with db.engine.connect() as connection:
        if file := _sqlite_file(current_app):
            file.require_in_place()
            connection.exec_driver_sql("BEGIN")
        else:
            connection.execution_options(isolation_level="REPEATABLE READ")
        yield connection


@contextmanager
def writing(prepare: Callable[[Connection], None] | None = None) -> Iterator[Connection]:
    """Open a write transaction, which commits when the block ends or rolls back on an error.

    The wait for a lock has a timeout. `prepare` runs before any lock is taken, so it can fill
    temporary tables without blocking other writers.
    """
    if file := _sqlite_file(current_app):
        with file.writing(prepare) as connection:
            yield connection
    else:
        with db.engine.begin() as connection:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            if prepare:
                prepare(connection)
            yield connection


def schedule_purge() -> None:
    """Schedule a rebuild of the SQLite file, to remove traces of deleted rows.

    The rebuild is skipped if the data exceeds 32 MB, because it would block saves for too long.
    """
    if file := _sqlite_file(current_app):
        file.rebuild_soon()


def new_id() -> str:
    return secrets.token_hex(12)
