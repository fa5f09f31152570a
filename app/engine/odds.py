"""Exact odds. In a shuffled deal the cards come up in a uniformly random order."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from math import comb
from types import MappingProxyType
from typing import Literal

from .cards import DECK, GROUP_SIZE, HOURS, RANKS
from .rules import Rule

_CARDS = len(DECK)


def measure(rule: Rule) -> Literal["sorted", "restarts"]:
    """Return the figure that results are compared by. Full sorting practice always sorts all 52."""
    return "restarts" if rule is Rule.FULL_PRACTICE else "sorted"


@cache
def distribution(rule: Rule) -> Mapping[int, Fraction]:
    """The chance of each possible value of the rule's measure, in rising order."""
    work_out = {
        Rule.CLASSIC: _first_chain,
        Rule.ONE_RESTART: _second_chain,
        Rule.FULL_PRACTICE: _restarts_needed,
    }[rule]
    return MappingProxyType({value: chance for value, chance in work_out().items() if chance})


def chance_complete(rule: Rule) -> Fraction:
    return distribution(rule)[_CARDS] if measure(rule) == "sorted" else Fraction(1)


def mean(rule: Rule) -> Fraction:
    return sum((value * chance for value, chance in distribution(rule).items()), Fraction())


@cache
def chance_below(rule: Rule, value: int) -> Fraction:
    """The share of deals that stop sooner, or that need fewer restarts."""
    return sum((chance for at, chance in distribution(rule).items() if at < value), Fraction())


def _last_comes_up(wanted: int, among: int) -> dict[int, Fraction]:
    """Return the chance of each position for the last of `wanted` cards in a shuffle of `among`."""
    ways = comb(among, wanted)
    return {at: Fraction(comb(at - 1, wanted - 1), ways) for at in range(wanted, among + 1)}


def _first_chain() -> dict[int, Fraction]:
    return _last_comes_up(GROUP_SIZE, _CARDS)


def _second_chain() -> dict[int, Fraction]:
    """The second chain ends with the last card of the first rank that is still unfinished."""
    chances = dict.fromkeys(range(_CARDS + 1), Fraction())
    for first, chance in _first_chain().items():
        left = _CARDS - first
        if left == 0:
            chances[_CARDS] += chance
        for wanted in range(1, min(left, GROUP_SIZE) + 1):
            # The cards left are any of the 48 that are not kings: none from the ranks before
            # the restart's, `wanted` from that rank, and the rest from the `later` ranks.
            rest = sum(comb(GROUP_SIZE * later, left - wanted) for later in range(len(HOURS)))
            share = Fraction(comb(GROUP_SIZE, wanted) * rest, comb(_CARDS - GROUP_SIZE, left))
            for second, then in _last_comes_up(wanted, left).items():
                chances[first + second] += chance * share * then
    return chances


def _restarts_needed() -> dict[int, Fraction]:
    """Chains are distributed as the cycles of a random permutation of the thirteen ranks."""
    chances = [Fraction(1)]
    for ranks in range(2, len(RANKS) + 1):
        new_cycle = Fraction(1, ranks)
        chances = [
            same * (1 - new_cycle) + one_fewer * new_cycle
            for same, one_fewer in zip([*chances, Fraction()], [Fraction(), *chances], strict=True)
        ]
    return dict(enumerate(chances))
