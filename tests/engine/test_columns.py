"""A spreadsheet's deck, with its columns in any order."""

import random
from itertools import permutations

import pytest

from app.engine import BadDeal, Deal, read_deal

SUITS = {"C": "Clubs", "D": "Diamonds", "H": "Hearts", "S": "Spades"}
POINTS = {"A": 11, "T": 10, "J": 10, "Q": 10, "K": 10}


def cells_of(position, card):
    rank, suit = card
    return {
        "Card": card,
        "Rank": rank.replace("T", "10"),
        "Suit": SUITS[suit],
        "Position": position,
        "Points": POINTS.get(rank, rank),
        "Kind": "Court" if rank in "JQK" else "Plain",
        "Colour": "Red" if suit in "DH" else "Black",
        "Pile": (position - 1) // 4 + 1,
        "Back": 53 - position,
    }


def sheet(deal, names, separator=","):
    rows = [cells_of(position, card) for position, card in enumerate(deal.cards, 1)]
    return [separator.join(str(row[name]) for name in names) for row in rows]


@pytest.mark.parametrize(
    "columns",
    [
        ("Rank", "Suit", "Points"),
        ("Rank", "Suit", "Position"),
        ("Rank", "Suit", "Position", "Points"),
        ("Card", "Position", "Points", "Kind"),
    ],
    ids="-".join,
)
def test_a_position_gives_the_order_and_what_depends_on_the_rank_is_ignored(columns):
    dice = random.Random(str(columns))
    for names in permutations(columns):
        for separator in (",", ";", "\t"):
            deal = Deal.numbered(dice.randrange(1, 10**6))
            rows = sheet(deal, names, separator)
            if "Position" in names:
                dice.shuffle(rows)
            above = dice.choice([[], [separator.join(names)], ["Class 2C", separator.join(names)]])
            text = "\n".join(above + rows)
            assert read_deal(text) == deal, text


@pytest.mark.parametrize(
    ("names", "quote"),
    [
        (("Rank", "Suit", "Colour"), "Red, Red, Black"),
        (("Pile", "Card"), "1, 1, 1"),
        (("Position", "Suit", "Rank", "Back"), "52, 51, 50"),
    ],
)
def test_any_other_column_is_named(names, quote):
    with pytest.raises(BadDeal) as refusal:
        read_deal("\n".join(sheet(Deal.numbered(617), names)))
    assert (refusal.value.code, refusal.value.unreadable) == ("unknown_column", (quote,))


@pytest.mark.parametrize(
    ("typo", "named"),
    [
        ("Clubs,5,5,4\n", "1 to 52"),
        ("Clbs,5,5,3\n", "at card 3"),
        ("Hearts,5,5,3\n", "Repeated: 5H. Missing: 5C."),
        ("", "Missing: 5C."),
    ],
)
def test_a_typo_in_a_row_is_named(typo, named):
    text = "\n".join(sheet(Deal.numbered(617), ("Suit", "Rank", "Points", "Position")))
    with pytest.raises(BadDeal, match=named):
        read_deal(text.replace("Clubs,5,5,3\n", typo))


def test_rows_in_groups_of_four_may_still_be_piles():
    rows = sheet(Deal.numbered(617), ("Rank", "Suit", "Points"))
    with pytest.raises(BadDeal, match="pile by pile"):
        read_deal("\n\n".join("\n".join(rows[at : at + 4]) for at in range(0, 52, 4)))
