"""A deck written in a random mix of styles is read back, and an error names the mistyped card."""

import random

import pytest

from app.engine import BadDeal, Deal, read_deal
from app.engine.cards import DECK
from app.web.texts import catalogue

DECKS = 300
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
ENGLISH, JAPANESE = catalogue("en"), catalogue("ja")


def digits(rank):
    return rank.replace("T", "10")


SHORT = [
    lambda rank, suit: rank + suit,
    lambda rank, suit: digits(rank) + suit,
    lambda rank, suit: digits(rank) + SYMBOLS[suit],
]
SUIT_FIRST = [lambda rank, suit: suit + rank, lambda rank, suit: SYMBOLS[suit] + digits(rank)]
LONG = [
    lambda rank, suit: ENGLISH["card"][suit].format(rank=ENGLISH["rank"][rank]),
    lambda rank, suit: ENGLISH["card"][suit].format(rank=digits(rank)),
    lambda rank, suit: ENGLISH["card"][suit].format(rank=digits(rank)).replace(" of", ""),
    lambda rank, suit: JAPANESE["card"][suit].format(rank=digits(rank)),
]
SEPARATORS = [" ", ",", ", ", "; ", "、", " / ", " | ", "\t", "\n", "\r\n", ",\n"]
NUMBERINGS = ["{}. ", "{}) ", "{}: ", "{}\t", "- ", "• "]
COMMENTS = [" // so far so good", " # like the 2 of clubs", " // 4H"]
TITLES = ["My deck\n", "Deck 7\n", "Shuffled on Friday: ", "今日の並び\n", "# Class 2B\n"]


class Writer:
    """Writes a deck in a randomly chosen mix of styles."""

    def __init__(self, seed):
        self.dice = dice = random.Random(seed)
        self.cards = dice.sample(DECK, len(DECK))
        is_unseparated = dice.random() < 0.15
        self.separator = "" if is_unseparated else dice.choice(SEPARATORS)
        styles = dice.choice([SHORT, SUIT_FIRST]) if is_unseparated else SHORT + SUIT_FIRST + LONG
        styles = dice.sample(styles, dice.randint(1, len(styles)))
        case = dice.choice([str, str.lower, str.upper])
        self.written = [case(dice.choice(styles)(*card)) for card in self.cards]
        self.numbering = self.sometimes(NUMBERINGS) if self.separator else ""
        self.title = self.sometimes(TITLES)

    def sometimes(self, choices):
        return self.dice.choice(choices) if self.dice.random() < 0.4 else ""

    def text(self):
        lines = [self.numbering.format(at) + card for at, card in enumerate(self.written, 1)]
        if self.separator in ("\n", "\r\n"):
            lines = [line + self.sometimes(COMMENTS) for line in lines]
        return self.title + self.separator.join(lines)

    def spoil(self):
        """Mistype or omit one card's rank or suit. Return the card's position and its new text."""
        at = self.dice.randrange(len(DECK))
        rank, suit = self.cards[at]
        typos = [f"{rank}X", f"Z{suit}"]
        if self.separator:
            typos += [f"{digits(rank)} of harts", "Quen of clubs", f"ハードの{rank}"]
        # A lone suit could be read with a rank that follows it, so use one only before a full card.
        is_before_a_card = at + 1 < len(DECK) and len(self.written[at + 1]) == 2
        if is_before_a_card and self.separator and not self.numbering.startswith("{}"):
            typos.append(suit)
        self.written[at] = self.dice.choice(typos)
        return at + 1, self.written[at]


def test_a_deck_reads_back_in_any_mix_of_styles():
    for writer in map(Writer, range(DECKS)):
        text = writer.text()
        assert read_deal(text) == Deal(tuple(writer.cards)), text


def test_a_spoilt_card_is_named_by_its_position_and_as_it_was_typed():
    for writer in map(Writer, range(DECKS)):
        position, typo = writer.spoil()
        text = writer.text()
        with pytest.raises(BadDeal) as refusal:
            read_deal(text)
        assert (refusal.value.position, refusal.value.unreadable) == (position, (typo,)), text
