"""The schema. A change here needs a migration in `migrations/versions/`."""

from datetime import UTC, datetime, timedelta

import sqlalchemy as sa
from sqlalchemy import Column

EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


class _Timestamp(sa.TypeDecorator[datetime]):
    """A time stored as microseconds since `EPOCH`, which both databases keep and sort exactly."""

    impl = sa.BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, _dialect: sa.Dialect) -> int | None:
        return None if value is None else (value - EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, _dialect: sa.Dialect) -> datetime | None:
        return None if value is None else EPOCH + value * _MICROSECOND


metadata = sa.MetaData()

players = sa.Table(
    "players",
    metadata,
    Column("id", sa.String(24), primary_key=True),
    Column("settings", sa.JSON, nullable=False),
)

browsers = sa.Table(
    "browsers",
    metadata,
    Column("token_hash", sa.String(64), primary_key=True),
    # Null once the player is erased. The row remains so that the browser can be told of the erase
    # at its next visit.
    Column("player_id", sa.ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("seen_on", sa.Date, nullable=False),
    Column("settings", sa.JSON, nullable=False),
    # A browser numbers its changes. The server has received all of them up to this number.
    Column("received", sa.BigInteger, nullable=False),
)

link_codes = sa.Table(
    "link_codes",
    metadata,
    Column("code_hash", sa.String(64), primary_key=True),
    Column(
        "player_id", sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True
    ),
    Column("lapses_at", _Timestamp, nullable=False),
)

link_guesses = sa.Table(
    "link_guesses",
    metadata,
    Column("id", sa.String(24), primary_key=True),
    # A keyed hash of the guesser's IP address. The key is never stored: see codes.py.
    Column("address_hash", sa.String(64), nullable=False),
    Column("lapses_at", _Timestamp, nullable=False),
)

games = sa.Table(
    "games",
    metadata,
    Column("id", sa.String(24), primary_key=True),
    Column("player_id", sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("rule", sa.String(20), nullable=False),
    Column("cards", sa.String(104), nullable=False),
    Column("number", sa.Integer),
    Column("origin", sa.String(20), nullable=False),
    Column("step", sa.Integer, nullable=False),
    Column("moves", sa.BigInteger, nullable=False, server_default="0"),
    Column("revision", sa.Integer, nullable=False),
    Column("played_at", _Timestamp, nullable=False),
    Column("chosen_at", _Timestamp, nullable=False, server_default="0"),
    Column("comes_out", sa.Boolean, nullable=False, server_default=sa.false()),
    # These three columns are the result. They are null until the deal first ends, and an undo does
    # not clear them.
    Column("sorted", sa.Integer),
    Column("groups", sa.Integer),
    Column("restarts", sa.Integer),
    sa.UniqueConstraint("player_id", "rule", "cards", name="one_game_per_deal"),
)
