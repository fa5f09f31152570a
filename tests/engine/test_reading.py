import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine import BadDeal, Deal, read_deal
from app.engine.cards import DECK

DEAL = Deal.numbered(617)
TEXT = " ".join(DEAL.cards)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def full_width(text):
    return "".join("\u3000" if each == " " else chr(ord(each) + 0xFEE0) for each in text)


@pytest.mark.parametrize(
    "text",
    [
        617,
        "617",
        " #617\n",
        "＃６１７",
        "0617",
        "Deal #617",
        "ゲーム番号 617",
        "See http://example.org/en/?deal=617.",
        "\ufeff617",
        "https://example.org/ja/?rule=classic&deal=617#top",
        "example.org/en/?deal=%23617&rule=classic",
    ],
)
def test_a_number_is_read_as_people_give_it(text):
    assert read_deal(text).number == 617


def test_thousands_may_be_separated():
    assert read_deal("20,261,225").number == read_deal("20 261 225").number == 20261225


@pytest.mark.parametrize(
    "text",
    [
        TEXT,
        TEXT.lower(),
        TEXT.replace("T", "10"),
        TEXT.replace(" ", ""),
        TEXT.replace(" ", "").replace("T", "10"),
        TEXT.translate(SYMBOLS),
        TEXT.translate(str.maketrans("CDHS", "♧♢♡♤")),
        " ".join(f"{card}\ufe0f" for card in TEXT.translate(SYMBOLS).split()),
        " ".join(card[::-1] for card in DEAL.cards).translate(SYMBOLS).replace("T", "10"),
        "".join(card[::-1] for card in DEAL.cards),
        "  ".join(" ".join(card) for card in DEAL.cards).replace("T", "10"),
        full_width(TEXT.replace("T", "10")),
        f"# {TEXT},",
        f"http://example.org/en/?deal={TEXT.replace(' ', '+')}",
        *(
            TEXT.replace(" ", gap)
            for gap in [",", ", ", "、", "，", "\r\n", "\t", "\xa0", "\u2028"]
        ),
    ],
)
def test_cards_are_read_as_people_type_them(text):
    assert read_deal(text) == DEAL


@pytest.mark.parametrize(
    ("text", "code", "named"),
    [
        (TEXT.replace("7D ", ""), "missing_card", "Missing: 7D."),
        (TEXT.replace("7D", "AD"), "repeated_card", "Repeated: AD. Missing: 7D."),
        (f"{TEXT} 7D", "repeated_card", "Repeated: 7D."),
        (TEXT.replace("5C", "5x"), "unreadable_card", '"5x"'),
        (TEXT.replace("5C", "5"), "unreadable_card", '"5"'),
        (TEXT.replace("AD", "1D"), "unreadable_card", '"1D"'),
        (TEXT.replace(" ", "").replace("5C", "5X"), "unreadable_card", '"5X"'),
        ("6.17", "unreadable_card", '"6.17"'),
        ("0", "deal_out_of_range", "999,999,999"),
        ("-5", "deal_out_of_range", "999,999,999"),
        ("9" * 1999, "deal_out_of_range", "999,999,999"),
        (" \n", "deal_empty", "52 cards"),
        ("AS " * 1000, "deal_too_long", "2,000"),
    ],
)
def test_anything_else_is_refused_by_name(text, code, named):
    with pytest.raises(BadDeal) as refusal:
        read_deal(text)
    assert refusal.value.code == code
    assert named in str(refusal.value)


@given(st.text() | st.text("A23456789TJQK10CDHS♠ ,#?deal=%²٣"))
def test_any_text_is_read_or_refused(text):
    try:
        deal = read_deal(text)
    except BadDeal as refusal:
        assert str(refusal).encode()  # noqa: PT017
    else:
        assert read_deal(deal.name) == deal


def test_cards_that_are_read_are_the_decks_own_strings():
    """Or else every game of a large import would hold 52 strings of its own."""
    cards = read_deal("".join(DECK)).cards
    assert all(card is own for card, own in zip(cards, DECK, strict=True))
