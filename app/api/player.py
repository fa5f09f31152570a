"""The player: their settings, their current games, and erasing them."""

from flask import Response
from pydantic import BaseModel, Field

from ..storage import games, players
from ..storage.database import reading, writing
from .cookie import forget_player, known_or_new_player, known_player
from .games import Game
from .player_settings import Settings
from .routing import Routes, read_body, reply

routes = Routes("player")


class Player(BaseModel):
    id: str | None = Field(description="Null before the first write.")
    saved_through: int = Field(description="As in the reply to a save.")
    settings: Settings
    current_games: list[Game] = Field(description="For each rule, the game last played, if any.")


@routes.operation("GET", "/player", {200: Player})
def get_player() -> Response:
    """What a browser with no save of its own needs in order to continue."""
    with reading() as connection:
        player = known_player(connection)
        if player is None:
            return reply(Player(id=None, saved_through=0, settings=Settings(), current_games=[]))
        current = [Game.of(game) for game in games.current(connection, player)]
    return reply(
        Player(
            id=player.id,
            saved_through=player.saved_through,
            settings=Settings.of(player.settings),
            current_games=current,
        )
    )


@routes.operation("PATCH", "/player/settings", {200: Settings}, body=Settings)
def change_settings() -> Response:
    """Change the settings that are given, and return them all."""
    changes = read_body(Settings).model_dump(mode="json", exclude_unset=True)
    with writing() as connection:
        player = players.change(connection, known_or_new_player(connection), changes)
    return reply(Settings.of(player.settings))


@routes.operation("DELETE", "/player", {204: None})
def erase_player() -> Response:
    """Remove the player with their games and settings, and clear the cookie."""
    with writing() as connection:
        if player := known_player(connection):
            players.erase(connection, player)
    response = Response(status=204)
    forget_player(response)
    return response
