"""Every step of a deal, played to its end. A stricter rule has the same steps but stops sooner."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from .cards import DECK, Card, Rank
from .deals import Deal
from .positions import Phase, Position
from .rules import Rule


class Chain(NamedTuple):
    """The pile that a chain begins at, and the cards that it sorts."""

    start: Rank
    cards: tuple[Card, ...]


class Result(NamedTuple):
    """How a deal ended, as the records keep it."""

    sorted: int
    groups: int
    restarts: int

    @classmethod
    def of(cls, ending: Position) -> "Result":
        return cls(ending.sorted, ending.groups, ending.restarts)

    @property
    def complete(self) -> bool:
        return self.sorted == len(DECK)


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

    def ending(self, rule: Rule) -> Position:
        """The last position that a rule allows, in the phase that the rule gives it."""
        allowed = rule.restarts_allowed
        last = next(each for each in reversed(self.positions) if each.restarts <= allowed)
        return replace(last, rule=rule).play_on()

    @property
    def chains(self) -> list[Chain]:
        starts: dict[int, Rank] = {}
        cards: defaultdict[int, list[Card]] = defaultdict(list)
        for position in self.positions:
            if position.held and position.source:
                starts.setdefault(position.restarts, position.source)
                cards[position.restarts].append(position.held)
        return [Chain(start, tuple(cards[chain])) for chain, start in starts.items()]


def ending(deal: Deal, rule: Rule) -> Position:
    return Position.start(deal, rule).play_on()


def complete_deal(rule: Rule) -> Deal:
    """A random deal that is complete under `rule`. At least one in thirteen is."""
    while True:
        deal = Deal.shuffled()
        if ending(deal, rule).phase is Phase.COMPLETE:
            return deal
