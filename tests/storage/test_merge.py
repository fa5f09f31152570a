"""tests/page/merge.test.js holds the page's merge to the same examples and laws."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine import Deal, Rule
from app.engine.records import Result
from app.storage.game import Game, Origin, merge

EXAMPLES = json.loads((Path(__file__).parent.parent / "support" / "merges.json").read_bytes())


def game(step, moves, ended):
    facts = {"deal": Deal.numbered(617), "rule": Rule.CLASSIC, "origin": Origin.PICKED}
    return Game(**facts, step=step, moves=moves, result=Result(34, 4, 0) if ended else None)


def where(copy):
    return {"step": copy.step, "moves": copy.moves, "ended": copy.result is not None}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_the_shared_examples(example):
    a, b = (game(**copy) for copy in example["copies"])
    assert where(merge(a, b)) == where(merge(b, a)) == example["merged"]


copies = st.builds(game, st.integers(0, 3), st.integers(0, 3), st.booleans())


@given(copies, copies, copies)
def test_the_merge_is_commutative_associative_and_idempotent(a, b, c):
    assert where(merge(a, b)) == where(merge(b, a))
    assert where(merge(merge(a, b), c)) == where(merge(a, merge(b, c)))
    assert merge(a, a) == a
