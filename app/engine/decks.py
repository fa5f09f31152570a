"""Reading a deck: perhaps a title, then 52 cards, with a list number before all of them or none."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .card_words import Kind, Word, words_in
from .cards import DECK, GROUP_SIZE, unpack
from .deals import Deal
from .errors import BadDeal

LONGEST_QUOTE = 20
_COMMENT = re.compile("//.*|#.*|```[a-z]*")
# A colon between digits is part of a time of day.
_PART_OF_TITLE = re.compile(r".*?(?:\n|=|:(?!\d)|(?<!\d):)")


def is_deck(text: str) -> bool:
    """Whether it has several cards, or a card and nothing else."""
    kinds = [word.kind for word in _items(_without_comments(text))]
    return kinds.count(Kind.CARD) > 1 or kinds == [Kind.CARD]


def read_deck(text: str) -> Deal:
    text = _without_title(_without_comments(text))
    items = list(_items(text))
    if _is_listed_by_pile(items):
        raise BadDeal(
            "deck_by_pile",
            "List the cards in the order that they were dealt, round the clock, not pile by pile.",
        )
    numbers = [item for item in items if item.kind is Kind.LIST_NUMBER]
    others = [item for item in items if item.kind is not Kind.LIST_NUMBER]
    # A stray number in a deck that is short of cards is likelier a card that has lost its suit.
    if len(others) < len(DECK) and len(numbers) < len(others) / 2:
        return _deal_of(items, text)
    deal = _deal_of(others, text)
    return _in_numbered_order(items) if numbers else deal


def _without_comments(text: str) -> str:
    """What is set aside becomes spaces, so that a faulty card keeps its place in the text."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text)


def _without_title(text: str) -> str:
    """The title is any lines of prose at the top. It may also end at a colon."""
    end = 0
    for part in _PART_OF_TITLE.finditer(text):
        words = list(words_in(part[0]))
        if words and not _is_prose(words):
            break
        end = part.end()
    return " " * end + text[end:]


def _is_prose(words: list[Word]) -> bool:
    """Prose may happen to spell one card, as "Class 2C" does. Two letters alone are a slip."""
    kinds = [word.kind for word in words]
    has_word = any(word.kind is Kind.UNKNOWN and not _is_short(word.meaning) for word in words)
    return has_word and kinds.count(Kind.CARD) <= 1 and Kind.MISSPELT_CARD not in kinds


def _is_short(word: str) -> bool:
    return word.isascii() and len(word.replace("10", "T")) <= 2


def _items(text: str) -> Iterator[Word]:
    """The words, with each rank and suit that stand side by side joined into a card."""
    words = list(words_in(text))
    at = 0
    while at < len(words):
        word = words[at]
        halves = {half.kind: half for half in words[at : at + 2]}
        if halves.keys() == {Kind.RANK, Kind.SUIT}:
            card = halves[Kind.RANK].meaning + halves[Kind.SUIT].meaning
            yield Word(Kind.CARD, card, word.start, words[at + 1].end)
            at += 2
            continue
        typed = text[word.start : word.end]
        if word.kind is Kind.RANK and typed.isdecimal():
            word = Word(Kind.LIST_NUMBER, typed, word.start, word.end)
        yield word
        at += 1


def _is_listed_by_pile(items: list[Word]) -> bool:
    """Whether labels part the cards into fours."""
    shape = "".join("c" if item.kind is Kind.CARD else " " for item in items)
    piles = shape.split()
    return len(piles) > len(DECK) / GROUP_SIZE / 2 and set(piles) == {"c" * GROUP_SIZE}


def _deal_of(items: list[Word], text: str) -> Deal:
    """The items as the cards of a deal. A refusal points to the first one at fault."""
    for position, item in enumerate(items, 1):
        if item.kind is not Kind.CARD:
            quote = text[item.start : item.end][:LONGEST_QUOTE]
            raise BadDeal(
                "unreadable_card",
                f'"{quote}", at card {position}, is not a card such as QH or 10S.',
                unreadable=[quote],
                position=position,
                span=(item.start, item.end),
            )
    try:
        return Deal(unpack("".join(item.meaning for item in items)))
    except BadDeal as error:
        if error.position:
            repeat = items[error.position - 1]
            error.span = (repeat.start, repeat.end)
        raise


def _in_numbered_order(items: list[Word]) -> Deal:
    """A list in columns, or from the last card to the first, is dealt as its numbers say."""
    by_number = {
        int(number.meaning): card.meaning
        for number, card in pairwise(items)
        if (number.kind, card.kind) == (Kind.LIST_NUMBER, Kind.CARD)
    }
    numbers = sorted(by_number)
    # Programs count from 0.
    counts_up = numbers in (list(range(1, len(DECK) + 1)), list(range(len(DECK))))
    if not counts_up or len(items) != 2 * len(DECK):
        raise BadDeal("bad_numbering", "Number the cards from 1 to 52, once each, or number none.")
    return Deal(unpack("".join(by_number[number] for number in numbers)))
