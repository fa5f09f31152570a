"""Move the per-browser settings, which schema version 2 stored with the player, to `browsers`."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_OF_A_BROWSER = ("sound", "voice", "large_print")
_players = sa.table("players", sa.column("id"), sa.column("settings", sa.JSON))
_browsers = sa.table(
    "browsers", sa.column("token_hash"), sa.column("player_id"), sa.column("settings", sa.JSON)
)


def upgrade() -> None:
    run = op.get_bind().execute
    for player_id, settings in run(_players.select()).all():
        moving = {name: settings.pop(name) for name in _OF_A_BROWSER if name in settings}
        if not moving:
            continue
        run(_players.update().where(_players.c.id == player_id).values(settings=settings))
        for row in run(_browsers.select().where(_browsers.c.player_id == player_id)).all():
            browser = _browsers.update().where(_browsers.c.token_hash == row.token_hash)
            run(browser.values(settings=moving | row.settings))
