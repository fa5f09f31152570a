"""A player's records, beside the exact odds."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from flask import Response
from pydantic import BaseModel, Field, RootModel

from ..engine import Rule, odds
from ..engine.records import Result, Tally
from ..storage import games
from ..storage.database import reading
from ..storage.game import Origin
from ..storage.games import Ended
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

    @classmethod
    def of(cls, rule: Rule, tally: Tally) -> "Comparison":
        deals = tally.counts(odds.measure(rule))
        return cls(
            finished=tally.finished,
            complete=tally.complete,
            chance_complete=float(odds.chance_complete(rule)),
            measure=odds.measure(rule),
            outcomes=[
                Outcome(value=value, deals=deals[value], chance=float(chance))
                for value, chance in odds.distribution(rule).items()
            ],
        )


class Figures(BaseModel):
    finished: int
    complete: int
    best_sorted: int
    average_sorted: float
    average_groups: float
    average_restarts: float
    restarts: int


class Record(Figures):
    headline: Figures = Field(description="Less the deals asked for because they are complete.")
    comparison: Comparison

    @classmethod
    def of(cls, rule: Rule, ended: Counter[Ended]) -> "Record":
        def tally(counts: Callable[[Ended], bool]) -> Tally:
            results = Counter[Result]()
            for kind in filter(counts, ended):
                results[kind.result] += ended[kind]
            return Tally(results)

        return cls(
            **_figures(tally(lambda _: True)).model_dump(),
            headline=_figures(tally(lambda kind: not kind.comes_out)),
            comparison=Comparison.of(rule, tally(lambda kind: kind.origin is not Origin.PICKED)),
        )


def _figures(tally: Tally) -> Figures:
    return Figures(
        finished=tally.finished,
        complete=tally.complete,
        best_sorted=tally.best_sorted,
        average_sorted=tally.average("sorted"),
        average_groups=tally.average("groups"),
        average_restarts=tally.average("restarts"),
        restarts=tally.total("restarts"),
    )


class Records(RootModel[dict[Rule, Record]]):
    """By rule id. All three rules are always there."""


@routes.operation("GET", "/records", {200: Records})
def get_records() -> Response:
    """The player's records. A deal counts once for a rule, when it first ends."""
    with reading() as connection:
        player = known_player(connection)
        ended = {r: games.ended(connection, player.id, r) if player else Counter() for r in Rule}
    return reply(Records({rule: Record.of(rule, ended[rule]) for rule in Rule}))
