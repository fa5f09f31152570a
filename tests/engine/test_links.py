"""A link that is wrapped, cut or followed by prose gives what opening it would, or a refusal."""

import random
from contextlib import suppress
from datetime import date
from urllib.parse import parse_qs, quote, quote_plus, urlsplit

import pytest

from app.engine import BadDeal, Deal, read_deal

TODAY = date(2026, 12, 31)
CARDS = Deal.numbered(617).cards
VALUES = [
    *("7", "12", "617", "2026", "122874", "122,874", "122 874", "20261225"),
    *(
        "2026-12-25",
        "2026/12/25",
        "25.12.2026",
        "2026 12 25",
        "2026年12月25日",
        "2026 年 12 月 25 日",
    ),
    *("25 Dec 2026", "25Dec26", "25th of December 2026", "Dec 25, 2026", "2026 Dec 25"),
    *("".join(CARDS), " ".join(CARDS), ",".join(CARDS).replace("T", "10"), "".join(CARDS).lower()),
    " ".join(CARDS).translate(str.maketrans("CDHS", "♣♦♥♠")),
    " ".join(f"{number}. {card}" for number, card in enumerate(CARDS, 1)),
    "7 of diamonds " + " ".join(CARDS[1:]),
]
FORMS = ["?deal={}", "?deal={}&rule=classic", "?rule=classic&amp;deal={}#top"]
BREAKS = ["\n", "\r\n", "\r\n> ", " \n>> "]
PROSE = [
    *(
        "",
        ".",
        " Have a go!",
        "\nSam",
        ") as I said",
        " 34 sorted",
        "\n34",
        ", 49 of 52",
        "をどうぞ",
    ),
    *(" may be complete", "\n\n100% luck", "\nAS it is", " -- Bob", " 25 Dec", "\n月曜に"),
]


def links_to(value):
    for spell in (str, quote, quote_plus):
        for form in FORMS:
            yield "https://clock.example/en/" + form.format(spell(value))


def pasted(text):
    with suppress(BadDeal):
        return read_deal(text, TODAY)


def opened(link):
    """Return the deal that the link names when the standard library parses it."""
    with suppress(BadDeal, KeyError):
        [value] = parse_qs(urlsplit(link.replace("&amp;", "&")).query)["deal"]
        return read_deal(value.rstrip("/-"))


def break_positions(link, dice):
    """Return offsets near each end of the deal, where a break does most harm, and a few others."""
    start = link.index("deal=")
    near_the_ends = [
        *range(start - 6, min(start + 30, len(link))),
        *range(len(link) - 18, len(link)),
    ]
    return {*near_the_ends, *dice.sample(range(len(link)), 4)}


@pytest.mark.parametrize("value", VALUES, ids=lambda value: value[:22])
def test_a_wrapped_link_followed_by_prose_gives_the_right_deal_or_is_refused(value):
    dice, right = random.Random(value), {None, read_deal(value)}
    for link in links_to(value):
        for prose in PROSE:
            assert pasted(link + prose) in right, link + prose
        for at in break_positions(link, dice):
            wrapped = link[:at] + dice.choice(BREAKS) + link[at:]
            for text in (wrapped, wrapped + dice.choice(PROSE)):
                assert pasted(text) in right, text


@pytest.mark.parametrize("value", VALUES[:19], ids=str)
def test_a_truncated_link_gives_what_opening_it_would_or_is_refused(value):
    # No link that a program has made has a bare space in it.
    for link in (link for link in links_to(value) if " " not in link):
        for at in range(link.index("deal="), len(link)):
            assert pasted(link[:at]) in {None, opened(link[:at])}, link[:at]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: value[:22])
def test_an_unbroken_link_opens(value):
    for form in FORMS:
        assert pasted(f"Try https://clock.example/en/{form.format(quote(value))} now") == read_deal(
            value
        )


@pytest.mark.parametrize(
    "query",
    ["deal=122874&rule=classic", "deal=2026-12-25&rule=classic", f"deal={''.join(CARDS)}"],
    ids=lambda query: query[:15],
)
def test_a_link_that_is_simply_wrapped_opens(query):
    link = f"https://clock.example/en/?{query}"
    for width in range(1, len(link)):
        lines = [link[at : at + width] for at in range(0, len(link), width)]
        assert pasted("> " + "\r\n> ".join(lines) + "\r\nHave a go") == opened(link), width


@pytest.mark.parametrize("value", ["today", "Dec+25"])
def test_a_link_to_a_day_with_no_year_is_refused(value):
    assert pasted(f"/en/?deal={value}") is None


@pytest.mark.parametrize("prose", [" and tell me", " as I said", "\nIt stops at 34.", "をどうぞ"])
def test_plain_prose_may_follow_a_short_number(prose):
    assert pasted(f"/en/?deal=12{prose}").number == 12
