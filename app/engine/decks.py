"""Reading a deck: `[title] {[list number] card [comment]}`, where a card is a rank and a suit."""

import re
from collections.abc import Iterator
from itertools import islice, pairwise, product
from typing import NamedTuple
from unicodedata import lookup

from .cards import DECK, RANKS, SUITS

LONGEST_QUOTE = 20
_MAX_TOKENS = 300  # A deck with a number before each card has 156.
_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_JAPANESE = "エース ジャック クイーン キング クラブ クローバー ダイヤ ハート スペード"
_RANKS = dict(zip(_RANK_NAMES.split(), RANKS, strict=True))
_SUITS = {"club": "C", "diamond": "D", "heart": "H", "spade": "S"}
# What each known word stands for: a rank, a suit, a whole card or, for a filler, nothing.
_WORDS = {
    **_RANKS,
    **_SUITS,
    **dict(zip(_JAPANESE.split(), "AJQKCCDHS", strict=True)),
    **{lookup(f"playing card {r} of {s}s"): _RANKS[r] + _SUITS[s] for r in _RANKS for s in _SUITS},
    **dict.fromkeys(["of", "and", "の", "card", "deck", "rank", "suit", "value", "code"], ""),
    **dict.fromkeys(" \n.,;:、。・\"'“”‘’`|/\\=*#•_()[]{}→–-", ""),
}
# An English word may be plural, and is not part of a longer one.
_KNOWN = [f"(?<![a-z]){it}s?(?![a-z])" if "a" <= it <= "z" else re.escape(it) for it in _WORDS]
_AT_KNOWN_WORDS = re.compile(f"({'|'.join(_KNOWN)})", re.IGNORECASE | re.ASCII)
_COMMENT = re.compile("//.*|#.*|```[a-z]*")
_LETTERS = str.maketrans("♣♧♦♢◆◇♥♡❤♠♤0", "CCDDDDHHHSST")
_RANK_FIRST, _SUIT_FIRST = {card: card for card in DECK}, {card[::-1]: card for card in DECK}
_EITHER = _RANK_FIRST | _SUIT_FIRST
_TWO_CARDS = re.compile(f"(?:{'|'.join(_EITHER)}){{2}}")
# The pairs that make a card, and whether a pair must be as close as it is to its neighbours.
_PAIRINGS = [(_EITHER, True), (_RANK_FIRST, False), (_SUIT_FIRST, False), (_EITHER, False)]
# What stands between two tokens, from the closest to the widest.
_JOINED, _SPACE, _PUNCTUATION, _NEW_LINE = range(4)


class Written(NamedTuple):
    """A token or a card, and its place. Text that is not a card stays as it was typed."""

    meaning: str
    start: int
    end: int


def cards_in(text: str) -> list[Written]:
    """The cards, in the style that makes a whole deck of them or else comes nearest to one."""
    readings = []
    for tokens, is_numbered, pairing in product(_texts(text), (False, True), _PAIRINGS):
        readings.append(cards := list(_cards(text, tokens, is_numbered, *pairing)))
        if not any(_faults(cards)):
            return cards
    return min(readings, key=_faults)


def _faults(cards: list[Written]) -> tuple[int, bool, int]:
    """How far the cards are from a deck. A mistyped card is likelier than a forgotten one."""
    found = len({card.meaning for card in cards}.intersection(DECK))
    missing, extra = len(DECK) - found, len(cards) - found
    return max(missing, extra), missing != extra, extra


def _texts(text: str) -> Iterator[list[Written]]:
    """The tokens with and without what may be comments, and what may be a title."""
    for kept in dict.fromkeys([_COMMENT.sub(lambda found: " " * len(found[0]), text), text]):
        tokens = list(islice(_tokens(kept), _MAX_TOKENS))
        for title_end in (text.find("\n"), text.find(":")):
            title = [token.meaning for token in tokens if token.start < title_end]
            if "?" in title or (title and set(title).isdisjoint(SUITS)):
                yield tokens[len(title) :]
        yield tokens


def _tokens(text: str) -> Iterator[Written]:
    """A rank or a suit has its letter. Any other word is "?", and a filler is left out."""
    end = 0
    for word in filter(None, _AT_KNOWN_WORDS.split(text)):
        start, end = end, end + len(word)
        spelt = word.upper().replace("10", "T").translate(_LETTERS)
        if (meaning := _WORDS.get(word.lower().removesuffix("s"))) is not None:
            yield from (Written(letter, start, end) for letter in meaning)
        elif len(spelt) == 1 or spelt in _EITHER or _TWO_CARDS.search(spelt):
            for letter, typed in zip(spelt, re.finditer("10|.", word), strict=False):
                yield Written(letter, start + typed.start(), start + typed.end())
        else:
            yield Written("?", start, end)


def _gap(between: str) -> int:
    if "\n" in between:
        return _NEW_LINE
    if not between or "of" in between.lower() or "の" in between:
        return _JOINED
    return _SPACE if between.isspace() else _PUNCTUATION


def _cards(
    text: str, tokens: list[Written], is_numbered: bool, pairs: dict[str, str], by_gaps: bool
) -> Iterator[Written]:
    letters = "".join(token.meaning for token in tokens)
    after = [*(_gap(text[a.end : b.start]) for a, b in pairwise(tokens)), _NEW_LINE]

    def is_card(at: int) -> bool:
        if (is_pair := letters[at : at + 2] in pairs) and by_gaps:
            return after[at] <= min(after[at - 1], after[at + 1]) and not is_list_number(at + 1)
        return is_pair

    def is_list_number(at: int) -> bool:
        stands_alone = _JOINED not in (after[at - 1], after[at])
        return is_numbered and stands_alone and text[tokens[at].start : tokens[at].end].isdecimal()

    def end_of_fault(at: int) -> int:
        """What is not a card runs to the end of its line, or to the next card or list number."""
        while after[at - 1] < _NEW_LINE and not is_card(at) and not is_list_number(at):
            at += 1
        return at

    at = 0
    while at < len(tokens) and (first := at + is_list_number(at)) < len(tokens):
        at = first + 2 if is_card(first) else end_of_fault(first + 1)
        start, end = tokens[first].start, tokens[at - 1].end
        yield Written(pairs.get(letters[first:at]) or text[start:end][:LONGEST_QUOTE], start, end)
