"""A player's records, beside the exact odds."""

from collections import Counter
from typing import Literal

from flask import Response
from pydantic import BaseModel, Field, RootModel

from ..engine import Rule, odds
from ..engine.timeline import Result
from ..storage import games
from ..storage.database import reading
from ..storage.game import Origin
from ..storage.games import Ended
from .cookie import known_player
from .routing import Operation, reply


class Outcome(BaseModel):
    value: int
    deals: int = Field(description="How many of the player's deals ended with this value.")
    chance: float = Field(description="The exact probability that a deal ends with this value.")


class Comparison(BaseModel):
    """The results of the player's shuffled and daily deals, compared with the exact odds."""

    finished: int
    complete: int
    chance_complete: float
    measure: Literal["sorted", "restarts"]
    outcomes: list[Outcome]

    @classmethod
    def of(cls, rule: Rule, results: list[Result]) -> "Comparison":
        deals = Counter(getattr(result, odds.measure(rule)) for result in results)
        return cls(
            finished=len(results),
            complete=sum(result.complete for result in results),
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


def _figures(results: list[Result]) -> Figures:
    """Compute the totals. static/js/sync/records.js updates them offline, and must agree."""
    deals = len(results) or 1
    return Figures(
        finished=len(results),
        complete=sum(result.complete for result in results),
        best_sorted=max((result.sorted for result in results), default=0),
        average_sorted=sum(result.sorted for result in results) / deals,
        average_groups=sum(result.groups for result in results) / deals,
        average_restarts=sum(result.restarts for result in results) / deals,
        restarts=sum(result.restarts for result in results),
    )


class Record(Figures):
    headline: Figures = Field(
        description="The same figures without the deals that were requested as sure to be complete."
    )
    comparison: Comparison

    @classmethod
    def of(cls, rule: Rule, ended: list[Ended]) -> "Record":
        unpicked = [each.result for each in ended if each.origin is not Origin.PICKED]
        return cls(
            **_figures([each.result for each in ended]).model_dump(),
            headline=_figures([each.result for each in ended if not each.comes_out]),
            comparison=Comparison.of(rule, unpicked),
        )


class Records(RootModel[dict[Rule, Record]]):
    """The player's records, keyed by rule. All three rules are always present."""


@Operation("GET", "/records", {200: Records})
def get_records() -> Response:
    """Return the player's records. A deal counts once for each rule, when it first ends."""
    with reading() as connection:
        player = known_player(connection)
        ended = {r: games.ended(connection, player.id, r) if player else [] for r in Rule}
    return reply(Records({rule: Record.of(rule, ended[rule]) for rule in Rule}))
