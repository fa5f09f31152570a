import random
from collections import Counter
from fractions import Fraction
from math import comb, factorial, sqrt

import pytest

from app.engine import Deal, Rule, odds
from app.engine.loops import bottom_cards, loops
from app.engine.timeline import ending

DEALS = 10_000


def harmonic(count):
    return sum(Fraction(1, each) for each in range(1, count + 1))


@pytest.fixture(scope="module")
def endings():
    numbers = random.Random(2026).sample(range(1, 1_000_000_000), DEALS)
    deals = [Deal.numbered(number) for number in numbers]
    return {rule: [ending(deal, rule) for deal in deals] for rule in Rule}


def assert_fits(values, chances):
    """Kolmogorov's test at the 0.1% level, and each value within four standard errors."""
    seen, drift = Counter(values), 0.0
    assert set(seen) <= set(chances)
    for value, chance in chances.items():
        error = seen[value] / DEALS - float(chance)
        assert abs(error) <= 4 * sqrt(chance * (1 - chance) / DEALS) + 1 / DEALS
        drift += error
        assert abs(drift) < 1.95 / sqrt(DEALS)


def test_the_classic_odds_are_exact():
    exact = {n: Fraction(comb(n - 1, 3), comb(52, 4)) for n in range(4, 53)}
    assert odds.distribution(Rule.CLASSIC) == exact
    assert odds.chance_complete(Rule.CLASSIC) == Fraction(1, 13)
    assert odds.mean(Rule.CLASSIC) == Fraction(212, 5)
    assert round(100 * odds.chance_below(Rule.CLASSIC, 49)) == 72


def test_the_one_restart_odds_are_exact():
    assert sum(odds.distribution(Rule.ONE_RESTART).values()) == 1
    chance = odds.chance_complete(Rule.ONE_RESTART)
    assert chance == (1 + harmonic(12)) / 13 == Fraction(113741, 360360)


def test_the_full_practice_odds_are_stirling_numbers():
    ways = [chance * factorial(13) for chance in odds.distribution(Rule.FULL_PRACTICE).values()]
    assert ways[:3] == [479001600, 1486442880, 1931559552]
    assert ways[11:] == [78, 1]
    assert odds.mean(Rule.FULL_PRACTICE) == harmonic(13) - 1


@pytest.mark.parametrize("rule", Rule)
def test_seeded_deals_end_as_the_odds_say(endings, rule):
    assert_fits(
        (getattr(end, odds.measure(rule)) for end in endings[rule]), odds.distribution(rule)
    )


def test_classic_ends_with_each_number_of_groups_equally_often(endings):
    evenly = dict.fromkeys(range(1, 14), Fraction(1, 13))
    assert_fits((end.groups for end in endings[Rule.CLASSIC]), evenly)


def test_classic_is_complete_exactly_when_every_bottom_card_leads_to_the_centre(endings):
    for end in endings[Rule.CLASSIC]:
        points_to = {hour: card[0] for hour, card in bottom_cards(end.deal).items()}
        reached = set(points_to)
        for _ in range(12):
            reached = {points_to[hour] for hour in reached} - {"K"}
        assert (end.phase == "complete") == (not reached)
        assert {hour for loop in loops(end.deal) for hour in loop} == reached


def test_each_loop_is_found_once_and_in_order():
    assert loops(Deal.numbered(617)) == [("A", "7", "2"), ("5",)]
