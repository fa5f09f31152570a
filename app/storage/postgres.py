"""What PostgreSQL's driver needs to be told."""

from typing import Any

import psycopg
from flask import has_request_context
from sqlalchemy import Engine, event

ANSWER_SECONDS = 4

CONNECT_ARGS = {
    "connect_timeout": 2,
    # A prepared statement belongs to one server connection, which PgBouncer shares out.
    "prepare_threshold": None,
    # A SQL_ASCII database would otherwise answer in bytes.
    "client_encoding": "utf8",
}


class _Impatient(psycopg.Connection[Any]):
    """A frozen server keeps its connections open, so only the client can give up on it."""

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            # A migration may take as long as it likes.
            return super().wait(gen, interval, ANSWER_SECONDS if has_request_context() else timeout)
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"No answer in {ANSWER_SECONDS} seconds") from None


def time_out(engine: Engine) -> None:
    @event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, arguments: Any, options: Any) -> _Impatient:
        return _Impatient.connect(*arguments, **options)
