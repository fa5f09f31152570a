"""Connections and transactions, on SQLite or PostgreSQL."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Lock
from typing import Any

from flask import Flask
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy import Connection, event
from sqlalchemy.exc import DBAPIError

from ..errors import CannotRun
from ..settings import Settings
from . import startup
from .tables import metadata

LOCK_WAIT_SECONDS = 3

db = SQLAlchemy(metadata=metadata)
# SQLite's own wait is a series of naps, in which a busy writer takes the lock again and again.
_sqlite_writer = Lock()
# Set while another program is known to hold the lock.
_locked_out = Event()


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
        if settings.sqlite_file:
            event.listen(db.engine, "connect", _set_up_sqlite)
        else:
            from . import postgres

            event.listen(db.engine, "do_connect", postgres.connect)
        try:
            startup.prepare(db.engine, settings.sqlite_file)
        except (DBAPIError, OSError) as error:
            raise startup.diagnose(error, settings) from None
        finally:
            # A server that forks after this must not share connections.
            db.engine.dispose()


def _options(settings: Settings) -> dict[str, Any]:
    if settings.sqlite_file:
        # The driver's own BEGIN comes too late to stop lost updates: `writing` sends one itself.
        return {"connect_args": {"timeout": LOCK_WAIT_SECONDS, "isolation_level": None}}
    from . import postgres

    # The ping finds connections that a restart of PostgreSQL has broken.
    return {"pool_pre_ping": True, "connect_args": postgres.connect_args(settings.database_url)}


def _set_up_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    # Up to 32 MB. With the default 2 MB, linking long histories rereads pages under the lock.
    connection.execute("PRAGMA cache_size = -32000")


def reading() -> Connection:
    return db.engine.connect()


@contextmanager
def writing() -> Iterator[Connection]:
    """A transaction that commits whole or not at all, and waits only so long for a lock."""
    if db.engine.name == "sqlite":
        with _sqlite_writer, db.engine.connect() as connection:
            try:
                _begin_sqlite(connection)
                yield connection
                connection.commit()
            except DBAPIError as error:
                _recover_sqlite(connection, startup.sqlite_code(error.orig))
                raise
    else:
        with db.engine.begin() as connection:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
            yield connection


def _begin_sqlite(connection: Connection) -> None:
    """Once a write has waited in vain, the rest do not wait, or they would take every thread."""
    if not _locked_out.is_set():
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        return
    connection.exec_driver_sql("PRAGMA busy_timeout = 0")
    try:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        _locked_out.clear()
    finally:
        connection.exec_driver_sql(f"PRAGMA busy_timeout = {int(1000 * LOCK_WAIT_SECONDS)}")


def _recover_sqlite(connection: Connection, code: int) -> None:
    connection.rollback()
    if code == sqlite3.SQLITE_BUSY:
        _locked_out.set()
    elif code == sqlite3.SQLITE_READONLY:
        # A connection that was opened while the file was read-only stays so.
        connection.invalidate()
        db.engine.dispose()
    elif code in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR}:
        # What was refused is still in the write-ahead log, where it would keep the disk full.
        with suppress(DBAPIError):
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def new_id() -> str:
    return secrets.token_hex(12)
