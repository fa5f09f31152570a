"""A game as a client has it, in a save or in an exported file."""

from datetime import datetime

from pydantic import BaseModel, Field

from ..engine import IllegalAction, Rule, read_deal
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
        end = ending(deal, self.rule)
        if not 0 <= self.step <= end.step:
            raise IllegalAction("no_such_step", f"This deal has only {end.step} steps.")
        return Game(
            deal=deal,
            rule=self.rule,
            origin=self.origin,
            comes_out=self.comes_out,
            step=self.step,
            moves=min(max(moves, self.step), _MAX_MOVES),
            result=Result.of(end) if self.ended or self.step == end.step else None,
            played_at=played_at,
        )
