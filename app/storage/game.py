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

    def at_time(self, moment: datetime) -> "Game":
        return replace(self, played_at=moment, chosen_at=moment)

    def is_ahead_of(self, other: "Game") -> bool:
        return (self.moves, self.step) > (other.moves, other.step)


def merge(kept: Game, copy: Game) -> Game:
    """Each field has its own join, so the outcome depends on no order and no clock.

    static/js/sync/merge.js does the same, and so does sql_merge.py.
    """
    ahead = copy if copy.is_ahead_of(kept) else kept
    come_by = max(kept, copy, key=lambda game: (ORIGIN_ORDER[game.origin], game.comes_out))
    return replace(
        kept,
        deal=kept.deal if kept.deal.number else copy.deal,
        origin=come_by.origin,
        comes_out=come_by.comes_out,
        step=ahead.step,
        moves=ahead.moves,
        result=kept.result or copy.result,
        revision=kept.revision if ahead.step == kept.step else kept.revision + 1,
        played_at=max(kept.played_at, copy.played_at),
        chosen_at=max(kept.chosen_at, copy.chosen_at),
    )
