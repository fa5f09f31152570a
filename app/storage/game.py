"""A game: a player's deal under a rule, the step that it has reached, and how copies of it meet.

A *branch* is an unbroken line of play. Along one, the copy with the higher *counter* is the later.
A copy on another branch was played without knowledge of this one, and may not wind it back.
"""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from enum import StrEnum

from ..engine import Deal, Position, Rule
from ..engine.records import Result
from .database import new_id
from .tables import EPOCH

_MILLISECOND = timedelta(milliseconds=1)


class Origin(StrEnum):
    """How a deal was come by. Picked deals are no fair sample, so the odds leave them out."""

    SHUFFLED = "shuffled"
    DAILY = "daily"
    PICKED = "picked"


def now() -> datetime:
    return datetime.now(UTC)


def counter_at(moment: datetime) -> int:
    return (moment - EPOCH) // _MILLISECOND


def moment_of(counter: int, latest: datetime) -> datetime:
    """Never after `latest`: the future would keep a game current whatever is played after it."""
    return EPOCH + min(counter, counter_at(latest)) * _MILLISECOND


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    id: str = field(default_factory=new_id)
    deal: Deal
    rule: Rule
    origin: Origin
    comes_out: bool = False
    step: int = 0
    result: Result | None = None
    revision: int = 0
    branch: int = 0
    counter: int
    played_at: datetime
    # The latest makes its game the rule's current one.
    chosen_at: datetime

    def position(self) -> Position:
        return Position.start(self.deal, self.rule).play_on(self.step)

    def moved(self, step: int, result: Result | None, at: datetime) -> "Game":
        """Moved by something other than a save, so on a branch that no browser is on yet."""
        return replace(
            self,
            step=step,
            result=self.result or result,
            revision=self.revision + 1,
            branch=self.revision + 1,
            counter=max(self.counter + 1, counter_at(now())),
            played_at=at,
        )

    def chosen(self, at: datetime) -> "Game":
        return replace(self, played_at=max(self.played_at, at), chosen_at=max(self.chosen_at, at))

    def knowing(self, copy: "Game") -> "Game":
        """With what holds wherever the game is: its number, its being a day's deal, its ending."""
        is_daily = (self.origin, copy.origin) == (Origin.PICKED, Origin.DAILY)
        return replace(
            self,
            deal=self.deal if self.deal.number else copy.deal,
            origin=Origin.DAILY if is_daily else self.origin,
            result=self.result or copy.result,
        )


def meet_start(kept: Game, started: Game) -> Game:
    return kept.knowing(started).chosen(started.chosen_at)


def meet_save(kept: Game, save: Game) -> Game:
    """A save that is repeated, late or out of order changes nothing that a later one has."""
    game = kept.knowing(save)
    if save.counter <= kept.counter:
        return game
    game = replace(game.chosen(save.chosen_at), counter=save.counter)
    if save.branch != kept.branch and save.step < kept.step:
        return game
    revision = kept.revision + (save.step != kept.step)
    return replace(game, step=save.step, branch=save.branch, revision=revision)


def meet_later(kept: Game, imported: Game) -> Game:
    game = kept.knowing(imported)
    if imported.played_at <= kept.played_at or imported.step == kept.step:
        return game
    return game.moved(imported.step, None, imported.played_at)
