"""The player: their settings, their current games, and erasing them."""

from flask import Response
from pydantic import BaseModel, Field

from ..engine import Rule
from ..player_settings import Settings
from ..storage import games, players
from ..storage.database import reading, writing
from .cookie import forget_player, known_or_new_player, known_player, stored_token
from .games import Game
from .routing import Operation, read_body, reply


class Player(BaseModel):
    id: str | None = Field(default=None, description="Null before the first write.")
    token: str | None = Field(
        default=None, description="This browser's token, to send in the `Clock-Token` header."
    )
    erased: bool = Field(
        default=False, description="Whether the `Clock-Token` header's player has been erased."
    )
    browsers: int = Field(
        default=0, description="How many browsers the player has, including this one."
    )
    received: int = Field(
        default=0, description="The server has all of this browser's changes up to this number."
    )
    settings: Settings
    current_games: list[Game] = Field(description="For each rule, the game last played, if any.")
    last_played: Rule | None = Field(
        default=None, description="The rule of the most recent of `current_games`."
    )


@Operation("GET", "/player", {200: Player})
def get_player() -> Response:
    """Return the player's settings and current games, so that a browser can continue play."""
    with reading() as connection:
        player = known_player(connection)
        erased = (token := stored_token()) is not None and players.was_erased(connection, token)
        if player is None or erased:
            return reply(Player(erased=erased, settings=Settings(), current_games=[]))
        current = games.current(connection, player.id)
        linked = players.count_browsers(connection, player)
    latest = max(current, key=lambda game: (game.chosen_at, game.played_at), default=None)
    described = player._asdict() | {
        "browsers": linked,
        "settings": Settings.of(player.settings),
        "current_games": [Game.of(game) for game in current],
        "last_played": latest.rule if latest else None,
    }
    return reply(Player.model_validate(described))


@Operation("PATCH", "/player/settings", {200: Settings}, body=Settings)
def change_settings() -> Response:
    """Change the settings that are given, and return them all."""
    changes = read_body(Settings).model_dump(mode="json", exclude_unset=True)
    with writing() as connection:
        player = players.choose(connection, known_or_new_player(connection), changes)
    return reply(Settings.of(player.settings))


@Operation("DELETE", "/player", {204: None})
def erase_player() -> Response:
    """Erase the player, with their games and settings, for all linked browsers.

    The reply removes this browser's token from the cookie.
    """
    with writing() as connection:
        if player := known_player(connection, lock=True):
            players.erase(connection, player)
    response = Response(status=204)
    forget_player(response)
    return response
