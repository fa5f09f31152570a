"""Reads a deck from a spreadsheet, which has a row for each card and may have extra columns."""

from collections.abc import Sequence

from .card_words import RANK_SPELT, Kind, Word
from .cards import DECK
from .errors import LONGEST_QUOTE, BadDeal

Column = Sequence[Word]

# A table or a column is recognised if more than this many rows fit, so that the error can point to
# a typo in one of the others.
_MOST_ROWS = len(DECK) * 3 // 4
# A column of points looks like one of ranks, but can have only ten of them: 0, and 2 to 10.
_MAX_RANKS_IN_POINTS = 10


def table_at_end(words: list[Word], text: str) -> list[list[Word]]:
    """Return the last lines that have equally many words, or nothing if too few for a deck."""
    lines = _lines(words, text)[-len(DECK) :]
    rows: list[list[Word]] = []
    for line in reversed(lines):
        if len(line) != len(lines[-1]) or all(word.kind is Kind.UNKNOWN for word in line):
            break
        rows.insert(0, line)
    return rows if len(rows) > _MOST_ROWS else []


def as_list(rows: list[list[Word]], text: str) -> list[Word] | None:
    """Flatten the rows to a list of cards, each after its position number if it has one.

    Returns None if no columns hold the cards.
    """
    columns: list[Column] = list(zip(*rows, strict=True))
    card_columns = _card_columns(columns)
    if not card_columns:
        return None
    ranks = [_rank_of(word) for word in card_columns[0]]
    positions: list[Column] = []
    for column in columns:
        if column in card_columns or _depends_only_on(ranks, column):
            continue
        if positions or not _is_numbering(column):
            raise _unknown(column, text)
        positions = [[_as_list_number(word) for word in column]]
    return [word for row in zip(*positions, *card_columns, strict=True) for word in row]


def _lines(words: list[Word], text: str) -> list[list[Word]]:
    lines: list[list[Word]] = []
    for word in words:
        if not lines or "\n" in text[lines[-1][-1].end : word.start]:
            lines.append([])
        lines[-1].append(word)
    return lines


def _card_columns(columns: list[Column]) -> list[Column]:
    """Return the column of cards, or else the rank column and the suit column."""
    if cards := [column for column in columns if _is_mostly(Kind.CARD, column)]:
        return cards[:1]
    ranks = [column for column in columns if _count_ranks(column) > _MAX_RANKS_IN_POINTS]
    suits = [column for column in columns if _is_mostly(Kind.SUIT, column)]
    return [ranks[0], suits[0]] if ranks and suits else []


def _is_mostly(kind: Kind, column: Column) -> bool:
    return sum(word.kind is kind for word in column) > _MOST_ROWS


def _count_ranks(column: Column) -> int:
    return len({word.meaning for word in column if word.kind is Kind.RANK})


def _rank_of(word: Word) -> str:
    """Return the rank that a word names, or the word itself if it names none."""
    return word.meaning[0] if word.kind is Kind.CARD else RANK_SPELT.get(word.meaning, word.meaning)


def _depends_only_on(ranks: list[str], column: Column) -> bool:
    pairs = {(rank, word.meaning) for rank, word in zip(ranks, column, strict=True)}
    return len(pairs) == len(set(ranks))


def _is_numbering(column: Column) -> bool:
    numbers = {word.meaning.zfill(2) for word in column}
    return len(numbers & {f"{number:02}" for number in range(1, len(DECK) + 1)}) > _MOST_ROWS


def _as_list_number(word: Word) -> Word:
    """Mark a number as a list number. Those from 2 to 10 would otherwise be read as ranks."""
    is_number = word.kind is Kind.RANK and word.meaning.isdecimal()
    return word._replace(kind=Kind.LIST_NUMBER) if is_number else word


def _unknown(column: Column, text: str) -> BadDeal:
    quote = ", ".join(text[word.start : word.end][:LONGEST_QUOTE] for word in column[:3])
    return BadDeal(
        "unknown_column",
        f'The column that begins "{quote}" is not the cards, their points or their order from 1 '
        "to 52. Leave it out.",
        unreadable=[quote],
        span=(column[0].start, column[0].end),
    )
