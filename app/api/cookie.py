"""Who is asking: the player whose token the cookie holds."""

from contextlib import suppress

from flask import Response, g, request
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ..storage import players
from ..storage.database import writing
from ..storage.players import Player

COOKIE = "clock_player"
HEADER = "Clock-Player"


def token() -> str:
    return request.cookies.get(COOKIE, "")


def recognise(player: Player | None) -> None:
    """Make the reply a personal one, for this player or for nobody."""
    g.player = player


def known_player(connection: Connection, *, lock: bool = False) -> Player | None:
    player = players.find(connection, token(), lock=lock) if token() else None
    recognise(player)
    return player


def known_or_new_player(connection: Connection) -> Player:
    """Only for a write: nobody has a row before their first. A player's writes take turns."""
    player = known_player(connection, lock=True)
    if player is None:
        player = g.newcomer = players.create(connection)
    return player


def forget_player(response: Response) -> None:
    recognise(None)
    response.delete_cookie(COOKIE, httponly=True, samesite="Lax", secure=request.is_secure)


def name_the_player(response: Response) -> Response:
    """On a personal reply, say whose it is and renew their cookie."""
    if "player" not in g:
        return response
    # A newcomer's row is rolled back with a write that fails.
    player = g.player or (g.get("newcomer") if response.status_code < 400 else None)
    response.headers[HEADER] = player.id if player else "none"
    if player:
        if player.seen_on < players.today():
            # A database that cannot be written is no reason to refuse a read.
            with suppress(DBAPIError), writing() as connection:
                players.mark_seen(connection, player)
        response.set_cookie(
            COOKIE,
            player.token,
            max_age=players.LIFETIME,
            httponly=True,
            samesite="Lax",
            secure=request.is_secure,
        )
    return response
