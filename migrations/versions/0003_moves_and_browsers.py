"""Add a move count to games, and the tables that link several browsers to one player."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def _player_id(on_delete: str, *, nullable: bool) -> sa.Column[str]:
    player = sa.ForeignKey("players.id", ondelete=on_delete)
    return sa.Column("player_id", sa.String(24), player, nullable=nullable, index=True)


def upgrade() -> None:
    op.add_column("games", sa.Column("moves", sa.BigInteger, nullable=False, server_default="0"))
    op.add_column(
        "games", sa.Column("branch_revision", sa.Integer, nullable=False, server_default="0")
    )
    op.execute("UPDATE games SET moves = step, branch_revision = revision")

    op.create_table(
        "browsers",
        sa.Column("token_hash", sa.String(64), primary_key=True),
        _player_id("SET NULL", nullable=True),
        sa.Column("seen_on", sa.Date, nullable=False),
        sa.Column("settings", sa.JSON, nullable=False),
        sa.Column("received", sa.BigInteger, nullable=False),
        sa.Column("saved_through", sa.BigInteger, nullable=False),
    )
    op.execute(
        "INSERT INTO browsers (token_hash, player_id, seen_on, settings, received, saved_through) "
        "SELECT token_hash, id, seen_on, '{}', 0, saved_through FROM players"
    )
    with op.batch_alter_table("players") as players:
        players.drop_constraint("one_player_per_token")
        for column in ("token_hash", "seen_on", "saved_through"):
            players.drop_column(column)

    op.create_table(
        "link_codes",
        sa.Column("code_hash", sa.String(64), primary_key=True),
        _player_id("CASCADE", nullable=False),
        sa.Column("lapses_at", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "link_guesses",
        sa.Column("id", sa.String(24), primary_key=True),
        sa.Column("address_hash", sa.String(64), nullable=False),
        sa.Column("lapses_at", sa.BigInteger, nullable=False),
    )
