"""Saves: a client says where its games are. Any save may be repeated, late or out of order."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Any

from flask import Response
from pydantic import BaseModel, Field

from ..engine import BadDeal, Rule, read_deal
from ..engine.records import Result
from ..engine.timeline import ending
from ..storage import games, players
from ..storage.database import writing
from ..storage.game import Game, Origin, meet_save, moment_of, now
from .cookie import known_or_new_player
from .games import Progress
from .player_settings import Settings
from .problems import Problem
from .routing import Input, Routes, read_body, reply
from .shapes import DealName

MOST_GAMES = 200
# Scripts keep whole numbers exactly up to 2**53.
Counter = Annotated[int, Field(ge=0, le=2**52)]

routes = Routes("saves")


class Save(Input):
    rule: Rule
    deal: DealName
    origin: Origin
    comes_out: bool = Field(False, description="Whether it was asked for because it comes out.")
    step: int
    ended: bool = Field(description="Whether the deal has ever ended, whatever its step now.")
    counter: Counter = Field(description="Rises with each move: milliseconds since 1970.")
    branch: Counter = Field(description="The server's, or a new number if that is not known.")


class Saves(Input):
    player: str | None = Field(None, description="Refuse the saves unless the cookie is theirs.")
    after: Counter = Field(0, description="The games are all the client's with a counter over this")
    through: Counter = Field(0, description="and up to this.")
    games: list[Save] = Field(max_length=MOST_GAMES)
    settings: dict[str, Any] = Field(default={}, description="Taken unless the saves are late.")


class Saved(BaseModel):
    id: str = Field(description="The player.")
    saved_through: int = Field(description="The server lacks no save up to this counter.")
    settings: Settings
    games: list[Progress | None] = Field(
        description="Where each game now is, in order. Null if the engine refuses its deal or step."
    )


@routes.operation("POST", "/saves", {200: Saved}, body=Saves)
def save_games() -> Response:
    """Keep where each game is, unless a later save or further play on another branch stands."""
    asked = read_body(Saves)
    arrived = now()
    copies = [_checked(save, moment_of(save.counter, arrived)) for save in asked.games]
    with writing() as connection:
        player = known_or_new_player(connection)
        if asked.player not in {None, player.id}:
            raise Problem(409, "other_player", "The cookie is not that player's.", field="player")
        met = list(games.merge(connection, player, list(filter(None, copies)), meet_save))
        if asked.through > player.saved_through:
            # After a gap, as a restored backup leaves, the count stays to show what is lacking.
            through = asked.through if asked.after <= player.saved_through else player.saved_through
            changes = Settings.of(asked.settings).chosen()
            player = players.change(connection, player._replace(saved_through=through), changes)
    return reply(
        Saved(
            id=player.id,
            saved_through=player.saved_through,
            settings=Settings.of(player.settings),
            games=[Progress.of(met.pop(0)[1]) if copy else None for copy in copies],
        )
    )


def _checked(save: Save, at: datetime) -> Game | None:
    with suppress(BadDeal):
        end = ending(read_deal(save.deal), save.rule)
        if 0 <= save.step <= end.step:
            return Game(
                **save.model_dump(exclude={"deal", "ended"}),
                deal=end.deal,
                result=Result.of(end) if save.ended or save.step == end.step else None,
                played_at=at,
                chosen_at=at,
            )
    return None
