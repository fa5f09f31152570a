"""Players. Each is a random token, of which the database holds only the hash."""

import hashlib
import secrets
from datetime import UTC, date, datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from .database import new_id
from .tables import players

LIFETIME = timedelta(days=400)

_BY_TOKEN = select(players.c.id, players.c.seen_on).where(
    players.c.token_hash == bindparam("token_hash")
)


class Player(NamedTuple):
    id: str
    token: str
    seen_on: date


def today() -> date:
    return datetime.now(UTC).date()


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def find(connection: Connection, token: str) -> Player | None:
    row = connection.execute(_BY_TOKEN, {"token_hash": hash_of(token)}).first()
    return Player(row.id, token, row.seen_on) if row else None


def create(connection: Connection) -> Player:
    player = Player(new_id(), secrets.token_urlsafe(32), today())
    connection.execute(
        insert(players).values(
            id=player.id, token_hash=hash_of(player.token), seen_on=player.seen_on, settings={}
        )
    )
    return player


def mark_seen(connection: Connection, player: Player) -> None:
    connection.execute(update(players).where(players.c.id == player.id).values(seen_on=today()))


def settings_of(connection: Connection, player: Player) -> dict[str, Any]:
    return connection.scalar(select(players.c.settings).where(players.c.id == player.id)) or {}


def change_settings(
    connection: Connection, player: Player, changes: dict[str, Any]
) -> dict[str, Any]:
    # The write comes first because it locks the row: two changes at once both survive.
    mark_seen(connection, player)
    settings = settings_of(connection, player) | changes
    connection.execute(update(players).where(players.c.id == player.id).values(settings=settings))
    return settings


def erase(connection: Connection, player: Player) -> None:
    connection.execute(delete(players).where(players.c.id == player.id))


def prune(connection: Connection) -> int:
    """Remove the players whose cookie has run out, with their games. Returns how many."""
    lapsed = players.c.seen_on < today() - LIFETIME
    return connection.execute(delete(players).where(lapsed)).rowcount
