"""Players and their browsers.

A browser identifies itself with a random token, and the database stores only the token's hash.
Linked browsers belong to the same player.
"""

import hashlib
import secrets
from collections.abc import Callable
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    exists,
    func,
    insert,
    select,
    update,
)

from ..player_settings import Settings
from .database import new_id, schedule_purge
from .tables import browsers, games, players

# How long a browser is kept after its last visit.
LIFETIME = timedelta(days=400)
_BROWSER_SETTINGS = set(Settings.having("owner", "browser"))
_BLANK_BROWSER = {"settings": {}, "received": 0}

# Every save runs these statements, so they are built only once.
_BY_TOKEN = (
    select(
        players.c.id,
        players.c.settings.label("shared_settings"),
        *browsers.c["seen_on", "received"],
        browsers.c.settings.label("device_settings"),
    )
    .join_from(browsers, players)
    .where(browsers.c.token_hash == bindparam("token_hash"))
)
_UPDATE_BROWSER = update(browsers).where(browsers.c.token_hash == bindparam("hash"))


class Player(NamedTuple):
    """A player, together with the data of the browser that is making the request."""

    id: str
    token: str
    seen_on: date
    received: int
    shared_settings: dict[str, Any]
    device_settings: dict[str, Any]

    @property
    def settings(self) -> dict[str, Any]:
        return self.shared_settings | self.device_settings


def today() -> date:
    return datetime.now(UTC).date()


def hash_of(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def find(connection: Connection, token: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"token_hash": hash_of(token)}).first()
    return Player(token=token, **row._asdict()) if row else None


def lock(connection: Connection, find_ids: Callable[[], set[str]]) -> None:
    """Lock the rows of the players whose ids `find_ids` returns.

    Every write locks its players first, in order of id, so that writes cannot deadlock. A link or
    an erase may change the ids during the wait. If so, this releases the locks and tries again.
    """
    if connection.dialect.name != "postgresql":
        return  # SQLite has one writer at a time.
    while True:
        wanted = find_ids()
        with connection.begin_nested() as attempt:
            rows = select(players.c.id).where(players.c.id.in_(wanted)).order_by(players.c.id)
            connection.execute(rows.with_for_update())
            if find_ids() == wanted:
                return
            attempt.rollback()


def create(connection: Connection) -> Player:
    player = Player(
        id=add(connection, {}),
        token=secrets.token_urlsafe(32),
        seen_on=today(),
        received=0,
        shared_settings={},
        device_settings={},
    )
    named = {"token_hash": hash_of(player.token), "player_id": player.id, "seen_on": today()}
    connection.execute(insert(browsers), named | _BLANK_BROWSER)
    return player


def add(connection: Connection, settings: dict[str, Any]) -> str:
    """Insert a player who has no browser yet, and return the new id."""
    player_id = new_id()
    connection.execute(insert(players), {"id": player_id, "settings": settings})
    return player_id


def update_browser(connection: Connection, player: Player, **columns: object) -> None:
    connection.execute(_UPDATE_BROWSER, {"hash": hash_of(player.token), **columns})


def choose(connection: Connection, player: Player, changes: dict[str, Any]) -> Player:
    """Store changed settings and return the updated player, whom the caller must have locked."""
    of_device = {name: changes[name] for name in changes.keys() & _BROWSER_SETTINGS}
    shared = {name: changes[name] for name in changes.keys() - _BROWSER_SETTINGS}
    player = player._replace(
        shared_settings=player.shared_settings | shared,
        device_settings=player.device_settings | of_device,
    )
    if of_device:
        update_browser(connection, player, settings=player.device_settings)
    if shared:
        row = update(players).where(players.c.id == player.id)
        connection.execute(row.values(settings=player.shared_settings))
    return player


def count_browsers(connection: Connection, player: Player) -> int:
    return connection.scalar(select(func.count()).where(browsers.c.player_id == player.id)) or 0


def erase(connection: Connection, player: Player) -> None:
    """Delete the player and their games.

    Their browsers' token hashes remain, so that each browser can be told of the erase later.
    """
    blank = _BLANK_BROWSER | {"seen_on": today()}
    connection.execute(update(browsers).where(browsers.c.player_id == player.id).values(blank))
    _delete(connection, players.c.id == player.id)


def was_erased(connection: Connection, token: str) -> bool:
    erased = exists().where(browsers.c.token_hash == hash_of(token), browsers.c.player_id.is_(None))
    return bool(connection.scalar(select(erased)))


def prune(connection: Connection) -> int:
    """Delete browsers whose cookie has expired, then players with no browser.

    Returns how many players were deleted.
    """
    connection.execute(delete(browsers).where(browsers.c.seen_on < today() - LIFETIME))
    has_browser = exists().where(browsers.c.player_id == players.c.id)
    return _delete(connection, ~has_browser)


def _delete(connection: Connection, which: ColumnElement[bool]) -> int:
    """Delete the matching players, and return how many there were.

    Rebuilding the SQLite file blocks every save, so it is requested only if they had games.
    """
    their_games = select(games.c.id).join(players).where(which)
    if connection.scalar(their_games.limit(1)):
        schedule_purge()
    return connection.execute(delete(players).where(which)).rowcount
