"""Saves: a client says where its games are. Any save may be repeated, late or out of order."""

from datetime import datetime, timedelta
from typing import Annotated, Any, Self

from flask import Response
from pydantic import BaseModel, Field, model_validator
from sqlalchemy import Connection

from ..engine import BadDeal, IllegalAction
from ..player_settings import Settings
from ..storage import games, players
from ..storage.database import writing
from ..storage.game import Game, merge, now
from ..storage.players import Player
from ..storage.tables import EPOCH
from . import legacy
from .cookie import known_or_new_player
from .copies import Copy
from .games import Progress
from .problems import Problem
from .routing import Input, Operation, read_body, reply
from .shapes import shaped

MAX_GAMES = 200
# Scripts keep whole numbers exactly up to this.
Count = Annotated[int, Field(ge=0, le=2**53)]


class Save(Copy, Input):
    moves: Count | None = Field(None, description="Of two copies, the one with more stands.")
    age: Count = Field(0, description="With `moves`: milliseconds since it was last played.")
    counter: Count | None = Field(None, description="Without `moves`: milliseconds since 1970.")
    branch: Count | None = Field(
        None, description="Without `moves`: the server's, or a new number."
    )

    @model_validator(mode="after")
    def _can_be_merged(self) -> Self:
        if self.moves is None and (self.counter is None or self.branch is None):
            raise ValueError("Give moves, or else a counter and a branch")
        return self


class Changes(Input):
    """A client numbers its changes. The saves are all those above `after`, up to `through`."""

    after: Count
    through: Count
    settings: dict[str, Count] = Field(
        default={}, description="Each setting's change. One that has arrived before is left out."
    )


class Saves(Input):
    player: str | None = Field(None, description="Refuse the saves unless the cookie is theirs.")
    changes: Changes | None = None
    after: Count = Field(0, description="As in `changes`, for a client that saves by counters.")
    through: Count = Field(0, description="Likewise.")
    games: list[Save] = Field(max_length=MAX_GAMES)
    settings: dict[str, Any] = Field(default={}, description="Taken unless the saves are late.")


class Saved(BaseModel):
    id: str = Field(description="The player.")
    received: int = Field(description="The server lacks none of this browser's changes up to this.")
    saved_through: int = Field(description="The same, for a client that saves by counters.")
    settings: Settings
    games: list[Progress | None] = Field(
        description="Where each game now is, in order. Null if the engine refuses its deal or step."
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
        is_late = (asked.changes.through if asked.changes else 0) <= player.received

        def combine(kept: Game, copy: Game) -> Game:
            if copy.last_legacy_save:
                return legacy.merge_legacy_save(kept, copy)
            # A save that is repeated must not make its game the one last played.
            is_news = not is_late or copy.is_ahead_of(kept)
            return merge(kept, copy if is_news else copy.at_time(EPOCH))

        kept = iter(games.upsert_many(connection, player.id, list(filter(None, copies)), combine))
        if not is_late or asked.through > player.saved_through:
            numbers = asked.changes.settings if asked.changes else {}
            repeated = {name for name, number in numbers.items() if number <= player.received}
            chosen = {name: asked.settings[name] for name in asked.settings.keys() - repeated}
            player = players.choose(connection, player, Settings.of(chosen).chosen())
            player = _give_receipt(connection, player, asked)
    progress = [Progress.of(next(kept).after) if copy else None for copy in copies]
    return reply(shaped(Saved, player, settings=Settings.of(player.settings), games=progress))


def _give_receipt(connection: Connection, player: Player, asked: Saves) -> Player:
    """After a gap, as a restored backup leaves, the count stays to show what is lacking."""
    if asked.changes and asked.changes.after <= player.received < asked.changes.through:
        player = player._replace(received=asked.changes.through)
    if asked.after <= player.saved_through < asked.through:
        player = player._replace(saved_through=asked.through)
    players.update_browser(
        connection, player, received=player.received, saved_through=player.saved_through
    )
    return player


def _validated_game(save: Save, arrived: datetime) -> Game | None:
    # The server's clock dates it, so it does not matter what the client's says.
    age = timedelta(milliseconds=min(save.age, (arrived - EPOCH).total_seconds() * 1000))
    try:
        copy = save.game(save.moves or 0, arrived - age).at_time(arrived - age)
    except (BadDeal, IllegalAction):
        return None
    if save.moves is None:
        return legacy.from_legacy_save(copy, save.counter or 0, save.branch or 0, arrived)
    return copy
