"""What the records keep of a deal."""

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
