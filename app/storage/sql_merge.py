"""`game.merge` as SQL, so that a link or an import merges all its games in one statement."""

from typing import Any, TypeAlias

from sqlalchemy import ColumnElement, Connection, FromClause, case, func, or_, tuple_

from .game import ORIGIN_ORDER
from .tables import games

Condition: TypeAlias = ColumnElement[bool]


def is_same_game(copy: FromClause) -> Condition:
    """Return the condition that a row of `games` and a copy have the same rule and cards."""
    return (games.c.rule == copy.c.rule) & (games.c.cards == copy.c.cards)


def is_ahead(copy: FromClause) -> Condition:
    return tuple_(copy.c.moves, copy.c.step) > tuple_(games.c.moves, games.c.step)


def merge_matching(connection: Connection, copy: FromClause, *only: Condition) -> int:
    """Merge each copy into the matching row of `games`, and return how many rows changed."""
    merged = _merged_columns(copy)
    differs = or_(*(games.c[name].is_distinct_from(value) for name, value in merged.items()))
    revision = games.c.revision + case((merged["step"] != games.c.step, 1), else_=0)
    update = games.update().where(*only, is_same_game(copy), differs)
    return connection.execute(update.values(revision=revision, **merged)).rowcount


def _merged_columns(copy: FromClause) -> dict[str, ColumnElement[Any]]:
    has_greater_origin = _origin_order(copy) > _origin_order(games)
    copy_wins_if = {
        "step": is_ahead(copy),
        "moves": is_ahead(copy),
        "origin": has_greater_origin,
        "comes_out": has_greater_origin,
        "played_at": copy.c.played_at > games.c.played_at,
        "chosen_at": copy.c.chosen_at > games.c.chosen_at,
    }
    merged: dict[str, ColumnElement[Any]] = {
        name: case((condition, copy.c[name]), else_=games.c[name])
        for name, condition in copy_wins_if.items()
    }
    for name in ("number", "sorted", "groups", "restarts"):
        merged[name] = func.coalesce(games.c[name], copy.c[name])
    return merged


def _origin_order(table: FromClause) -> ColumnElement[Any]:
    return tuple_(case(ORIGIN_ORDER, value=table.c.origin), table.c.comes_out)
