"""The schema. A change here needs a migration in `migrations/versions/`."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Date,
    Dialect,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    TypeDecorator,
    UniqueConstraint,
    false,
)

EPOCH = datetime.fromtimestamp(0, UTC)
_MICROSECOND = timedelta(microseconds=1)


class _Moment(TypeDecorator[datetime]):
    """Microseconds since `EPOCH`, which both databases keep exactly and sort alike."""

    impl = BigInteger
    cache_ok = True

    def process_bind_param(self, value: datetime | None, _dialect: Dialect) -> int | None:
        return None if value is None else (value - EPOCH) // _MICROSECOND

    def process_result_value(self, value: int | None, _dialect: Dialect) -> datetime | None:
        return None if value is None else EPOCH + value * _MICROSECOND


metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("settings", JSON, nullable=False),
)

browsers = Table(
    "browsers",
    metadata,
    Column("token_hash", String(64), primary_key=True),
    # Null once the player is erased, so that a browser which was away can be told.
    Column("player_id", ForeignKey("players.id", ondelete="SET NULL"), index=True),
    Column("seen_on", Date, nullable=False),
    Column("settings", JSON, nullable=False),
    # The receipt: how many of this browser's changes have arrived, with none missing.
    Column("received", BigInteger, nullable=False),
    # The receipt of a client that saves by counters: see app/api/counters.py.
    Column("saved_through", BigInteger, nullable=False),
)

link_codes = Table(
    "link_codes",
    metadata,
    Column("code_hash", String(64), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), nullable=False, index=True),
    Column("lapses_at", _Moment, nullable=False),
)

link_guesses = Table(
    "link_guesses",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("address_hash", String(64), nullable=False),
    Column("lapses_at", _Moment, nullable=False),
)

games = Table(
    "games",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("player_id", ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
    Column("rule", String(20), nullable=False),
    Column("cards", String(104), nullable=False),
    Column("number", Integer),
    Column("origin", String(20), nullable=False),
    Column("step", Integer, nullable=False),
    Column("moves", BigInteger, nullable=False, server_default="0"),
    Column("revision", Integer, nullable=False),
    Column("played_at", _Moment, nullable=False),
    Column("chosen_at", _Moment, nullable=False, server_default="0"),
    # These three are for app/api/counters.py alone.
    Column("counter", BigInteger, nullable=False, server_default="0"),
    Column("branch", BigInteger, nullable=False, server_default="0"),
    Column("branch_revision", Integer, nullable=False, server_default="0"),
    Column("comes_out", Boolean, nullable=False, server_default=false()),
    # The result: null until the deal has ended once, and then kept whatever the step.
    Column("sorted", Integer),
    Column("groups", Integer),
    Column("restarts", Integer),
    UniqueConstraint("player_id", "rule", "cards", name="one_game_per_deal"),
)
