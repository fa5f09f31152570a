"""Reads a typed deck: an optional title, then 52 cards that are all numbered or all unnumbered."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from . import columns
from .card_words import COLUMN_NAMES, RANK_SPELT, Kind, Word, words_in
from .cards import DECK, GROUP_SIZE, unpack
from .deals import Deal
from .errors import LONGEST_QUOTE, BadDeal
from .typed import spans_as_typed

_OPENING_LENGTH = 60
_COMMENT = re.compile("//.*|#.*|```[a-z]*")
# A colon between digits is part of a time of day.
_END_OF_PART = re.compile(r"\n|=|:(?!\d)|(?<!\d):")
_COLUMN_NAME = re.compile(rf"\b(?:{'|'.join(COLUMN_NAMES)})\b", re.IGNORECASE)
_HALVES = ((Kind.RANK, Kind.SUIT), (Kind.SUIT, Kind.RANK))
_BY_PILE = re.compile(r"\bpiles?\b|山ごと|山別", re.IGNORECASE)
# A list that is typed by hand or set in columns may be uneven. So it counts as grouped in fours if
# most of the twelve gaps between fours are of a kind that is rare within them.
_MIN_GAPS_THAT_STAND_OUT = 9
_MAX_RARE_GAPS = 2


def words_of(text: str) -> list[Word]:
    return list(words_in(_without_comments(text)))


def is_deck(words: list[Word]) -> bool:
    """Whether the words include several cards, or are one card and nothing else."""
    kinds = [item.kind for item in _items(words)]
    return kinds.count(Kind.CARD) > 1 or kinds == [Kind.CARD]


def starts_like_deck(text: str) -> bool:
    """Whether the text starts like a list of cards, perhaps with a list number."""
    kinds = [item.kind for item in _items(words_of(text[:_OPENING_LENGTH]))]
    return Kind.CARD in kinds[:1] or kinds[1:4].count(Kind.CARD) > 1


def read_deck(words: list[Word], text: str, typed: str) -> Deal:
    """Read the words of the tidied `text` as a deal. `typed` is the original, with its spacing."""
    items = list(_items(_listed(words, _without_comments(text))))
    numbers = [item for item in items if item.kind is Kind.LIST_NUMBER]
    others = [item for item in items if item.kind is not Kind.LIST_NUMBER]
    # A number before each card gives the order, however the cards are laid out.
    if len(numbers) < len(others) / 2 and _may_be_by_pile(items, text, typed):
        raise BadDeal(
            "deck_by_pile",
            "This may be listed pile by pile. Give the cards in the order that they were dealt, "
            "round the clock: on one line, in four rows of thirteen, or numbered from 1 to 52.",
        )
    # If cards are missing, an isolated number is more likely a card that has lost its suit.
    if len(others) < len(DECK) and len(numbers) < len(others) / 2:
        return _deal_of(items, text)
    deal = _deal_of(others, text)
    return _in_numbered_order(items) if numbers else deal


def _without_comments(text: str) -> str:
    """Replace comments with spaces, so that the offsets in an error still match the text."""
    return _COMMENT.sub(lambda comment: " " * len(comment[0]), text)


def _listed(words: list[Word], text: str) -> list[Word]:
    """The cards and their numbers, without a title or a spreadsheet's other columns."""
    rows = columns.table_at_end(words, text)
    above = words[: len(words) - sum(map(len, rows))]
    is_table = rows and not _after_title(above, text)
    if is_table and (listed := columns.as_list(rows, text)):
        return listed
    return _after_title(words, text)


def _after_title(words: list[Word], text: str) -> list[Word]:
    """Return the words after the title, which is any leading prose up to a line break or colon."""
    starts = [word.start for word in words]
    first = end = 0
    for mark in _END_OF_PART.finditer(text):
        after = bisect_left(starts, mark.end())
        part = words[first:after]
        if part and not _is_prose(part) and not _is_header_row(text[end : mark.end()], part):
            break
        first, end = after, mark.end()
    return words[first:]


def _is_prose(words: list[Word]) -> bool:
    """Whether the words are prose rather than cards.

    Prose may contain one card by accident, as "Class 2C" does. An unknown word of two letters is
    more likely a mistyped card than prose.
    """
    kinds = [word.kind for word in words]
    has_word = any(word.kind is Kind.UNKNOWN and not _is_short(word.meaning) for word in words)
    return has_word and kinds.count(Kind.CARD) <= 1 and Kind.MISSPELT_CARD not in kinds


def _is_header_row(part: str, words: list[Word]) -> bool:
    """Whether the line is a spreadsheet's header, such as "No., Card"."""
    return all(word.kind is Kind.UNKNOWN for word in words) and bool(_COLUMN_NAME.search(part))


def _is_short(word: str) -> bool:
    return word.isascii() and len(word.replace("10", "T")) <= 2


def _items(words: list[Word]) -> Iterator[Word]:
    """Yield the words, joining each adjacent rank and suit into a card."""
    at = 0
    while at < len(words):
        word = words[at]
        at += 1
        other = words[at] if at < len(words) else word
        if (word.kind, other.kind) in _HALVES:
            rank, suit = (word, other) if word.kind is Kind.RANK else (other, word)
            span = min(word.start, other.start), max(word.end, other.end)
            yield Word(Kind.CARD, RANK_SPELT[rank.meaning] + suit.meaning, *span)
            at += 1
        elif word.kind is Kind.RANK and word.meaning.isdecimal():
            yield word._replace(kind=Kind.LIST_NUMBER)
        else:
            yield word


def _may_be_by_pile(items: list[Word], text: str, typed: str) -> bool:
    """Whether the title mentions piles, or the separators group the cards into thirteen fours."""
    cards = [item for item in items if item.kind is Kind.CARD]
    if cards and _BY_PILE.search(text, 0, cards[0].start):
        return True
    if len(cards) != len(DECK):
        return False
    spans = spans_as_typed(typed, [(card.start, card.end) for card in cards])
    gaps = [_kind_of_gap(typed[end:start]) for (_, end), (start, _) in pairwise(spans)]
    between_fours = gaps[GROUP_SIZE - 1 :: GROUP_SIZE]
    within_fours = Counter(gaps) - Counter(between_fours)
    standing_out = [gap for gap in between_fours if within_fours[gap] <= _MAX_RARE_GAPS]
    return len(standing_out) >= _MIN_GAPS_THAT_STAND_OUT


def _kind_of_gap(gap: str) -> str:
    """Return the gap between two cards, with each comment or word reduced to one character."""
    return re.sub(r"\w+", "x", _COMMENT.sub("#", gap))


def _deal_of(items: list[Word], text: str) -> Deal:
    """Build a deal from the items, or raise `BadDeal` with the position of the first bad one."""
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
    """Order the cards by their list numbers, since a list may be in columns or in reverse."""
    by_number = {
        int(number.meaning): card.meaning
        for number, card in pairwise(items)
        if (number.kind, card.kind) == (Kind.LIST_NUMBER, Kind.CARD)
    }
    numbers = sorted(by_number)
    # A list that a program wrote may be numbered from 0.
    counts_up = numbers in (list(range(1, len(DECK) + 1)), list(range(len(DECK))))
    if not counts_up or len(items) != 2 * len(DECK):
        raise BadDeal("bad_numbering", "Number the cards from 1 to 52, once each, or number none.")
    return Deal(unpack("".join(by_number[number] for number in numbers)))
