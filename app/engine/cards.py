"""Cards and piles by name. A card is its rank and suit ("QH"); a pile is its rank ("Q")."""

from typing import TypeAlias

Card: TypeAlias = str
Rank: TypeAlias = str

# In dealing order: one o'clock round to twelve, then the centre.
RANKS: tuple[Rank, ...] = tuple("A23456789TJQK")
SUITS = tuple("CDHS")
HOURS = RANKS[:-1]
CENTRE = RANKS[-1]
DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
GROUP_SIZE = len(SUITS)
_SHARED = {card: card for card in DECK}


def rank_of(card: Card) -> Rank:
    return card[0]


def unpack(text: str) -> tuple[Card, ...]:
    """Split a text such as "7DAD5C" into cards.

    The cards are the deck's own string objects, which saves memory when many deals are loaded.
    """
    pairs = [text[at : at + 2] for at in range(0, len(text), 2)]
    return tuple(map(_SHARED.get, pairs, pairs))
