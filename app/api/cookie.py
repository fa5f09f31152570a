"""Who is asking: the player whose browser's token is in the cookie, or else in a header.

The page keeps the token in local storage too, and sends it, so that either restores the other.

A browser sends a host's cookie to all of its ports. So the cookie may hold several tokens, joined
by dots, and each server hands back those of the others.
"""

import re
from contextlib import suppress

from flask import Response, g, request
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from ..storage import players
from ..storage.database import writing
from ..storage.players import Player
from ..storage.write_lock import Busy
from .addresses import is_over_https
from .routing import blueprint

COOKIE = "clock_player"
HEADER = "Clock-Player"
TOKEN_HEADER = "Clock-Token"
_MAX_TOKENS = 8
_TOKEN = re.compile("[A-Za-z0-9_-]{1,64}")


def stored_token() -> str | None:
    found = _TOKEN.fullmatch(request.headers.get(TOKEN_HEADER, ""))
    return found[0] if found else None


def _in_cookie() -> list[str]:
    return _TOKEN.findall(request.cookies.get(COOKIE, ""))[:_MAX_TOKENS]


def tokens() -> list[str]:
    return list(dict.fromkeys(filter(None, [stored_token(), *_in_cookie()])))


def answer_as(player: Player | None) -> None:
    """Make the reply a personal one, for this player or for nobody."""
    g.player = player


def known_player(connection: Connection, *, lock: bool = False) -> Player | None:
    if lock:
        players.lock(connection, lambda: ids_of(known_player(connection)))
    player = next(filter(None, (players.find(connection, token) for token in tokens())), None)
    answer_as(player)
    return player


def ids_of(player: Player | None, *others: str | None) -> set[str]:
    return set(filter(None, [player.id if player else None, *others]))


def known_or_new_player(connection: Connection) -> Player:
    """Only for a write: nobody has a row before their first. A player's writes take turns."""
    player = known_player(connection, lock=True)
    if player is None:
        player = g.new_player = players.create(connection)
    return player


def forget_player(response: Response) -> None:
    own = g.player and g.player.token
    _set_cookie(response, [token for token in _in_cookie() if token != own])
    answer_as(None)


def _set_cookie(response: Response, cookie_tokens: list[str]) -> None:
    response.set_cookie(
        COOKIE,
        ".".join(cookie_tokens[:_MAX_TOKENS]),
        max_age=players.LIFETIME if cookie_tokens else 0,
        httponly=True,
        samesite="Lax",
        secure=is_over_https(),
    )


# Only the API sets the cookie, since a page may be opened with no sign that it should be Secure.
@blueprint.after_request
def add_player_headers(response: Response) -> Response:
    """On a personal reply, say whose it is and renew their cookie."""
    if "player" not in g:
        return response
    # A newcomer's row is rolled back with a write that fails.
    player = g.player or (g.get("new_player") if response.status_code < 400 else None)
    response.headers[HEADER] = player.id if player else "none"
    if player:
        if player.seen_on < players.today():
            # A database that cannot be written is no reason to refuse a read.
            with suppress(DBAPIError, Busy), writing() as connection:
                players.update_browser(connection, player, seen_on=players.today())
        _set_cookie(response, list(dict.fromkeys([player.token, *_in_cookie()])))
    return response
