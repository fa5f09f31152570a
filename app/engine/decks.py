"""Reading a list of cards, as people and programs write one."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from .cards import RANKS, Card, unpack

_RANK, _SUIT = "[2-9ATJQK]", "[CDHS]"
_CARD = re.compile(f"({_RANK})({_SUIT})|({_SUIT})({_RANK})")
_HALF_CARD = re.compile(f"{_RANK}|{_SUIT}")
_SUIT_LETTERS = str.maketrans("♣♧♦♢◆◇♥♡❤♠♤", "CCDDDDHHHSS")
# Unicode's playing cards have a knight between the jack and the queen.
_PICTURES = {
    first + place: f" {rank}{suit} "
    for first, suit in {0x1F0A1: "S", 0x1F0B1: "H", 0x1F0C1: "D", 0x1F0D1: "C"}.items()
    for place, rank in zip([*range(11), 12, 13], RANKS, strict=True)
}
_NAMES = {
    **dict(zip(["ace", "two", "three", "four", "five", "six", "seven"], RANKS, strict=False)),
    **dict(zip(["eight", "nine", "ten", "jack", "queen", "king"], RANKS[7:], strict=True)),
    "club": "C",
    "diamond": "D",
    "heart": "H",
    "spade": "S",
    "エース": "A",
    "ジャック": "J",
    "クイーン": "Q",
    "キング": "K",
    "クラブ": "C",
    "クローバー": "C",
    "ダイヤ": "D",
    "ハート": "H",
    "スペード": "S",
    # The words around the cards.
    **dict.fromkeys(["of", "and", "の", "card", "deck", "rank", "suit", "value", "code"], ""),
}
_NAME = re.compile(
    "|".join(f"(?<![a-z]){name}s?(?![a-z])" if name.isascii() else name for name in _NAMES),
    re.IGNORECASE | re.ASCII,
)
_NUMBERING = re.compile(r"(?<!\S)\d\d?[.):]\s|^ *\d\d?[,;\t ]+(?=\W?\w\S)", re.MULTILINE)
_SEPARATORS = re.compile(
    r"""(?:```[a-z]*(?=\s)|[\s,;、。・"'“”‘’`|:=*•_\\()\[\]{}→–-]|(?<![<.])[./](?!\.))+"""
)


def cards_in(text: str, longest_quote: int) -> tuple[Card, ...]:
    """The cards in order. What is not a card stays as it was typed, for `Deal` to refuse."""
    unnumbered, numbers = _NUMBERING.subn(" ", text)
    # In any other list, a number on its own is a card without its suit.
    text = unnumbered if numbers > len(RANKS) else text
    words = [_Word(typed, _NAMES.get(_name(typed), typed)) for typed in _words(text)]
    words = [word for word in words if word.meaning]
    if 2 * sum(word.is_half for word in words) > len(words):
        typed_cards = list(_paired(words))
    else:
        typed_cards = [word.typed for word in words]
    return tuple(card for typed in typed_cards for card in _unbroken(typed, longest_quote))


class _Word(NamedTuple):
    typed: str
    # For the name of a rank or a suit, its letter.
    meaning: str

    @property
    def is_half(self) -> bool:
        return _HALF_CARD.fullmatch(_spelt(self.meaning)) is not None


def _name(word: str) -> str:
    return word.lower().removesuffix("s")


def _words(text: str) -> list[str]:
    apart = _NAME.sub(r" \g<0> ", text.translate(_PICTURES))
    return [word for word in _SEPARATORS.split(apart) if word]


def _paired(words: list[_Word]) -> Iterator[str]:
    """Joins each rank to its suit. Where they make no card, it gives the word that is at fault."""
    words = words[::-1]
    while words:
        first = words.pop()
        if not words or _CARD.fullmatch(_spelt(first.meaning)):
            yield first.typed
        elif _CARD.fullmatch(_spelt(first.meaning + words[-1].meaning)):
            yield first.meaning + words.pop().meaning
        elif (
            first.is_half and not words[-1].is_half and not _CARD.fullmatch(_spelt(words[-1].typed))
        ):
            yield words.pop().typed
        else:
            yield first.typed


def _spelt(word: str) -> str:
    return word.upper().translate(_SUIT_LETTERS).replace("10", "T").replace("0", "T")


def _unbroken(word: str, longest_quote: int) -> list[Card]:
    pairs = unpack(_spelt(word))
    matches = [_CARD.fullmatch(pair) for pair in pairs]
    if all(matches):
        rank_first = ((card[1] or card[4]) + (card[2] or card[3]) for card in matches if card)
        return list(unpack("".join(rank_first)))
    if len(word) > longest_quote and all(matches[:2]):
        return [pairs[matches.index(None)]]
    return [word[:longest_quote]]
