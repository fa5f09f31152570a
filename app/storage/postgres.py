"""Connection options and timeouts for the PostgreSQL driver."""

import time
from typing import Any

import psycopg
from flask import has_request_context
from sqlalchemy import URL

ANSWER_SECONDS = 4
# Long enough for a hosted database to wake from its sleep.
CONNECT_SECONDS = 10


def connect_args(url: URL) -> dict[str, Any]:
    """Return default connection options, except those that the database URL sets itself."""
    defaults = {
        "connect_timeout": CONNECT_SECONDS,
        # Prepared statements are off, because PgBouncer may run each transaction on a different
        # server connection.
        "prepare_threshold": None,
        # A SQL_ASCII database would otherwise answer in bytes.
        "client_encoding": "utf8",
    }
    return {name: value for name, value in defaults.items() if name not in url.query}


class _ConnectionWithTimeout(psycopg.Connection[Any]):
    """Times out queries on the client, because a frozen server keeps its connections open."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        # Only requests time out. Migrations and commands may take as long as they need.
        if not has_request_context():
            return super().wait(gen, interval, timeout)
        deadline = time.monotonic() + ANSWER_SECONDS
        try:
            return super().wait(gen, interval, ANSWER_SECONDS)
        except psycopg.OperationalError:
            if time.monotonic() < deadline:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(f"No answer in {ANSWER_SECONDS} seconds") from None


def connect(_dialect: object, _record: object, arguments: Any, options: Any) -> object:
    """Open a connection that has the query timeout. This handles SQLAlchemy's `do_connect`."""
    return _ConnectionWithTimeout.connect(*arguments, **options)
