import dataclasses
import doctest
import pickle

import pytest

import app.engine
from app.engine import Deal, IllegalAction, Position, Rule
from app.engine.timeline import Timeline


def at(deal, rule="classic", step=None):
    return Position.start(Deal.numbered(deal), rule).play_on(step)


@pytest.mark.parametrize(
    ("deal", "rule", "expected"),
    [
        (1, "classic", {"phase": "stopped", "sorted": 49, "groups": 10}),
        (1, "one-restart", {"phase": "stopped", "sorted": 50, "groups": 11}),
        (1, "full-practice", {"phase": "complete", "restarts": 3}),
        (12, "classic", {"phase": "complete", "sorted": 52, "groups": 13, "down": 0}),
        (12, "one-restart", {"phase": "complete", "restarts": 0}),
        (12, "full-practice", {"phase": "complete", "restarts": 0}),
        (617, "classic", {"phase": "stopped", "sorted": 34, "groups": 4, "down": 18}),
        (617, "one-restart", {"phase": "stopped", "sorted": 51, "groups": 12}),
        (617, "full-practice", {"phase": "complete", "restarts": 2}),
        (8, "classic", {"phase": "stopped"}),
        (8, "one-restart", {"phase": "complete", "restarts": 1}),
        (8, "full-practice", {"phase": "complete", "restarts": 1}),
        (122874, "classic", {"phase": "stopped", "sorted": 4, "groups": 1}),
        (89353, "classic", {"phase": "stopped"}),
        (89353, "one-restart", {"phase": "stopped"}),
        (89353, "full-practice", {"phase": "complete", "restarts": 9}),
    ],
)
def test_known_deals_end_as_known(deal, rule, expected):
    end = at(deal, rule)
    assert {name: getattr(end, name) for name in expected} == expected


def test_a_card_goes_from_the_centre_to_the_hand_to_its_pile_which_becomes_the_source():
    holding = at(617, step=0).reveal()
    assert (holding.held, holding.source, holding.destination) == ("4H", "K", "4")
    assert (len(holding.piles["K"].down), holding.sorted, holding.down) == (3, 0, 51)
    placed = holding.place()
    assert (placed.held, placed.source, placed.sorted) == (None, "4", 1)
    assert placed.piles["4"].sorted == ("4H",)


def test_a_card_may_belong_on_the_pile_that_it_came_from():
    holding = at(12, step=7)
    assert holding.source == holding.destination == holding.place().source == "4"


def test_a_complete_group_may_hide_a_card_and_is_then_the_source():
    position = at(12, step=70)
    assert (len(position.piles["T"].sorted), len(position.piles["T"].down)) == (4, 1)
    assert (position.source, position.groups) == ("T", 1)
    assert position.reveal().groups == 1


def test_the_first_chain_ends_when_the_fourth_king_is_placed_not_revealed():
    holding = at(122874, step=7)
    assert (holding.held[0], holding.phase) == ("K", "place")
    assert (holding.place().phase, holding.place().source) == ("stopped", None)


def test_a_restart_is_from_the_first_pile_with_a_face_down_card_and_moves_no_card():
    due = at(1, "one-restart", 98)
    assert (due.phase, due.source) == ("restart", None)
    restarted = due.restart()
    assert restarted.source == next(rank for rank in "A23456789TJQ" if due.piles[rank].down)
    assert restarted.source != "A"
    assert (restarted.piles, restarted.restarts, restarted.step) == (due.piles, 1, 99)


def test_undoing_a_restart_gives_it_back():
    due = at(617, "one-restart", 68)
    assert due.restart().undo().restarts == 0
    assert due.restart().undo().restart() == due.restart()


def test_a_card_put_back_is_revealed_again():
    holding = at(617, step=9)
    assert holding.put_back() == at(617, step=8)
    assert holding.put_back().reveal() == holding


def test_undo_reaches_the_start_from_the_end():
    position = at(617, "full-practice")
    for _ in range(106):
        position = position.undo()
    assert position == at(617, "full-practice", 0)


@pytest.mark.parametrize(
    ("rule", "step", "action", "pile", "code"),
    [
        ("classic", 1, "reveal", None, "card_held"),
        ("classic", 1, "restart", None, "card_held"),
        ("classic", 0, "place", None, "no_card_held"),
        ("classic", 0, "put_back", None, "no_card_held"),
        ("classic", 0, "undo", None, "nothing_to_undo"),
        ("classic", 0, "reveal", "4", "wrong_pile"),
        ("classic", 1, "place", "K", "wrong_pile"),
        ("classic", 1, "put_back", "4", "wrong_pile"),
        ("classic", 68, "reveal", None, "deal_ended"),
        ("classic", 68, "place", None, "deal_ended"),
        ("classic", 68, "restart", None, "deal_ended"),
        ("one-restart", 2, "restart", None, "chain_not_ended"),
        ("one-restart", 68, "reveal", None, "restart_due"),
        ("one-restart", 68, "restart", "Q", "wrong_pile"),
        ("one-restart", None, "restart", None, "deal_ended"),
    ],
)
def test_an_illegal_action_names_its_cause(rule, step, action, pile, code):
    with pytest.raises(IllegalAction) as refusal:
        getattr(at(617, rule, step), action)(*filter(None, [pile]))
    assert refusal.value.code == code


def test_positions_are_immutable_values():
    position = at(617, step=3)
    with pytest.raises(dataclasses.FrozenInstanceError):
        position.step = 4
    with pytest.raises(TypeError):
        position.piles["A"] = None
    assert len({position, at(617, step=3), at(617, step=4)}) == 2
    assert pickle.loads(pickle.dumps(position)) == position


def test_a_timeline_splits_into_chains():
    chains = Timeline.of(Deal.numbered(617)).chains
    assert [(chain.start, len(chain.cards)) for chain in chains] == [("K", 34), ("A", 17), ("5", 1)]


def test_each_rule_but_the_last_has_a_more_lenient_one():
    assert [rule.more_lenient for rule in Rule] == ["one-restart", "full-practice", None]


def test_every_released_public_name_is_still_exported():
    released = {
        "BadDeal",
        "Deal",
        "IllegalAction",
        "Phase",
        "Pile",
        "Position",
        "Rule",
        "read_deal",
    }
    assert released <= set(app.engine.__all__) <= set(vars(app.engine))


def test_the_example_in_the_docs_runs(pytestconfig):
    page = pytestconfig.rootpath / "docs" / "api.md"
    outcome = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (outcome.failed, outcome.attempted) == (0, 4)
