"""Merges the games of an imported file into a player's games.

The games first go into a temporary table, which needs no lock. The locked transaction then runs a
fixed number of statements, however many games there are.
"""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Column, Connection, MetaData, Table, func, literal, select

from . import sql_merge
from .game import Game
from .games import columns_of
from .tables import games

# A batch must be small enough for PostgreSQL to insert it well within the query timeout.
_BATCH_SIZE = 2000

_staged = Table(
    "imported_games",
    MetaData(),
    *(
        Column(column.name, column.type, primary_key=column.name in {"rule", "cards"})
        for column in games.c
        if column.name != "player_id"
    ),
    prefixes=["TEMPORARY"],
    postgresql_on_commit="DROP",
    sqlite_with_rowid=False,
)


class Counts(NamedTuple):
    added: int
    # How many games were already stored and have changed step or ended.
    updated: int


def stage(connection: Connection, copies: Sequence[Game]) -> None:
    """Load the copies into the temporary table. No two may have the same rule and cards."""
    _staged.create(connection)
    for first in range(0, len(copies), _BATCH_SIZE):
        rows = [columns_of(copy) for copy in copies[first : first + _BATCH_SIZE]]
        connection.execute(_staged.insert(), rows)
    if connection.dialect.name == "postgresql":
        # With no statistics, the planner may compare every copy with every game.
        connection.exec_driver_sql(f"ANALYZE {_staged.name}")


def merge_staged(connection: Connection, player_id: str) -> Counts:
    """Merge the temporary table into the player's games. The caller must have locked the player."""
    own, is_same_game = games.c.player_id == player_id, sql_merge.is_same_game(_staged)
    changes_step = sql_merge.is_ahead(_staged) & (_staged.c.step != games.c.step)
    ends = games.c.sorted.is_(None) & _staged.c.sorted.is_not(None)
    updated = connection.scalars(
        select(func.count()).where(own, is_same_game, changes_step | ends)
    ).one()
    sql_merge.merge_matching(connection, _staged, own)

    is_stored = select(games.c.id).where(own, is_same_game).exists()
    new_games = select(literal(player_id), *_staged.c).where(~is_stored)
    insert = games.insert().from_select(["player_id", *_staged.c.keys()], new_games)
    added = connection.execute(insert.execution_options(preserve_rowcount=True)).rowcount
    return Counts(added, updated)
