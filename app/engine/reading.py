"""Reading a deal as people type or paste it: a number, a link or the cards of a real deck."""

import re
import unicodedata
from urllib.parse import unquote_plus

from .cards import Card, unpack
from .deals import Deal
from .errors import BadDeal

LONGEST_TEXT = 2000
_LONGEST_QUOTE = 20

_LINK = re.compile(r"[?&]deal=([\w%+,-]*)", re.IGNORECASE)
_NUMBER = re.compile(
    r"(?:deal|no\.?|\w*番号)?\s*#?\s*(-?(?:\d+|\d{1,3}(?:[, ]\d{3})+))", re.IGNORECASE
)
_SEPARATORS = re.compile(r"""[\s,;、・"']+""")
_SUIT_LETTERS = str.maketrans("♣♧♦♢◆◇♥♡❤♠♤", "CCDDDDHHHSS")
_RANK, _SUIT = "[2-9ATJQK]", "[CDHS]"
_CARD = re.compile(f"({_RANK})({_SUIT})|({_SUIT})({_RANK})")
_HALF_CARD = re.compile(f"{_RANK}|{_SUIT}")


def read_deal(text: int | str) -> Deal:
    """The deal that `text` names. Raises `BadDeal`, naming the cause, for anything else."""
    if isinstance(text, int):
        return Deal.numbered(text)
    if len(text) > LONGEST_TEXT:
        raise BadDeal("deal_too_long", f"A deal is at most {LONGEST_TEXT:,} characters long.")
    text = _tidy(text)
    if link := _LINK.search(text):
        text = _tidy(unquote_plus(link[1]))
    if number := _NUMBER.fullmatch(text):
        return Deal.numbered(int(_SEPARATORS.sub("", number[1])))
    words = [word for word in _SEPARATORS.split(text.removeprefix("#")) if word]
    if not words:
        raise BadDeal("deal_empty", "Give a deal number, a link or 52 cards.")
    if all(_HALF_CARD.fullmatch(_spelt(word)) for word in words):
        words = ["".join(words[index : index + 2]) for index in range(0, len(words), 2)]
    return Deal(tuple(card for word in words for card in _cards_in(word)))


def _tidy(text: str) -> str:
    """Fold full-width forms, and drop what is invisible: BOMs, joiners and emoji selectors."""
    folded = unicodedata.normalize("NFKC", text).replace("\u200b", " ")
    return "".join(
        character
        for character in folded
        if unicodedata.category(character) not in {"Cf", "Cs"} and character not in "\ufe0e\ufe0f"
    ).strip()


def _spelt(word: str) -> str:
    return word.upper().translate(_SUIT_LETTERS).replace("10", "T")


def _cards_in(word: str) -> list[Card]:
    """The cards in one unbroken word, or the unreadable part as typed, for `Deal` to refuse."""
    pairs = unpack(_spelt(word))
    matches = [_CARD.fullmatch(pair) for pair in pairs]
    if all(matches):
        rank_first = ((card[1] or card[4]) + (card[2] or card[3]) for card in matches if card)
        return list(unpack("".join(rank_first)))
    if len(word) > _LONGEST_QUOTE and all(matches[:2]):
        return [pairs[matches.index(None)]]
    return [word[:_LONGEST_QUOTE]]
