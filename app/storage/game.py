"""A game: a player's deal under a rule and the step that it has reached, and how copies merge."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from ..engine import Deal, Position, Rule
from ..engine.timeline import Result
from .database import new_id
from .tables import EPOCH


class Origin(StrEnum):
    """How a deal was come by. Picked deals are no fair sample, so the odds leave them out."""

    PICKED = "picked"
    SHUFFLED = "shuffled"
    DAILY = "daily"


# The greater stands, since a deal that was drawn by chance stays a fair sample however else it
# was opened.
ORIGIN_ORDER = {origin: order for order, origin in enumerate(Origin)}


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: str = field(default_factory=new_id)
    deal: Deal
    rule: Rule
    origin: Origin
    comes_out: bool = False
    step: int = 0
    # Each step forward adds one, and so does each Undo, Put back or Replay. It never falls.
    moves: int = 0
    result: Result | None = None
    revision: int = 0
    played_at: datetime = EPOCH
    # The latest makes its game the rule's current one.
    chosen_at: datetime = EPOCH

    @property
    def ended(self) -> bool:
        return self.result is not None

    def position(self) -> Position:
        return Position.start(self.deal, self.rule).play_on(self.step)

    def at_time(self, time: datetime) -> "Game":
        return replace(self, played_at=time, chosen_at=time)

    def is_ahead_of(self, other: "Game") -> bool:
        return (self.moves, self.step) > (other.moves, other.step)


def merge(stored: Game, copy: Game) -> Game:
    """Each field has its own join, so the outcome depends on no order and no clock.

    static/js/sync/merge.js does the same, and so does sql_merge.py.
    """
    ahead = copy if copy.is_ahead_of(stored) else stored
    greater_origin = max(stored, copy, key=lambda game: (ORIGIN_ORDER[game.origin], game.comes_out))
    return replace(
        stored,
        deal=stored.deal if stored.deal.number else copy.deal,
        origin=greater_origin.origin,
        comes_out=greater_origin.comes_out,
        step=ahead.step,
        moves=ahead.moves,
        result=stored.result or copy.result,
        revision=stored.revision if ahead.step == stored.step else stored.revision + 1,
        played_at=max(stored.played_at, copy.played_at),
        chosen_at=max(stored.chosen_at, copy.chosen_at),
    )
