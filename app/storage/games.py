"""Games. A game is a player's deal under a rule, and the step that it has reached."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, Row, bindparam, func, select, update

from ..engine import Deal, Position, Rule
from ..engine.cards import unpack
from ..engine.records import Result, Tally
from .database import new_id, upsert
from .players import Player, hash_of
from .tables import games, players

_SAME_GAME = [games.c.player_id, games.c.rule, games.c.cards]
_LATEST_FIRST = [games.c.played_at.desc(), games.c.id]
# These are on the path of every save, so they are built once.
_BY_ID = (
    select(games, players.c.seen_on)
    .join(players)
    .where(games.c.id == bindparam("id"), players.c.token_hash == bindparam("token_hash"))
)
_BY_ID_LOCKED = _BY_ID.with_for_update(of=games)
_SAVE = update(games).where(games.c.id == bindparam("game_id"))
_ROWS_AN_INSERT = 500


class Origin(StrEnum):
    """How a deal was come by. Picked deals are no fair sample, so the odds leave them out."""

    SHUFFLED = "shuffled"
    DAILY = "daily"
    PICKED = "picked"


@dataclass(frozen=True, slots=True)
class Game:
    id: str
    deal: Deal
    rule: Rule
    origin: Origin
    step: int
    revision: int
    played_at: datetime
    result: Result | None

    def position(self) -> Position:
        return Position.start(self.deal, self.rule).play_on(self.step)


class Only(NamedTuple):
    """Which of a player's games."""

    rule: Rule | None = None
    deal: Deal | None = None
    begun: bool = False


_ALL = Only()


def now() -> datetime:
    return datetime.now(UTC)


def find(
    connection: Connection, token: str, game_id: str, *, lock: bool = False
) -> tuple[Player, Game] | None:
    """A game and its player, if the token is theirs."""
    query = _BY_ID_LOCKED if lock else _BY_ID
    row = connection.execute(query, {"id": game_id, "token_hash": hash_of(token)}).first()
    return (Player(row.player_id, token, row.seen_on), _game(row)) if row else None


def find_or_start(
    connection: Connection, player: Player, deal: Deal, rule: Rule, origin: Origin
) -> tuple[Game, bool]:
    """The player's game for this deal and rule, made the current one, and whether it is new."""
    fresh = Game(new_id(), deal, rule, origin, 0, 0, now(), None)
    game = _game(connection.execute(_starting(connection.dialect.name), _row(player, fresh)).one())
    return game, game.id == fresh.id


@cache
def _starting(dialect: str) -> Executable:
    insert = upsert(dialect, games)
    return insert.on_conflict_do_update(
        index_elements=_SAME_GAME,
        set_={
            "played_at": insert.excluded.played_at,
            "number": func.coalesce(games.c.number, insert.excluded.number),
        },
    ).returning(games)


def save(connection: Connection, game: Game, step: int, result: Result | None) -> Game:
    """Move a game, which the caller has locked, to `step`. A result once recorded stands."""
    saved = replace(
        game, step=step, revision=game.revision + 1, played_at=now(), result=game.result or result
    )
    connection.execute(_SAVE, {"game_id": game.id, **_progress(saved)})
    return saved


def latest(
    connection: Connection,
    player: Player,
    only: Only = _ALL,
    *,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[Game]:
    """The player's games, the most recently played first."""
    query = select(games).where(*_matching(player, only)).order_by(*_LATEST_FIRST)
    return map(_game, connection.execute(query.limit(limit).offset(offset)))


def current(connection: Connection, player: Player) -> list[Game]:
    """For each rule that has one, the game last played."""
    return [game for rule in Rule for game in latest(connection, player, Only(rule), limit=1)]


def count(connection: Connection, player: Player, only: Only = _ALL) -> int:
    return connection.scalar(select(func.count()).where(*_matching(player, only))) or 0


def tally(connection: Connection, player: Player, rule: Rule) -> tuple[Tally, Tally]:
    """The results under one rule: all of them, and those that the player did not pick."""
    columns = (games.c.origin, games.c.sorted, games.c.groups, games.c.restarts)
    query = (
        select(*columns, func.count())
        .where(*_matching(player, Only(rule)), games.c.sorted.is_not(None))
        .group_by(*columns)
    )
    everything, unpicked = Counter[Result](), Counter[Result]()
    for origin, sorted_cards, groups, restarts, deals in connection.execute(query):
        result = Result(sorted_cards, groups, restarts)
        everything[result] += deals
        if origin != Origin.PICKED:
            unpicked[result] += deals
    return Tally(everything), Tally(unpicked)


def merge(connection: Connection, player: Player, incoming: Sequence[Game]) -> int:
    """Add games from elsewhere, and return how many were new.

    A game that is already here keeps its step, and has ended if it has on either side.
    """
    if not incoming:
        return 0
    before = count(connection, player)
    on_the_table = current(connection, player)
    insert = upsert(connection.dialect.name, games)
    statement = insert.on_conflict_do_update(
        index_elements=_SAME_GAME,
        set_={figure: insert.excluded[figure] for figure in Result._fields},
        where=games.c.sorted.is_(None) & insert.excluded.sorted.is_not(None),
    )
    for first in range(0, len(incoming), _ROWS_AN_INSERT):
        batch = incoming[first : first + _ROWS_AN_INSERT]
        connection.execute(statement, [_row(player, game) for game in batch])
    _keep_current(connection, player, on_the_table)
    return count(connection, player) - before


def _keep_current(connection: Connection, player: Player, on_the_table: Iterable[Game]) -> None:
    still_current = {game.id for game in current(connection, player)}
    for game in on_the_table:
        if game.id not in still_current:
            connection.execute(_SAVE, {"game_id": game.id, "played_at": now()})


def _matching(player: Player, only: Only) -> list[ColumnElement[bool]]:
    conditions = [games.c.player_id == player.id]
    if only.rule:
        conditions.append(games.c.rule == only.rule.value)
    if only.deal:
        conditions.append(games.c.cards == "".join(only.deal.cards))
    if only.begun:
        conditions.append((games.c.step > 0) | games.c.sorted.is_not(None))
    return conditions


def _progress(game: Game) -> dict[str, Any]:
    result = game.result._asdict() if game.result else dict.fromkeys(Result._fields)
    return {"step": game.step, "revision": game.revision, "played_at": game.played_at, **result}


def _row(player: Player, game: Game) -> dict[str, Any]:
    return {
        "id": game.id,
        "player_id": player.id,
        "rule": game.rule.value,
        "cards": "".join(game.deal.cards),
        "number": game.deal.number,
        "origin": game.origin.value,
        **_progress(game),
    }


def _game(row: Row[Any]) -> Game:
    return Game(
        id=row.id,
        deal=Deal(unpack(row.cards), row.number),
        rule=Rule(row.rule),
        origin=Origin(row.origin),
        step=row.step,
        revision=row.revision,
        played_at=row.played_at,
        result=None if row.sorted is None else Result(row.sorted, row.groups, row.restarts),
    )
