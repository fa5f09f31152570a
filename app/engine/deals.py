"""A deal: 52 cards in dealing order, and the number that gives them, if there is one."""

import secrets
from collections import Counter
from dataclasses import dataclass, field

from .cards import DECK, RANKS, Card, Rank
from .errors import BadDeal

LAST_NUMBER = 999_999_999
_WHOLE_DECK = frozenset(DECK)


@dataclass(frozen=True, slots=True)
class Deal:
    """An order of the 52 cards. Two deals with the same order are equal, whatever their numbers."""

    cards: tuple[Card, ...]
    number: int | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(self.cards))
        if len(self.cards) != len(DECK) or set(self.cards) != _WHOLE_DECK:
            raise _fault_in(self.cards)

    @classmethod
    def numbered(cls, number: int) -> "Deal":
        """The deal with this number, by the FreeCell convention. These cards never change."""
        if not 1 <= number <= LAST_NUMBER:
            raise BadDeal("deal_out_of_range", f"A deal number runs from 1 to {LAST_NUMBER:,}.")
        deck, cards, state = list(DECK), [], number
        for left in range(len(deck), 0, -1):
            state = (214013 * state + 2531011) % 2**31
            index = (state >> 16) % left
            deck[index], deck[-1] = deck[-1], deck[index]
            cards.append(deck.pop())
        return cls(tuple(cards), number)

    @classmethod
    def shuffled(cls) -> "Deal":
        """A numbered deal, drawn at random."""
        return cls.numbered(1 + secrets.randbelow(LAST_NUMBER))

    @property
    def name(self) -> int | str:
        """The number, or else the cards as a text. `read_deal` reads either back."""
        return self.number or " ".join(self.cards)

    def dealt_to(self, pile: Rank) -> tuple[Card, ...]:
        """The four cards that a pile starts with, from the bottom up."""
        return self.cards[RANKS.index(pile) :: len(RANKS)]


def _fault_in(cards: tuple[Card, ...]) -> BadDeal:
    counts = Counter(cards)
    if unknown := [card for card in counts if card not in _WHOLE_DECK]:
        position = cards.index(unknown[0]) + 1
        message = f'"{unknown[0]}", at card {position}, is not a card such as QH or 10S.'
        return BadDeal("unreadable_card", message, unreadable=unknown, position=position)
    missing = [card for card in DECK if card not in counts]
    lack = f"Missing: {', '.join(missing)}." if missing else ""
    if repeated := [card for card in counts if counts[card] > 1]:
        message = f"Repeated: {', '.join(repeated)}. {lack}".strip()
        first = next(at for at, card in enumerate(cards) if card in cards[:at]) + 1
        return BadDeal("repeated_card", message, repeated=repeated, missing=missing, position=first)
    return BadDeal("missing_card", lack, missing=missing)
