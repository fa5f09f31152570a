import hashlib
import subprocess
import sys

import pytest

from app.engine import BadDeal, Deal, Position, Rule
from app.engine.cards import DECK, RANKS
from app.engine.timeline import complete_deal, ending


def test_numbers_follow_the_freecell_convention():
    assert Deal.numbered(1).cards[:5] == ("JD", "2D", "9H", "JC", "5D")
    assert Deal.numbered(617).cards[:5] == ("7D", "AD", "5C", "3S", "5S")


def test_a_numbers_cards_never_change():
    numbers = [*range(1, 201), 20261225, 999_999_999]
    cards = "".join("".join(Deal.numbered(number).cards) for number in numbers)
    assert hashlib.sha256(cards.encode()).hexdigest()[:16] == "174d456a60e0f16e"


@pytest.mark.parametrize("number", [0, -1, 1_000_000_000])
def test_a_number_out_of_range_is_refused(number):
    with pytest.raises(BadDeal, match="1 to 999,999,999"):
        Deal.numbered(number)


def test_cards_are_dealt_round_the_clock_and_the_last_dealt_is_on_top():
    piles = Position.start(Deal(DECK)).piles
    assert "".join(piles) == "A23456789TJQK" == "".join(RANKS)
    assert piles["A"].down == (DECK[0], DECK[13], DECK[26], DECK[39])
    assert piles["K"].down == (DECK[12], DECK[25], DECK[38], DECK[51])
    assert Position.start(Deal(DECK)).reveal().held == DECK[51]


def test_the_same_cards_are_the_same_deal():
    numbered = Deal.numbered(617)
    assert Deal(numbered.cards) == numbered
    assert len({Deal(numbered.cards), numbered, Deal.numbered(618)}) == 2


def test_shuffled_deals_have_numbers_and_differ():
    deals = [Deal.shuffled() for _ in range(5)]
    assert all(deal == Deal.numbered(deal.number) for deal in deals)
    assert len(set(deals)) > 1


@pytest.mark.parametrize("rule", Rule)
def test_complete_deal_returns_a_deal_that_sorts_all_52_cards(rule):
    assert all(ending(complete_deal(rule), rule).sorted == 52 for _ in range(10))


def test_the_engine_needs_only_the_standard_library(pytestconfig):
    # -S leaves site-packages off the path.
    code = "import app.engine.loops, app.engine.odds, app.engine.timeline"
    done = subprocess.run([sys.executable, "-S", "-c", code], cwd=pytestconfig.rootpath)
    assert done.returncode == 0
