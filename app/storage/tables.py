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
    Column("token_hash", String(64), nullable=False),
    Column("seen_on", Date, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("saved_through", BigInteger, nullable=False, server_default="0"),
    UniqueConstraint("token_hash", name="one_player_per_token"),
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
    Column("revision", Integer, nullable=False),
    Column("played_at", _Moment, nullable=False),
    Column("chosen_at", _Moment, nullable=False, server_default="0"),
    Column("counter", BigInteger, nullable=False, server_default="0"),
    Column("branch", BigInteger, nullable=False, server_default="0"),
    Column("comes_out", Boolean, nullable=False, server_default=false()),
    # The result: null until the deal has ended once, and then kept whatever the step.
    Column("sorted", Integer),
    Column("groups", Integer),
    Column("restarts", Integer),
    UniqueConstraint("player_id", "rule", "cards", name="one_game_per_deal"),
)
