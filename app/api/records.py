"""A player's records, beside the exact odds."""

from collections import Counter
from typing import Literal

from flask import Response
from pydantic import BaseModel, Field, RootModel

from ..engine import Rule, odds
from ..engine.records import Tally
from ..storage import games
from ..storage.database import reading
from .cookie import known_player
from .routing import Routes, reply

routes = Routes("records")


class Outcome(BaseModel):
    value: int
    deals: int = Field(description="How many of the player's deals ended with this value.")
    chance: float = Field(description="The exact share of all deals that do.")


class Comparison(BaseModel):
    """The deals that the player did not pick, beside the odds."""

    finished: int
    complete: int
    chance_complete: float
    measure: Literal["sorted", "restarts"]
    outcomes: list[Outcome]


class Record(BaseModel):
    finished: int
    complete: int
    best_sorted: int
    average_sorted: float
    average_groups: float
    average_restarts: float
    restarts: int
    comparison: Comparison

    @classmethod
    def of(cls, rule: Rule, everything: Tally, unpicked: Tally) -> "Record":
        deals = unpicked.counts(odds.measure(rule))
        return cls(
            finished=everything.finished,
            complete=everything.complete,
            best_sorted=everything.best_sorted,
            average_sorted=everything.average("sorted"),
            average_groups=everything.average("groups"),
            average_restarts=everything.average("restarts"),
            restarts=everything.total("restarts"),
            comparison=Comparison(
                finished=unpicked.finished,
                complete=unpicked.complete,
                chance_complete=float(odds.chance_complete(rule)),
                measure=odds.measure(rule),
                outcomes=[
                    Outcome(value=value, deals=deals[value], chance=float(chance))
                    for value, chance in odds.distribution(rule).items()
                ],
            ),
        )


class Records(RootModel[dict[Rule, Record]]):
    """By rule id. All three rules are always there."""


@routes.operation("GET", "/records", {200: Records})
def get_records() -> Response:
    """The player's records. A deal counts once for a rule, when it first ends."""
    nothing = (Tally(Counter()), Tally(Counter()))
    with reading() as connection:
        player = known_player(connection)
        tallies = {r: games.tally(connection, player, r) if player else nothing for r in Rule}
    return reply(Records({rule: Record.of(rule, *tallies[rule]) for rule in Rule}))
