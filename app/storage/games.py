"""A player's games in the database."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, insert, select, update

from ..engine import Deal, Rule
from ..engine.cards import unpack
from ..engine.timeline import Result
from .game import Game, Origin
from .tables import games

_LATEST_FIRST = [games.c.played_at.desc(), games.c.id]
# Every save runs these statements, so they are built only once.
_BY_CARDS = select(games).where(
    games.c.player_id == bindparam("player_id"),
    # Filtering by rule lets the database use the unique index on (player, rule, cards).
    games.c.rule.in_(bindparam("rules", expanding=True)),
    games.c.cards.in_(bindparam("decks", expanding=True)),
)
_INSERT = insert(games)
_UPDATE = update(games).where(games.c.id == bindparam("game_id"))
_PLAIN_FIELDS = ("comes_out", "step", "moves", "revision", "played_at", "chosen_at")


class Filter(NamedTuple):
    """Selects some of a player's games. The defaults select them all."""

    rule: Rule | None = None
    deal: Deal | None = None
    begun: bool = False
    numbers: range | None = None


class Upserted(NamedTuple):
    """The stored game before and after a copy was merged in. `before` is None for a new game."""

    before: Game | None
    after: Game


class Ended(NamedTuple):
    """The fields of a finished game that the player's records are computed from."""

    origin: Origin
    comes_out: bool
    result: Result


def find(connection: Connection, player_id: str, game_id: str) -> Game | None:
    row = connection.execute(select(games).filter_by(id=game_id, player_id=player_id)).first()
    return _game(row) if row else None


def update_one(connection: Connection, game: Game) -> None:
    """Update a stored game. The caller must have locked its player."""
    connection.execute(_UPDATE, {"game_id": game.id, **_updatable_columns(game)})


def upsert_many(
    connection: Connection,
    player_id: str,
    copies: Sequence[Game],
    combine: Callable[[Game, Game], Game],
) -> list[Upserted]:
    """Insert each copy, or `combine` it with the stored game that has its rule and cards.

    The caller must have locked the player.
    """
    wanted = {
        "player_id": player_id,
        "rules": list({copy.rule.value for copy in copies}),
        "decks": ["".join(copy.deal.cards) for copy in copies],
    }
    found = map(_game, connection.execute(_BY_CARDS, wanted))
    stored = {(game.rule, game.deal): game for game in found}
    outcomes = []
    for copy in copies:
        before = stored.get((copy.rule, copy.deal))
        after = combine(before, copy) if before else copy
        if before is None:
            connection.execute(_INSERT, {"player_id": player_id, **columns_of(after)})
        # Deals compare equal by their cards alone, so a newly known number needs its own check.
        elif after != before or after.deal.number != before.deal.number:
            update_one(connection, after)
        stored[copy.rule, copy.deal] = after
        outcomes.append(Upserted(before, after))
    return outcomes


def latest(
    connection: Connection,
    player_id: str,
    only: Filter,
    *,
    limit: int | None = None,
    offset: int = 0,
) -> Iterator[Game]:
    """The player's games, the most recently played first."""
    query = select(games).where(*_conditions(player_id, only)).order_by(*_LATEST_FIRST)
    return map(_game, connection.execute(query.limit(limit).offset(offset)))


def current(connection: Connection, player_id: str) -> list[Game]:
    """Return the game that was last played or opened under each rule that has any."""
    query = select(games).order_by(games.c.chosen_at.desc(), *_LATEST_FIRST).limit(1)
    return [
        _game(row)
        for rule in Rule
        for row in connection.execute(query.where(*_conditions(player_id, Filter(rule))))
    ]


def count(connection: Connection, player_id: str, only: Filter) -> int:
    return connection.scalar(select(func.count()).where(*_conditions(player_id, only))) or 0


def ended(connection: Connection, player_id: str, rule: Rule) -> list[Ended]:
    """Return an entry for each game that has ended under the rule.

    The query groups the games, because thousands of them have only a few distinct results.
    """
    columns = (games.c.origin, games.c.comes_out, *(games.c[name] for name in Result._fields))
    query = (
        select(func.count(), *columns)
        .where(*_conditions(player_id, Filter(rule)), games.c.sorted.is_not(None))
        .group_by(*columns)
    )
    found = []
    for deals, origin, comes_out, *result in connection.execute(query):
        found += [Ended(Origin(origin), comes_out, Result(*result))] * deals
    return found


def _conditions(player_id: str, only: Filter) -> list[ColumnElement[bool]]:
    conditions = [games.c.player_id == player_id]
    if only.rule:
        conditions.append(games.c.rule == only.rule.value)
    if only.deal:
        conditions.append(games.c.cards == "".join(only.deal.cards))
    if only.begun:
        conditions.append((games.c.step > 0) | games.c.sorted.is_not(None))
    if only.numbers:
        conditions.append(games.c.number.between(only.numbers[0], only.numbers[-1]))
    return conditions


def _updatable_columns(game: Game) -> dict[str, Any]:
    return {
        "number": game.deal.number,
        "origin": game.origin.value,
        **{name: getattr(game, name) for name in _PLAIN_FIELDS},
        **(game.result._asdict() if game.result else dict.fromkeys(Result._fields)),
    }


def columns_of(game: Game) -> dict[str, Any]:
    """Return the column values of the game's row, except `player_id`."""
    key = {"id": game.id, "rule": game.rule.value, "cards": "".join(game.deal.cards)}
    return key | _updatable_columns(game)


def _game(row: Row[Any]) -> Game:
    return Game(
        id=row.id,
        deal=Deal(unpack(row.cards), row.number),
        rule=Rule(row.rule),
        origin=Origin(row.origin),
        result=None if row.sorted is None else Result(row.sorted, row.groups, row.restarts),
        **{name: getattr(row, name) for name in _PLAIN_FIELDS},
    )
