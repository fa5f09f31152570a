import json
import unicodedata
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine import BadDeal, Deal, read_deal
from app.engine.cards import DECK, RANKS
from app.engine.links import address_in
from app.engine.typed import tidy
from app.page_address import read_address
from app.web.texts import catalogue

DEAL = Deal.numbered(617)
TEXT = " ".join(DEAL.cards)
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def read_rule(text):
    return read_address(*address_in(tidy(text))).parameters.get("rule")


def name(card):
    words = catalogue("en")
    return words["card"][card[1]].format(rank=words["rank"][card[0]])


WORDS = ", ".join(map(name, DEAL.cards))


NUMBERED = "\n".join(f"{number}. {card}" for number, card in enumerate(DEAL.cards, 1))
FOURS = [DEAL.cards[at : at + 4] for at in range(0, 52, 4)]
PILE_LABELS = [range(1, 14), RANKS, [f"Pile {number}" for number in range(1, 14)]]


def by_pile(labels):
    piles = (" ".join(DEAL.dealt_to(rank)) for rank in RANKS)
    return "\n".join(f"{label}: {pile}" for label, pile in zip(labels, piles, strict=True))


def spaced_by_pile():
    piles = [" ".join(four) for four in FOURS]
    for count in (2, 3, 4, 7):
        for gap in ("  ", "\t", " | "):
            yield "\n".join(gap.join(piles[at : at + count]) for at in range(0, 13, count))
    # One space is missing between piles, and one is doubled within a pile.
    yield "  ".join(piles).replace("  ", " ", 1).replace(" ", "  ", 1)
    yield " ".join("".join(f"{card.replace('T', '10'):4}" for card in four) for four in FOURS)


def spoilt(position, typo):
    return " ".join([*DEAL.cards[: position - 1], typo, *DEAL.cards[position:]])


def picture(card):
    return unicodedata.lookup(f"Playing card {name(card)}")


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
        *("Deal number 617", "Deal no. 617", "Game No.617", "ゲーム617", "617番", "(617)"),
        *("No 617", "no617", "№617"),
        "See http://example.org/en/?deal=617.",
        "\ufeff617",
        "617.",
        '"617"',
        "Deal: 617。",
        "Want to try? http://example.org/en/?deal=617 It stops at 34.",
        "(http://example.org/en/?deal=617)",
        "http://example.org/ja/?deal=617をどうぞ",
        "http://example.org/en/?deal=6\r\n> 17&rule=classic",
        "http://example.org/en/?de\nal=617",
        "https://example.org/ja/?rule=classic&deal=617#top",
        "example.org/en/?deal=%23617&rule=classic",
    ],
)
def test_a_number_is_read_as_people_give_it(text):
    assert read_deal(text).number == 617


@pytest.mark.parametrize(("text", "number"), [("No 45", 45), ("No 12,874", 12874)])
def test_the_word_no_means_number_unless_the_text_could_be_a_day(text, number):
    assert read_deal(text).number == number


@pytest.mark.parametrize("gap", ",. '")
def test_thousands_may_be_separated(gap):
    assert read_deal(gap.join(["20", "261", "225"])).number == 20261225


@pytest.mark.parametrize(
    "text",
    [
        *("2026-12-05", "2026/12/5", "2026年12月5日", "2026年12月5日(土)", "2026/12/05のゲーム"),
        *("Dec 5, 2026", "Deal of Dec 5, 2026", "5 December 2026", "Saturday, Dec. 5th 2026"),
        *("🕰️ Clock Patience · Dec 5, 2026", "🕰️ 時計ソリティア・2026/12/05"),
    ],
)
def test_a_date_is_its_days_deal(text):
    assert read_deal(text).number == 20261205


@pytest.mark.parametrize(
    ("text", "number"), [("12/25/2026", 20261225), ("25.12.2026", 20261225), ("3/3/2026", 20260303)]
)
def test_a_day_with_its_year_last_is_read_if_it_is_unambiguous(text, number):
    assert read_deal(text).number == number


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, 20270103) for text in ("today", "Today's deal", "今日", "きょう", "Jan 3")),
        *((text, 20270102) for text in ("Yesterday", "昨日", "2 Jan")),
        *(
            (text, 20261225)
            for text in ("Dec 25", "25 Dec 26", "25Dec2026", "12月25日", "12/25", "25th of Dec")
        ),
        ("Jan 4", 20260104),
        ("14 Mar 85", 19850314),
        ("14 Mar 28", 19280314),
        ("14 Mar 27", 20270314),
        ("2026年12月25日（金曜日）", 20261225),
        ("Fri, 25 Dec", 20261225),
        ("Feb 29", 20240229),
    ],
)
def test_a_day_with_no_year_is_its_most_recent_occurrence(text, number):
    assert read_deal(text, today=date(2027, 1, 3)).number == number


