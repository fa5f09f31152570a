"""The sums behind a player's records."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from .cards import DECK
from .positions import Position


class Result(NamedTuple):
    """How a deal ended."""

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
class Tally:
    """How many deals ended with each result."""

    deals: Counter[Result]

    @property
    def finished(self) -> int:
        return self.deals.total()

    @property
    def complete(self) -> int:
        return sum(count for result, count in self.deals.items() if result.complete)

    @property
    def best_sorted(self) -> int:
        return max((result.sorted for result in self.deals), default=0)

    def counts(self, figure: str) -> Counter[int]:
        """How many deals ended with each value of one of `Result`'s figures."""
        counts: Counter[int] = Counter()
        for result, count in self.deals.items():
            counts[getattr(result, figure)] += count
        return counts

    def total(self, figure: str) -> int:
        return sum(value * count for value, count in self.counts(figure).items())

    def average(self, figure: str) -> float:
        return self.total(figure) / self.finished if self.finished else 0.0
