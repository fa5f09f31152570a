"""Identifies the player from the browser's token, in the Clock-Token header or else the cookie.

The page also keeps the token in local storage and sends it in the header, so the player survives
the loss of either the cookie or local storage.

A browser sends a host's cookie to every port on that host. So the cookie may hold the tokens of
several servers, joined by dots, and each server preserves the tokens of the others.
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
    """Record whose reply this is, for `add_player_headers`. None means an unknown browser."""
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
    """Return the locked player, or create one. Call this only in a write transaction."""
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


# Only the API sets the cookie. Behind a proxy, a request for a page may not show that the browser
# uses HTTPS, and the cookie would then lose its Secure flag.
@blueprint.after_request
def add_player_headers(response: Response) -> Response:
    """If the view looked up the player, name them in a header and renew their cookie."""
    if "player" not in g:
        return response
    # If the request failed, a new player's row was rolled back, so they must not get a cookie.
    player = g.player or (g.get("new_player") if response.status_code < 400 else None)
    response.headers[HEADER] = player.id if player else "none"
    if player:
        if player.seen_on < players.today():
            # A database that cannot be written is no reason to refuse a read.
            with suppress(DBAPIError, Busy), writing() as connection:
                players.update_browser(connection, player, seen_on=players.today())
        _set_cookie(response, list(dict.fromkeys([player.token, *_in_cookie()])))
    return response