@pytest.mark.parametrize(
    ("text", "number", "rule"),
    [
        ("L?deal=122,874&rule=one-restart", 122874, "one-restart"),
        ("L?deal=122.874", 122874, None),
        ("L?deal=1228\n74&rule=one-\nrestart", 122874, "one-restart"),
        ("Want to try? L?deal=618&rule=full-practice!", 618, "full-practice"),
        ("L?deal=617&rule=classic-- Bob", 617, "classic"),
        ("L?deal=617&rule=one-restart- go on", 617, "one-restart"),
        ("L?rule=classic&deal=617--Bob", 617, "classic"),
        ("L?deal=617—Bob", 617, None),
        ("L?deal=617&amp;rule=full-practice", 617, "full-practice"),
        ("<a href='L?rule=classic&amp;deal=617'>L?rule=classic&deal=617</a>", 617, "classic"),
        ("Deal #617\n34 of 52 sorted\n⚪🟢\nL?deal=617&rule=classic", 617, "classic"),
    ],
)
def test_a_link_keeps_its_deal_and_its_rule(text, number, rule):
    text = text.replace("L?", "http://192.168.1.20:8000/en/?")
    assert (read_deal(text).number, read_rule(text)) == (number, rule)


def test_an_unknown_rule_is_refused():
    with pytest.raises(BadDeal, match="The rules are"):
        read_rule("/en/?deal=1&rule=classical")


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
        *(f"{title}{TEXT}," for title in ["Class 2C\n", "Friday 10:30\nSam's deck\n", "Deck 7: "]),
        "\n".join(
            f"{at + 1}. {DEAL.cards[at]}   {at + 27}. {DEAL.cards[at + 26]}" for at in range(26)
        ),
        "\n".join(f"{at},{card}" for at, card in reversed(list(enumerate(DEAL.cards)))),
        *(
            header + NUMBERED.replace(". ", "\t")
            for header in ("No.\tCard\n", "ID,card\n", "N;Code\n", "番号\tカード\n")
        ),
        "\n".join(" ".join(DEAL.cards[at : at + 13]) for at in range(0, 52, 13)),
        "\n".join(map("  ".join, zip(*[iter(NUMBERED.splitlines())] * 4, strict=True))),
        TEXT.replace(" ", "  "),
        "".join(f"{card.replace('T', '10'):4}" for card in DEAL.cards),
        "\n".join(" ".join(DEAL.cards[at : at + 8]) for at in range(0, 52, 8)),
        "rank,suit\n" + "\n".join(",".join(card) for card in DEAL.cards),
        json.dumps(DEAL.cards),
        f"```json\n{json.dumps(DEAL.cards)}\n```",
        json.dumps({"cards": DEAL.cards}, indent=2),
        json.dumps([{"rank": rank, "suit": suit} for rank, suit in DEAL.cards]),
        json.dumps(DEAL.cards).replace("T", "0"),
        f"deck = {DEAL.cards!r};",
        "".join(f"{' ' * 80}'{card}',\r\n" for card in DEAL.cards),
        json.dumps([{"rank": rank, "suit": suit} for rank, suit in DEAL.cards], indent=16),
        ", ".join([*DEAL.cards[:9], *map(name, DEAL.cards[9:])]),
        str([tuple(card) for card in DEAL.cards]),
        "".join(map(picture, DEAL.cards)),
        spoilt(48, "Queen of hearts"),
        *(
            "\n".join(
                line.format(card, rank=card[0].replace("T", "10"), suit=name(card).split()[-1])
                for card in DEAL.cards
            )
            for line in ["{rank} of {suit}", "{rank} {suit}", "{0} // seen: AS, 2 of clubs"]
        ),
        ", ".join(map(name, DEAL.cards)) + ".",
        "\n".join(name(card).lower().replace(" ", "_") for card in DEAL.cards),
        "、".join(catalogue("ja")["card"][suit].format(rank=rank) for rank, suit in DEAL.cards),
        *(
            "\n".join(line.format(number, card) for number, card in enumerate(DEAL.cards, 1))
            for line in ["{}. {}", "{}) {}", "{},{}", '{}\t"{}"', "- {1}", "• {1}"]
        ),
        f"http://example.org/en/?deal={TEXT.replace(' ', '')[:70]}\n{TEXT.replace(' ', '')[70:]}",
        f"http://example.org/en/?deal={TEXT.replace(' ', '+')}",
        *(
            TEXT.replace(" ", gap)
            for gap in [",", ", ", "、", "，", "\r\n", "\t", "\xa0", "\u2028", "-", "/", " | "]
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
        ("6.17", "unreadable_number", '"6.17"'),
        *(
            (text, "unreadable_number", f'"{text}"')
            for text in ("6l7", "617 5", "617.5", "1,23,456")
        ),
        *((text, "unreadable_deal", "a day such as") for text in ("todya", "Hello 617", ".617")),
        *((day, "no_such_day", day) for day in ("Dec 255", "12月255日", "12/255", "0226-12-25")),
        ("Nob 21", "unknown_month", '"nob"'),
        ("Saturday, Dec 25, 2026", "wrong_weekday", "2026-12-25"),
        *(
            (f"{title}\n{TEXT.replace('5C ', '')}", "missing_card", "Missing: 5C.")
            for title in ("My deck", "# My deck", "// 5C is somewhere")
        ),
        *((by_pile(labels), "deck_by_pile", "pile by pile") for labels in PILE_LABELS),
        *(
            (between.join(map(within.join, FOURS)), "deck_by_pile", "four rows of thirteen")
            for within, between in [
                *((" ", gap) for gap in ("\n", " / ", "; ", "\n# Pile\n", " // pile\n")),
                *(("\n", gap) for gap in ("\n\n", "\n// next\n")),
                (",", " "),
                (" ", "  "),
                (" ", "\t"),
                (", ", " "),
            ]
        ),
        *((text, "deck_by_pile", "pile by pile") for text in spaced_by_pile()),
        (json.dumps(FOURS), "deck_by_pile", "on one line"),
        *((f"{title}{TEXT}", "deck_by_pile", "by pile") for title in ("By pile: ", "# 山ごと\n")),
        (NUMBERED.replace("12.", "21."), "bad_numbering", "1 to 52"),
        (NUMBERED.replace("12.", ""), "bad_numbering", "1 to 52"),
        (f"{TEXT} 7", "bad_numbering", "1 to 52"),
        ("10S", "missing_card", "Missing: AC"),
        ("http://example.org/en/", "link_without_deal", "names no deal"),
        ("/en/?rule=classic", "link_without_deal", "names no deal"),
        ("/en/?deal=1228\n74", "link_broken", "where the link ends"),
        *((f"/en/?deal=2026122{cut}", "link_broken", "link") for cut in ("…", "[...]", "\n…")),
        *((text, "unreadable_deal", "a day such as") for text in ("Deal 2026122…", "2026-12-2...")),
        ("/en/?deal=6l7", "unreadable_number", '"6l7"'),
        ("/en/?deal=1 or /en/?deal=2", "several_deals", "more than one"),
        ("0", "deal_out_of_range", "999,999,999"),
        ("-5", "deal_out_of_range", "999,999,999"),
        ("9" * 7999, "deal_out_of_range", "999,999,999"),
        (" \n", "deal_empty", "52 cards"),
        ("AS " * 3000, "deal_too_long", "8,000"),
        (" " * 50_001, "deal_too_long", "8,000"),
        *(
            (WORDS.replace("Queen of hearts", typo), "unreadable_card", f'"{typo}", at card 48')
            for typo in ("Quen of hearts", "Queen of harts", "Queen", "hearts")
        ),
        ("ダイヤの7、ハードのQ、スペードの2", "unreadable_card", '"ハードのQ", at card 2'),
        (spoilt(30, "4X").replace(" ", ""), "unreadable_card", '"4X", at card 30'),
        (spoilt(30, "S"), "unreadable_card", '"S", at card 30'),
        *(
            (day, "no_such_day", day)
            for day in ("2026-11-31", "2026-25-12", "Feb 29, 2026", "13/13/2026")
        ),
        ("Dex 25, 2026", "unknown_month", '"dex"'),
        ("Febuary 14, 2026", "unknown_month", '"febuary"'),
        ("Febuary 14", "unknown_month", '"febuary"'),
        *((day, "ambiguous_day", "more than one day") for day in ("03/04/2026", "25/12/26")),
        # These need to be told the player's date.
        *((day, "ambiguous_day", "more than one day") for day in ("Dec 25", "today", "昨日")),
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
    """Otherwise every game of a large import would hold 52 strings of its own."""
    cards = read_deal("".join(DECK)).cards
    assert all(card is own for card, own in zip(cards, DECK, strict=True))
