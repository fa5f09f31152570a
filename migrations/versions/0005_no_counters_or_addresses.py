"""Drop the columns of the old save protocol, and delete unkeyed hashes of IP addresses."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    with op.batch_alter_table("games") as games:
        for column in ("counter", "branch", "branch_revision"):
            games.drop_column(column)
    with op.batch_alter_table("browsers") as browsers:
        browsers.drop_column("saved_through")
    op.execute("DELETE FROM link_guesses")
