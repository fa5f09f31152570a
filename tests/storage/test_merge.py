"""The merge, in Python and in SQL. tests/page/merge.test.js has the same examples and laws."""

import json
from dataclasses import fields, replace
from datetime import timedelta
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.api.records import Record
from app.engine import Deal, Rule
from app.engine.timeline import Result
from app.storage import games, importing, linking, players
from app.storage.game import Game, Origin, merge, new_id
from app.storage.tables import EPOCH

EXAMPLES = json.loads((Path(__file__).parent.parent / "support" / "merges.json").read_bytes())
DEAL, RESULT = Deal.numbered(617), Result(34, 4, 0)
# Each store has its own values for these fields, and no player sees them.
STORAGE_FIELDS = {"id", "revision"}
TIMES = st.sampled_from([EPOCH + timedelta(days) for days in range(3)])
VALUES = {
    "deal": st.sampled_from([DEAL, Deal(DEAL.cards)]),
    "rule": st.just(Rule.CLASSIC),
    "origin": st.sampled_from(Origin),
    "comes_out": st.booleans(),
    "step": st.integers(0, 2),
    "moves": st.integers(1, 3),
    "result": st.sampled_from([None, RESULT]),
    "played_at": TIMES,
    "chosen_at": TIMES,
}
VISIBLE = [field.name for field in fields(Game) if field.name not in STORAGE_FIELDS]
# A field that VALUES lacks is a KeyError here.
copies = st.builds(Game, **{name: VALUES[name] for name in VISIBLE})


def visible_fields(game):
    return {name: getattr(game, name) for name in VISIBLE} | {"number": game.deal.number}


def game(ended=False, origin="picked", **facts):
    result = RESULT if ended else None
    return Game(deal=DEAL, rule=Rule.CLASSIC, origin=Origin(origin), result=result, **facts)


def linked(engine, hosts, guests):
    """Link two players who have these games, and return the merged games and records."""
    with engine.connect() as connection:
        host, guest = (players.create(connection) for _ in range(2))
        for player, held in ((host, hosts), (guest, guests)):
            own = [replace(game, id=new_id()) for game in held]
            games.upsert_many(connection, player.id, own, merge)
        linking.link(connection, guest, host.id)
        record = Record.of(Rule.CLASSIC, games.ended(connection, host.id, Rule.CLASSIC))
        return list(games.latest(connection, host.id, games.Filter())), record


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example["name"])
def test_the_shared_examples(engine, example):
    for order in (1, -1):
        a, b = (game(**copy) for copy in example["copies"][::order])
        [in_sql], _ = linked(engine, [a], [b])
        assert (
            visible_fields(merge(a, b))
            == visible_fields(in_sql)
            == visible_fields(game(**example["merged"]))
        )


@given(copies, copies, copies)
def test_the_merge_is_commutative_associative_and_idempotent(a, b, c):
    assert visible_fields(merge(a, b)) == visible_fields(merge(b, a))
    assert visible_fields(merge(merge(a, b), c)) == visible_fields(merge(a, merge(b, c)))
    assert merge(a, a) == a


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(copies, min_size=1, max_size=2), copies)
def test_linking_gives_the_merge_and_the_same_records_whoever_shows_the_code(engine, ours, theirs):
    [one], record = linked(engine, ours, [theirs])
    [other], other_record = linked(engine, [theirs], ours)
    merged = merge(reduce(merge, ours), theirs)
    assert (visible_fields(one), one.revision) == (visible_fields(merged), merged.revision)
    assert (visible_fields(other), other_record) == (visible_fields(one), record)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(copies, copies)
def test_importing_gives_the_merge(engine, ours, theirs):
    with engine.connect() as connection:
        connection.detach()
        player = players.create(connection)
        games.upsert_many(connection, player.id, [replace(ours, id=new_id())], merge)
        importing.stage(connection, [theirs])
        counts = importing.merge_staged(connection, player.id)
        [one] = games.latest(connection, player.id, games.Filter())
    merged = merge(ours, theirs)
    assert (visible_fields(one), one.revision) == (visible_fields(merged), merged.revision)
    assert counts == (0, (merged.step, merged.result) != (ours.step, ours.result))
