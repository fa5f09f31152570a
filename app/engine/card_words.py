"""Splits a typed deck into words, and gives each word's kind and its position in the text."""

import re
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from typing import NamedTuple
from unicodedata import lookup

from .cards import RANKS

_ENGLISH_RANKS = [
    *("ace", "two", "three", "four", "five", "six", "seven"),
    *("eight", "nine", "ten", "jack", "queen", "king"),
]
_ENGLISH_SUITS = {"clubs": "C", "diamonds": "D", "hearts": "H", "spades": "S"}
_RANK_NAMED = dict(zip(_ENGLISH_RANKS, RANKS, strict=True))

RANK_SPELT = {
    **_RANK_NAMED,
    **{rank.lower(): rank for rank in RANKS},
    "10": "T",
    "0": "T",
    "エース": "A",
    "ジャック": "J",
    "クイーン": "Q",
    "キング": "K",
}
_SUITS = {
    **_ENGLISH_SUITS,
    **dict.fromkeys(["club", "c", "♣", "♧", "クラブ", "クローバー"], "C"),
    **dict.fromkeys(["diamond", "d", "♦", "♢", "◆", "◇", "ダイヤ"], "D"),
    **dict.fromkeys(["heart", "h", "♥", "♡", "❤", "ハート"], "H"),
    **dict.fromkeys(["spade", "s", "♠", "♤", "スペード"], "S"),
}
_PICTURES = {
    lookup(f"playing card {rank_name} of {suit_name}"): rank + suit
    for rank_name, rank in _RANK_NAMED.items()
    for suit_name, suit in _ENGLISH_SUITS.items()
}
# Words that may head a table's columns, or be the keys in a JSON list of cards.
COLUMN_NAMES = ("card", "rank", "suit", "value", "code")
_FILLERS = {"of", "and", "の", *COLUMN_NAMES}


def _any_of(spellings: Iterable[str]) -> str:
    """Return a regex group of the spellings, longest first so that "ten" is not read as "t"."""
    return f"({'|'.join(sorted(spellings, key=len, reverse=True))})"


_RANK, _SUIT, _OF = _any_of(RANK_SPELT), _any_of(_SUITS), "[ _]of[ _]"
_CARD = f"{_RANK}(?:{_OF})?{_SUIT}|{_SUIT}の?{_RANK}|{_any_of(_PICTURES)}"
_LETTER = r"""[^\s.,;:、。・"'“”‘’「」`|/\\=*+•_()\[\]{}→–-]"""

_FLAGS = re.IGNORECASE | re.ASCII
_WORD = re.compile(f"{_LETTER}+(?:{_OF}{_LETTER}+)?", _FLAGS)
_ONE_CARD = re.compile(_CARD, _FLAGS)
_CARD_OR_TYPO = re.compile(f"{_CARD}|..?", _FLAGS)
_HALF_RIGHT = re.compile(f"{_RANK}{_OF}.+|.+{_OF}{_SUIT}|{_SUIT}の.+|.+の{_RANK}", _FLAGS)
# A word with this many cards in it is read as cards without separators, even if it has a typo.
_CARDS_IN_A_RUN = 4


class Kind(Enum):
    CARD = auto()
    # Half of a card whose rank and suit are written apart.
    RANK = auto()
    SUIT = auto()
    LIST_NUMBER = auto()
    # A card's name with a typo in one half, such as "Quen of hearts".
    MISSPELT_CARD = auto()
    UNKNOWN = auto()


class Word(NamedTuple):
    kind: Kind
    # For a card or a suit, its letters, such as "QH" or "H". For a rank, a key of `RANK_SPELT`.
    meaning: str
    start: int
    end: int


def words_in(text: str) -> Iterator[Word]:
    for word in _WORD.finditer(text):
        cards = list(_ONE_CARD.finditer(text, *word.span()))
        if "".join([card[0] for card in cards]) == word[0]:
            yield from map(_card_in_run, cards)
        elif len(cards) >= _CARDS_IN_A_RUN:
            yield from map(_card_in_run, _CARD_OR_TYPO.finditer(text, *word.span()))
        elif word[0].lower() not in _FILLERS:
            kind, meaning = _single_word(word[0], after=text[word.end() : word.end() + 1])
            yield Word(kind, meaning, *word.span())


def _card_in_run(found: re.Match[str]) -> Word:
    rank_first, then_suit, suit_first, then_rank, picture = found.groups()
    if picture:
        return Word(Kind.CARD, _PICTURES[picture], *found.span())
    rank, suit = rank_first or then_rank, suit_first or then_suit
    if rank:
        return Word(Kind.CARD, RANK_SPELT[rank.lower()] + _SUITS[suit.lower()], *found.span())
    return Word(Kind.UNKNOWN, found[0], *found.span())


def _single_word(word: str, after: str) -> tuple[Kind, str]:
    is_small_number = word.isdecimal() and len(word) <= 2
    # "7." numbers a list. A bare "7" may yet turn out to be a rank.
    if is_small_number and (after in {".", ")", ":"} or word not in RANK_SPELT):
        return Kind.LIST_NUMBER, word
    if word.lower() in RANK_SPELT:
        return Kind.RANK, word.lower()
    if word.lower() in _SUITS:
        return Kind.SUIT, _SUITS[word.lower()]
    return Kind.MISSPELT_CARD if _HALF_RIGHT.fullmatch(word) else Kind.UNKNOWN, word
