"""Starting, listing and playing a player's games."""

import re
from dataclasses import replace
from datetime import datetime
from typing import Literal

from flask import Response, url_for
from pydantic import BaseModel, Field
from sqlalchemy import Connection

from .. import engine
from ..engine import Deal, IllegalAction, Rule, read_deal, timeline
from ..engine.cards import GROUP_SIZE
from ..storage import game as stored
from ..storage import games
from ..storage.database import reading, writing
from ..storage.game import Origin
from .cookie import known_or_new_player, known_player
from .problems import Problem
from .routing import Input, Operation, read_body, read_query, reply
from .shapes import DealName, Position, Rank, model_from, position_of

# Playing the longest deal to its end and undoing it all takes 232 actions.
MAX_ACTIONS = 500
_GAME_ID = re.compile("[0-9a-f]{24}")


class NewGame(Input):
    rule: Rule
    deal: DealName | None = Field(None, description="Without one, the server shuffles.")
    origin: Origin | None = Field(
        None, description="By default `picked` with a deal, and `shuffled` without."
    )


class Action(Input):
    type: Literal["reveal", "place", "put_back", "restart", "undo"]
    pile: Rank | None = Field(None, description="Refuse the action unless it is on this pile.")


class Actions(Input):
    actions: list[Action] = Field(max_length=MAX_ACTIONS)
    revision: int | None = Field(
        None, ge=0, lt=2**31, description="Refuse the actions unless the game is at this revision."
    )


class GamesQuery(BaseModel):
    rule: Rule | None = None
    deal: str | None = None
    begun: bool = Field(False, description="Leave out games at step 0 that have never ended.")
    month: str | None = Field(
        None,
        pattern="^[0-9]{4}-[0-9]{2}$",
        description="Only the daily deals of this month, such as 2026-12.",
    )
    page: int = Field(1, ge=1, le=1_000_000)
    per_page: int = Field(20, ge=1, le=100)


class Result(BaseModel):
    sorted: int
    groups: int
    restarts: int
    complete: bool


class Progress(BaseModel):
    """The server's copy of a game, in the form that a client merges with its own copy."""

    origin: Origin
    comes_out: bool
    cards: str = Field(description="The 52 cards in dealing order, with no separators.")
    step: int
    moves: int
    ended: bool
    sorted: int | None = Field(
        description="Cards sorted at the end. Null until the deal has ended."
    )
    restarts: int | None = Field(
        description="Restarts used by the end. Null until the deal has ended."
    )
    full_piles: str | None = Field(
        description="The ranks with all four cards sorted at the end. Null until the deal ends."
    )

    @classmethod
    def of(cls, game: stored.Game) -> "Progress":
        cards = "".join(game.deal.cards)
        if game.result is None:
            return model_from(cls, game, cards=cards, sorted=None, restarts=None, full_piles=None)
        end = timeline.ending(game.deal, game.rule)
        full = "".join(rank for rank, pile in end.piles.items() if len(pile.sorted) == GROUP_SIZE)
        return model_from(
            cls, game, cards=cards, sorted=end.sorted, restarts=end.restarts, full_piles=full
        )


class Game(BaseModel):
    id: str
    rule: Rule
    deal: DealName
    origin: Origin
    revision: int = Field(
        description="Rises by one for each accepted actions request, and whenever a save, an "
        "import or a link changes the step."
    )
    played_at: datetime
    result: Result | None = Field(
        description="Null until the deal first ends. An undo does not clear it."
    )
    position: Position
    progress: Progress

    @classmethod
    def of(cls, game: stored.Game) -> "Game":
        result = game.result and model_from(Result, game.result)
        position, progress = position_of(game.position()), Progress.of(game)
        name = game.deal.name
        return model_from(cls, game, deal=name, result=result, position=position, progress=progress)


class GamesPage(BaseModel):
    games: list[Game]
    page: int
    per_page: int
    total: int


@Operation("POST", "/games", {201: Game, 200: Game}, body=NewGame)
def start_game() -> Response:
    """Start a game (201), or return the player's game for that rule and deal (200).

    Either way it becomes the rule's current game.
    """
    asked = read_body(NewGame)
    if asked.deal is None:
        deal, origin = Deal.shuffled(), Origin.SHUFFLED
    else:
        deal, origin = read_deal(asked.deal), Origin.PICKED
    fresh = stored.Game(deal=deal, rule=asked.rule, origin=asked.origin or origin)
    with writing() as connection:
        player = known_or_new_player(connection)
        copies = [fresh.at_time(stored.now())]
        [(before, game)] = games.upsert_many(connection, player.id, copies, stored.merge)
    response = reply(Game.of(game), 200 if before else 201)
    if before is None:
        response.location = url_for(".get_game", id=game.id)
    return response


@Operation("GET", "/games", {200: GamesPage}, query=GamesQuery)
def list_games() -> Response:
    """List the player's games, the most recently played first."""
    asked = read_query(GamesQuery)
    deal = None if asked.deal is None else read_deal(asked.deal)
    month = int(asked.month.replace("-", "")) if asked.month else None
    days = None if month is None else range(100 * month + 1, 100 * month + 32)
    only = games.Filter(asked.rule, deal, asked.begun, days)
    page, total = [], 0
    with reading() as connection:
        if player := known_player(connection):
            offset = (asked.page - 1) * asked.per_page
            found = games.latest(connection, player.id, only, limit=asked.per_page, offset=offset)
            page = [Game.of(game) for game in found]
            total = games.count(connection, player.id, only)
    return reply(GamesPage(games=page, page=asked.page, per_page=asked.per_page, total=total))


@Operation("GET", "/games/<id>", {200: Game})
def get_game(id: str) -> Response:  # noqa: A002
    """Return one of the player's games."""
    with reading() as connection:
        return reply(Game.of(_own_game(connection, id)))


@Operation("POST", "/games/<id>/actions", {200: Game}, body=Actions)
def take_actions(id: str) -> Response:  # noqa: A002
    """Apply all of the actions or none. An illegal action or a stale revision is 409."""
    asked = read_body(Actions)
    with writing() as connection:
        game = _own_game(connection, id, lock=True)
        if asked.revision not in {None, game.revision}:
            detail = f"The game is at revision {game.revision}."
            raise Problem(409, "stale_revision", detail, field="revision")
        position, result = _play(game.position(), asked.actions)
        game = replace(
            game.at_time(stored.now()),
            step=position.step,
            moves=game.moves + len(asked.actions),
            result=game.result or result,
            revision=game.revision + 1,
        )
        games.update_one(connection, game)
    return reply(Game.of(game))


def _own_game(connection: Connection, game_id: str, *, lock: bool = False) -> stored.Game:
    player = known_player(connection, lock=lock)
    if player and _GAME_ID.fullmatch(game_id):
        game = games.find(connection, player.id, game_id)
        if game:
            return game
    raise Problem(404, "game_not_found", "This player has no such game.")


def _play(
    position: engine.Position, actions: list[Action]
) -> tuple[engine.Position, timeline.Result | None]:
    """The position after the actions, and the result if the deal ended on the way."""
    result = None
    for index, action in enumerate(actions):
        if action.type == "undo" and action.pile:
            field = f"actions.{index}.pile"
            raise Problem(400, "invalid_field", f"{field}: Undo takes no pile.", field=field)
        try:
            act = getattr(position, action.type)
            position = act(action.pile) if action.pile else act()
        except IllegalAction as error:
            raise Problem(409, error.code, str(error), field=f"actions.{index}") from None
        if position.ended:
            result = timeline.Result.of(position)
    return position, result
