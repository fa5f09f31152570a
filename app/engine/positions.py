"""A position and the five actions on it. These are the rules of the game."""

from dataclasses import dataclass, field
from enum import StrEnum
from types import MappingProxyType
from typing import NamedTuple

from .cards import CENTRE, DECK, GROUP_SIZE, RANKS, Card, Rank, rank_of
from .deals import Deal
from .errors import IllegalAction
from .rules import Rule


class Phase(StrEnum):
    """The action that is due, or how the deal ended."""

    REVEAL = "reveal"
    PLACE = "place"
    RESTART = "restart"
    STOPPED = "stopped"
    COMPLETE = "complete"


class Pile(NamedTuple):
    """A pile's face-down cards and its sorted cards, each with the top card last."""

    down: tuple[Card, ...]
    sorted: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Position:
    """A deal under a rule at a step. Begin with `start`; each action returns a new position."""

    deal: Deal
    rule: Rule
    step: int
    phase: Phase
    piles: MappingProxyType[Rank, Pile] = field(hash=False)
    source: Rank | None
    held: Card | None
    restarts: int

    @classmethod
    def start(cls, deal: Deal, rule: Rule | str = Rule.CLASSIC) -> "Position":
        piles = MappingProxyType({rank: Pile(deal.dealt_to(rank), ()) for rank in RANKS})
        return cls(deal, Rule(rule), 0, Phase.REVEAL, piles, CENTRE, None, 0)

    @property
    def destination(self) -> Rank | None:
        """The pile on which the held card belongs."""
        return rank_of(self.held) if self.held else None

    @property
    def sorted(self) -> int:
        # Each sorted card took two steps, and each restart one.
        return (self.step - self.restarts) // 2

    @property
    def down(self) -> int:
        return len(DECK) - self.sorted - (self.held is not None)

    @property
    def groups(self) -> int:
        return [len(pile.sorted) for pile in self.piles.values()].count(GROUP_SIZE)

    @property
    def ended(self) -> bool:
        return self.phase is Phase.STOPPED or self.phase is Phase.COMPLETE

    def reveal(self, pile: Rank | None = None) -> "Position":
        """Take the source's top face-down card into the hand."""
        self._require_due(Phase.REVEAL)
        _require(self.source, pile, "The next reveal is from")
        return self.play_on(1)

    def place(self, pile: Rank | None = None) -> "Position":
        """Put the held card on the pile of its rank, which becomes the source."""
        self._require_due(Phase.PLACE)
        _require(self.destination, pile, "The held card belongs on")
        return self.play_on(1)

    def restart(self, pile: Rank | None = None) -> "Position":
        """Make the first pile with a face-down card, clockwise from the ace, the source."""
        self._require_due(Phase.RESTART)
        restarted = self.play_on(1)
        _require(restarted.source, pile, "The restart is at")
        return restarted

    def put_back(self, pile: Rank | None = None) -> "Position":
        """Return the held card, face down, to its source."""
        self._require_due(Phase.PLACE)
        _require(self.source, pile, "The held card came from")
        return self.undo()

    def undo(self) -> "Position":
        """Go back one step."""
        if self.step == 0:
            raise IllegalAction("nothing_to_undo", "The deal is at its start.")
        return _position_at(self.deal, self.rule, self.step - 1)

    def play_on(self, steps: int | None = None) -> "Position":
        """Take whichever action is due, `steps` times, or else until the deal ends."""
        piles = self.piles.copy()
        step, source, held, restarts = self.step, self.source, self.held, self.restarts

        def first_face_down() -> Rank | None:
            return next((rank for rank in RANKS if piles[rank].down), None)

        while steps is None or step < self.step + steps:
            if held:
                destination = rank_of(held)
                down, face_up = piles[destination]
                piles[destination] = Pile(down, (*face_up, held))
                held, source = None, destination if down else None
            elif source:
                down, face_up = piles[source]
                piles[source] = Pile(down[:-1], face_up)
                held = down[-1]
            elif restarts < self.rule.restarts_allowed and (source := first_face_down()):
                restarts += 1
            else:
                break
            step += 1

        if source:
            phase = Phase.PLACE if held else Phase.REVEAL
        elif first_face_down() is None:
            phase = Phase.COMPLETE
        else:
            phase = Phase.RESTART if restarts < self.rule.restarts_allowed else Phase.STOPPED
        return Position(
            self.deal, self.rule, step, phase, MappingProxyType(piles), source, held, restarts
        )

    def __reduce__(self) -> tuple[object, ...]:
        # For `pickle` and `copy`, which cannot handle the read-only view of the piles.
        return _position_at, (self.deal, self.rule, self.step)

    def _require_due(self, phase: Phase) -> None:
        if self.phase is phase:
            return
        if phase is Phase.PLACE and not self.ended:
            raise IllegalAction("no_card_held", "No card is held.")
        raise IllegalAction(*_WHY_NOT[self.phase])


def _position_at(deal: Deal, rule: Rule, step: int) -> Position:
    return Position.start(deal, rule).play_on(step)


def _require(due: Rank | None, named: Rank | None, where: str) -> None:
    if named is not None and named != due:
        raise IllegalAction("wrong_pile", f"{where} pile {due}, not {named}.")


_WHY_NOT = {
    Phase.REVEAL: ("chain_not_ended", "The chain has not ended: reveal the next card."),
    Phase.PLACE: ("card_held", "A card is held: place it or put it back."),
    Phase.RESTART: ("restart_due", "The chain has ended: restart to play on."),
    Phase.STOPPED: ("deal_ended", "The deal has stopped."),
    Phase.COMPLETE: ("deal_ended", "The deal is complete."),
}
