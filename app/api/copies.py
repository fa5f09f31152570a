"""A game as a client has it, in a save or in an exported file."""

from datetime import datetime
from functools import lru_cache

from pydantic import BaseModel, Field

from ..engine import Deal, IllegalAction, Rule, read_deal
from ..engine.timeline import Result, ending
from ..storage.game import Game, Origin
from .shapes import DealName

# More than anyone can make, and far enough below 2**53 for a script to go on counting.
_MAX_MOVES = 2**40


class Copy(BaseModel):
    rule: Rule
    deal: DealName
    origin: Origin
    comes_out: bool = Field(False, description="Whether it was asked for because it is complete.")
    step: int
    ended: bool = Field(description="Whether the deal has ever ended, whatever its step now.")

    def game(self, moves: int, played_at: datetime) -> Game:
        """With the result that the engine finds. Raises `BadDeal` or `IllegalAction`."""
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


# A game in play is saved some twenty times. This holds those of several full cores' players.
@lru_cache(maxsize=2048)
def _end_of(deal: Deal, rule: Rule) -> tuple[int, Result]:
    end = ending(deal, rule)
    return end.step, Result.of(end)
