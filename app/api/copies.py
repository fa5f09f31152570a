"""A client's copy of a game, as it arrives in a save or in an imported file."""

from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel, Field

from ..engine import Deal, IllegalAction, Rule, read_deal
from ..engine.timeline import Result, ending
from ..storage.game import Game, Origin
from .shapes import DealName

# No player reaches this many moves, and JavaScript can keep counting exactly from here to 2**53.
_MAX_MOVES = 2**40


class Copy(BaseModel):
    rule: Rule
    deal: DealName
    origin: Origin
    comes_out: bool = Field(
        False, description="Whether the player asked for a deal that is sure to be complete."
    )
    step: int
    ended: bool = Field(description="Whether the deal has ever ended, whatever its step now.")

    def game(self, moves: int, played_at: datetime) -> Game:
        """Validate the copy and convert it to a `Game`, with the result computed by the engine.

        Raises `BadDeal` or `IllegalAction`.
        """
        deal = read_deal(self.deal)
        last_step, result = _end_of(deal, self.rule)
        if not 0 <= self.step <= last_step:
            raise IllegalAction("no_such_step", f"This deal has only {last_step} steps.")
        return Game(
            deal=deal,
            rule=self.rule,
            origin=self.origin,
            comes_out=self.comes_out,
            step=self.step,
            moves=min(max(moves, self.step), _MAX_MOVES),
            result=result if self.ended or self.step == last_step else None,
            played_at=played_at,
        )


# A game is saved about twenty times as it is played, so its ending is cached. The cache is large
# enough for as many players as several cores can serve.
@lru_cache(maxsize=2048)
def _end_of(deal: Deal, rule: Rule) -> tuple[int, Result]:
    end = ending(deal, rule)
    return end.step, Result.of(end)
