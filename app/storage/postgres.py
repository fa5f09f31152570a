"""What PostgreSQL's driver needs to be told."""

import time
from typing import Any

import psycopg
from flask import has_request_context
from sqlalchemy import URL

ANSWER_SECONDS = 4
# Long enough for a hosted database to wake from its sleep.
CONNECT_SECONDS = 10


def connect_args(url: URL) -> dict[str, Any]:
    """Whatever the address itself says stands."""
    defaults = {
        "connect_timeout": CONNECT_SECONDS,
        # A prepared statement belongs to one server connection, which PgBouncer shares out.
        "prepare_threshold": None,
        # A SQL_ASCII database would otherwise answer in bytes.
        "client_encoding": "utf8",
    }
    return {name: value for name, value in defaults.items() if name not in url.query}


class _ConnectionWithTimeout(psycopg.Connection[Any]):
    """A frozen server keeps its connections open, so only the client can give up on it."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        # A migration may take as long as it likes.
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
    """For SQLAlchemy's `do_connect` event."""
    return _ConnectionWithTimeout.connect(*arguments, **options)
