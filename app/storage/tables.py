"""The schema. A change here needs a migration in `migrations/versions/`."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Column,
    Date,
    ForeignKey,
    Integer,
    MetaData,
    String,
    Table,
    UniqueConstraint,
)

metadata = MetaData()

players = Table(
    "players",
    metadata,
    Column("id", String(24), primary_key=True),
    Column("token_hash", String(64), nullable=False),
    Column("seen_on", Date, nullable=False),
    Column("settings", JSON, nullable=False),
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
    # Microseconds since 1970, UTC.
    Column("played_at", BigInteger, nullable=False),
    # The result: null until the deal has ended once, and then kept whatever the step.
    Column("sorted", Integer),
    Column("groups", Integer),
    Column("restarts", Integer),
    UniqueConstraint("player_id", "rule", "cards", name="one_game_per_deal"),
)
