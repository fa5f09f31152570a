"""The player: their settings, their current games, and erasing them."""

from typing import Any, Literal

from flask import Response
from pydantic import BaseModel, Field

from ..engine import Rule
from ..storage import games, players
from ..storage.database import reading, writing
from .cookie import forget_player, known_or_new_player, known_player
from .games import Game
from .routing import Input, Routes, read_body, reply

routes = Routes("player")


class Settings(Input):
    """Null where the player has made no choice."""

    rule: Rule | None = None
    language: Literal["en", "ja"] | None = None
    sound: bool | None = None
    letter_keys: bool | None = None

    @classmethod
    def of(cls, stored: dict[str, Any]) -> "Settings":
        return cls.model_validate(stored, strict=False)


class Player(BaseModel):
    id: str | None = Field(description="Null before the first write.")
    settings: Settings
    current_games: list[Game] = Field(description="For each rule, the game last played, if any.")


@routes.operation("GET", "/player", {200: Player})
def get_player() -> Response:
    """What a browser with no save of its own needs in order to continue."""
    with reading() as connection:
        player = known_player(connection)
        if player is None:
            return reply(Player(id=None, settings=Settings(), current_games=[]))
        settings = Settings.of(players.settings_of(connection, player))
        current = [Game.of(game) for game in games.current(connection, player)]
    return reply(Player(id=player.id, settings=settings, current_games=current))


@routes.operation("PATCH", "/player/settings", {200: Settings}, body=Settings)
def change_settings() -> Response:
    """Change the settings that are given, and return them all."""
    changes = read_body(Settings).model_dump(mode="json", exclude_unset=True)
    with writing() as connection:
        settings = players.change_settings(connection, known_or_new_player(connection), changes)
    return reply(Settings.of(settings))


@routes.operation("DELETE", "/player", {204: None})
def erase_player() -> Response:
    """Remove the player with their games and settings, and clear the cookie."""
    with writing() as connection:
        if player := known_player(connection):
            players.erase(connection, player)
    response = Response(status=204)
    forget_player(response)
    return response
