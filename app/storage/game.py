"""A player's game (a deal, a rule and the step reached), and how two copies of one are merged."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from enum import StrEnum

from ..engine import Deal, Position, Rule
from ..engine.timeline import Result
from .database import new_id
from .tables import EPOCH


class Origin(StrEnum):
    """How the player got a deal.

    A picked deal is not a random sample, so the comparison with the odds leaves it out.
    """

    PICKED = "picked"
    SHUFFLED = "shuffled"
    DAILY = "daily"


# When two copies of a game are merged, the origin that is later in this order wins. A deal that was
# drawn at random is still a random sample if the player also opens it by its number.
ORIGIN_ORDER = {origin: order for order, origin in enumerate(Origin)}


def now() -> datetime:
    return datetime.now(UTC)


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: str = field(default_factory=new_id)
    deal: Deal
    rule: Rule
    origin: Origin
    # Whether the player asked for a deal that is sure to be complete.
    comes_out: bool = False
    step: int = 0
    # Counts every step forward and every Undo, Put back or Replay, so it never decreases. A merge
    # uses it to tell which copy has been played further.
    moves: int = 0
    result: Result | None = None
    # Rises when the step changes, so that the API can refuse actions on a stale copy.
    revision: int = 0
    played_at: datetime = EPOCH
    # When the game was last played or opened. The latest game under a rule is its current game.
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
    """Merge two copies of a game, keeping the id of `stored`.

    Copies may arrive in any order, or twice, with the same outcome in every field but `revision`.
    static/js/sync/merge.js and sql_merge.py implement the same rules.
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
