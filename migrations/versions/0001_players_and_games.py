"""Create the players and games tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("seen_on", sa.Date, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.UniqueConstraint("token_hash", name="one_player_per_token"),
    )
    op.create_table(
        "games",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column(
            "player_id",
            sa.String(24),
            sa.ForeignKey("players.id", ondelete="CASCADE"),
            nullable=False,
        ),
        sa.Column("rule", sa.String(20), nullable=False),
        sa.Column("cards", sa.String(104), nullable=False),
        sa.Column("number", sa.Integer),
        sa.Column("origin", sa.String(20), nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("played_at", sa.BigInteger, nullable=False),
        sa.Column("sorted", sa.Integer),
        sa.Column("groups", sa.Integer),
        sa.Column("restarts", sa.Integer),
        sa.UniqueConstraint("player_id", "rule", "cards", name="one_game_per_deal"),
    )
