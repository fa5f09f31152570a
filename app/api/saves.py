"""The route by which a client saves its games. A save may arrive twice, late or out of order."""

from datetime import datetime, timedelta
from typing import Annotated, Any

from flask import Response
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from ..engine import BadDeal, IllegalAction
from ..player_settings import Settings
from ..storage import games, players
from ..storage.database import writing
from ..storage.game import Game, merge, now
from ..storage.players import Player
from ..storage.tables import EPOCH
from .cookie import known_or_new_player
from .copies import Copy
from .games import Progress
from .problems import Problem
from .routing import Input, Operation, read_body, reply
from .shapes import model_from

MAX_GAMES = 200
# JavaScript represents integers exactly up to 2**53.
Count = Annotated[int, Field(ge=0, le=2**53)]


class Save(Copy, Input):
    moves: Count = Field(
        description="How many moves the game has had. The copy with more moves sets the step."
    )
    age: Count = Field(0, description="Milliseconds since the game was last played.")


class Changes(Input):
    """Which of a client's numbered changes this request carries.

    It carries all those above `after`, up to and including `through`.
    """

    after: Count
    through: Count
    settings: dict[str, Count] = Field(
        default={},
        description="Each setting's change number. A change received before is ignored.",
    )


class Saves(Input):
    player: str | None = Field(
        None, description="A player id. The request is refused if it comes from another player."
    )
    changes: Changes | None = None
    games: list[Save] = Field(max_length=MAX_GAMES)
    settings: dict[str, Any] = Field(
        default={}, description="The settings changed since the last save."
    )


class Saved(BaseModel):
    id: str = Field(description="The player's id.")
    received: int = Field(
        description="The server has all of this browser's changes up to this number."
    )
    settings: Settings
    games: list[Progress | None] = Field(
        description="The merged games, in the request's order. Null for an invalid deal or step."
    )


@Operation("POST", "/saves", {200: Saved}, body=Saves)
def save_games() -> Response:
    """Merge each game with the server's copy."""
    asked = read_body(Saves)
    arrived = now()
    copies = [_validated_game(save, arrived) for save in asked.games]
    with writing() as connection:
        player = known_or_new_player(connection)
        if asked.player not in {None, player.id}:
            raise Problem(409, "other_player", "The cookie is not that player's.", field="player")
        has_new_changes = asked.changes is not None and asked.changes.through > player.received

        def combine(stored: Game, copy: Game) -> Game:
            # A repeated save, or one that is behind another browser's, must not make its game the
            # most recently played, so its times are dropped.
            counts_as_played = copy.is_ahead_of(stored) or (
                has_new_changes and not stored.is_ahead_of(copy)
            )
            return merge(stored, copy if counts_as_played else copy.at_time(EPOCH))

        playable = [copy for copy in copies if copy]
        merged = iter(games.upsert_many(connection, player.id, playable, combine))
        player = players.choose(connection, player, _new_choices(asked, player.received))
        player = _acknowledge(connection, player, asked.changes)
    progress = [Progress.of(next(merged).after) if copy else None for copy in copies]
    return reply(model_from(Saved, player, settings=Settings.of(player.settings), games=progress))


def _new_choices(asked: Saves, received: int) -> dict[str, Any]:
    """Return the request's settings, except those whose change the server already received."""
    choices = Settings.of(asked.settings).chosen()
    if asked.changes is None:
        return choices
    if asked.changes.through <= received:
        return {}
    numbers, last = asked.changes.settings, asked.changes.through
    return {name: choices[name] for name in choices if numbers.get(name, last) > received}


def _acknowledge(connection: Connection, player: Player, changes: Changes | None) -> Player:
    """Advance the browser's `received` number, unless some earlier changes are missing.

    Changes go missing when a backup is restored. The unchanged number then tells the browser which
    ones to send again.
    """
    if changes is None or not changes.after <= player.received < changes.through:
        return player
    players.update_browser(connection, player, received=changes.through)
    return player._replace(received=changes.through)


def _validated_game(save: Save, arrived: datetime) -> Game | None:
    # The client sends an age rather than a time, so a wrong clock on the device does no harm.
    since_epoch_ms = (arrived - EPOCH).total_seconds() * 1000
    played_at = arrived - timedelta(milliseconds=min(save.age, since_epoch_ms))
    try:
        return save.game(save.moves, played_at).at_time(played_at)
    except (BadDeal, IllegalAction):
        return None
