"""Connections and transactions, on SQLite or PostgreSQL."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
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


def init_app(app: Flask, settings: Settings) -> None:
    """Connect, and bring the schema up to date. Raises `CannotRun` if that cannot be done."""
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = {"hide_parameters": True, **_options(settings)}
    try:
        db.init_app(app)
    except ImportError:
        raise CannotRun(
            'PostgreSQL needs its driver. Install it with: pip install ".[postgres]"'
        ) from None
    with app.app_context():
        if settings.sqlite_file:
            event.listen(db.engine, "connect", _enforce_foreign_keys)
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
    # The ping finds connections that a restart of PostgreSQL has broken.
    return {"pool_pre_ping": True, "connect_args": {"connect_timeout": 5}}


def _enforce_foreign_keys(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")


def reading() -> Connection:
    return db.engine.connect()


@contextmanager
def writing() -> Iterator[Connection]:
    """A transaction that commits whole or not at all, and waits only so long for a lock."""
    with db.engine.begin() as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        yield connection


def new_id() -> str:
    return secrets.token_hex(12)
