"""Add the columns for saves that send a game's step instead of its actions."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table, name in [
        ("players", "saved_through"),
        ("games", "counter"),
        ("games", "branch"),
        ("games", "chosen_at"),
    ]:
        op.add_column(table, sa.Column(name, sa.BigInteger, nullable=False, server_default="0"))
    op.add_column(
        "games", sa.Column("comes_out", sa.Boolean, nullable=False, server_default=sa.false())
    )
    # A game that the previous release saved in a browser includes its revision, which the page
    # continues from as its `branch`. The server's row must start from the same number.
    op.execute(
        "UPDATE games SET counter = played_at / 1000, branch = revision, chosen_at = played_at"
    )
