"""A deal played to its end. The stricter rules follow the same line and stop sooner."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from .cards import Card, Rank
from .deals import Deal
from .positions import Phase, Position
from .rules import Rule


class Chain(NamedTuple):
    """The pile that a chain begins at, and the cards that it sorts."""

    start: Rank
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Timeline:
    """Every position of a deal under Full sorting practice, by step."""

    positions: tuple[Position, ...]

    @classmethod
    def of(cls, deal: Deal) -> "Timeline":
        positions = [Position.start(deal, Rule.FULL_PRACTICE)]
        while not positions[-1].ended:
            positions.append(positions[-1].play_on(1))
        return cls(tuple(positions))

    @property
    def chains(self) -> list[Chain]:
        chains: list[Chain] = []
        for before, after in pairwise(self.positions):
            if before.phase is Phase.REVEAL and before.source and after.held:
                if len(chains) == before.restarts:
                    chains.append(Chain(before.source, ()))
                chains[-1] = Chain(chains[-1].start, (*chains[-1].cards, after.held))
        return chains


def ending(deal: Deal, rule: Rule) -> Position:
    return Position.start(deal, rule).play_on()


def deal_that_comes_out(rule: Rule) -> Deal:
    """A random deal that is complete under `rule`. At least one in thirteen is."""
    while True:
        deal = Deal.shuffled()
        if ending(deal, rule).phase is Phase.COMPLETE:
            return deal
