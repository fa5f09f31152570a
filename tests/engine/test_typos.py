"""A text with one typo gives an error, the same deal, or the deal that it now literally names.

The tests work out that literal meaning with their own patterns, independently of `read_deal`.
"""

import random
import re
from contextlib import suppress
from datetime import date, timedelta

import pytest

from app.engine import BadDeal, Deal, read_deal
from app.engine.cards import DECK

TODAY = date(2026, 12, 29)
MONTHS = [f"{date(2026, month, 1):%b}" for month in range(1, 13)]
YEAR, MONTH, DAY = r"(?P<year>\d{4})", r"(?P<month>\d\d?)", r"(?P<day>\d\d?)"
NAME, SHORT_YEAR = f"(?P<month>{'|'.join(MONTHS)})", r"(?P<year>\d\d)"
# Each date format, with a pattern that matches any text which is literally in that format.
DAY_FORMS = {
    "{0:%Y-%m-%d}": f"{YEAR}-{MONTH}-{DAY}",
    "{0.year}/{0.month}/{0.day}": f"{YEAR}/{MONTH}/{DAY}",
    "{0.year}年{0.month}月{0.day}日": f"{YEAR}年{MONTH}月{DAY}日",
    "{0.month}月{0.day}日": f"{MONTH}月{DAY}日",
    "{0:%b} {0.day}, {0.year}": f"{NAME} ?{DAY}[, ]+{YEAR}",
    "{0.day} {0:%b %y}": f"{DAY} ?{NAME} ?{SHORT_YEAR}",
    "{0:%b} {0.day}": f"{NAME} ?{DAY}",
}


def typos_of(text, positions=None):
    for at in positions or range(len(text)):
        before, here, after = text[:at], text[at], text[at + 1 :]
        yield before + here + here + after
        yield before + after
        yield before + after[:1] + here + after[1:]
        yield before + " " + here + after


def outcome(text):
    with suppress(BadDeal):
        return read_deal(text, TODAY)


def plain_number(text):
    digits = re.sub(r"^[A-Za-z #]*", "", text).strip(" ,")
    if re.fullmatch(r"\d+|\d{1,3}(,\d{3})+|\d{1,3}( \d{3})+", digits):
        return int(re.sub("[, ]", "", digits))
    return None


def plain_day(text):
    for pattern in DAY_FORMS.values():
        if found := re.fullmatch(pattern, text.strip(" ,")):
            year, month, day = (found.groupdict().get(part) for part in ("year", "month", "day"))
            month = MONTHS.index(month) + 1 if month in MONTHS else int(month)
            if year is None:
                year = 2026 if (month, int(day)) <= (12, 29) else 2025
                year = 2024 if (month, int(day)) == (2, 29) else year
            elif len(year) == 2:
                year = int(year) + (2000 if int(year) <= 26 else 1900)
            return int(year) * 10_000 + month * 100 + int(day)
    return None


@pytest.mark.parametrize("form", ["{}", "{:,}", "Deal #{}", "Deal number {:,}"])
def test_a_typo_in_a_number_is_refused_or_read_literally(form):
    dice = random.Random(form)
    for _ in range(60):
        number = dice.randrange(1, 10 ** dice.randint(1, 9))
        assert outcome(form.format(number)).number == number
        for text in typos_of(form.format(number)):
            if deal := outcome(text):
                assert deal.number in {number, plain_number(text)}, text


@pytest.mark.parametrize("form", DAY_FORMS)
def test_a_typo_in_a_day_is_refused_or_read_literally(form):
    dice = random.Random(form)
    for _ in range(40):
        right = form.format(TODAY - timedelta(dice.randrange(20_000)))
        assert outcome(right).number == plain_day(right)
        for text in typos_of(right):
            if deal := outcome(text):
                assert deal.number in {plain_day(right), plain_day(text)}, text


def numbered(cards):
    return [f"{number}. {card}" for number, card in enumerate(cards, 1)]


DECK_FORMS = {
    "spaced": " ".join,
    "joined": "".join,
    "with tens": lambda cards: ", ".join(cards).replace("T", "10"),
    "suit first": lambda cards: " ".join(card[::-1] for card in cards),
    "apart": lambda cards: " ".join("".join(cards)),
    "numbered": lambda cards: "\n".join(numbered(cards)),
    "in a table": lambda cards: "\n".join(numbered(cards)).replace(". ", ","),
    "titled": lambda cards: "My deck\n" + "\n".join(cards),
}


@pytest.mark.parametrize("form", DECK_FORMS)
def test_a_typo_in_a_deck_never_opens_another_deal(form):
    dice = random.Random(form)
    for _ in range(4):
        deal = Deal(dice.sample(DECK, len(DECK)))
        right = DECK_FORMS[form](deal.cards)
        assert outcome(right) == deal
        for text in typos_of(right, [*range(12), *dice.sample(range(len(right)), 20)]):
            assert outcome(text) in {None, deal}, text


def test_numbered_cards_in_any_order_are_the_same_deal():
    dice = random.Random(1)
    for _ in range(50):
        deal = Deal(dice.sample(DECK, len(DECK)))
        items = dice.sample(numbered(deal.cards), len(DECK))
        assert outcome(dice.choice(["\n", "   ", ", "]).join(items)) == deal
