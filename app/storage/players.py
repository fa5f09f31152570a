"""Players. Each is a random token, of which the database holds only the hash."""

import hashlib
import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from .database import new_id
from .tables import players

LIFETIME = timedelta(days=400)

# These are on the path of every save, so they are built once.
_BY_TOKEN = select(players).where(players.c.token_hash == bindparam("token_hash"))
_BY_TOKEN_LOCKED = _BY_TOKEN.with_for_update()
_UPDATE = update(players).where(players.c.id == bindparam("player_id"))


class Player(NamedTuple):
    id: str
    token: str
    seen_on: date
    saved_through: int
    settings: dict[str, Any]


def today() -> date:
    return datetime.now(UTC).date()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def find(connection: Connection, token: str, *, lock: bool = False) -> Player | None:
    query = _BY_TOKEN_LOCKED if lock else _BY_TOKEN
    row = connection.execute(query, {"token_hash": hash_of(token)}).first()
    return Player(row.id, token, row.seen_on, row.saved_through, row.settings) if row else None


def create(connection: Connection) -> Player:
    player = Player(new_id(), secrets.token_urlsafe(32), today(), 0, {})
    connection.execute(
        insert(players).values(
            id=player.id, token_hash=hash_of(player.token), seen_on=player.seen_on, settings={}
        )
    )
    return player


def mark_seen(connection: Connection, player: Player) -> None:
    connection.execute(_UPDATE, {"player_id": player.id, "seen_on": today()})


def change(connection: Connection, player: Player, settings: dict[str, Any]) -> Player:
    """Write a player whom the caller has locked, with these settings over their own."""
    changed = player._replace(settings=player.settings | settings)
    values = {"saved_through": changed.saved_through, "settings": changed.settings}
    connection.execute(_UPDATE, {"player_id": player.id, **values})
    return changed


def erase(connection: Connection, player: Player) -> None:
    connection.execute(delete(players).where(players.c.id == player.id))


def prune(connection: Connection) -> int:
    """Remove the players whose cookie has run out, with their games. Returns how many."""
    lapsed = players.c.seen_on < today() - LIFETIME
    return connection.execute(delete(players).where(lapsed)).rowcount
