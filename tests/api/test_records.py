import pytest

from tests.support.api import actions_for


def figures(record):
    return {name: value for name, value in record.items() if not isinstance(value, dict)}


def test_a_newcomer_has_zeros_for_all_three_rules(player):
    records = player.get("/records").json
    assert list(records) == ["classic", "one-restart", "full-practice"]
    assert all(set(figures(record).values()) == {0} for record in records.values())


def test_each_rule_has_its_own_figures(player, stranger):
    for deal in (1, 12, 617):
        player.play(deal)
    player.play(8, steps=20)
    player.play(1, "full-practice")
    player.play(617, "full-practice")
    assert figures(player.record()) == {
        "finished": 3,
        "complete": 1,
        "best_sorted": 52,
        "average_sorted": 45,
        "average_groups": 9,
        "average_restarts": 0,
        "restarts": 0,
    }
    practice = player.record("full-practice")
    assert (practice["complete"], practice["restarts"], practice["average_restarts"]) == (2, 5, 2.5)
    assert player.record("one-restart")["finished"] == stranger.record()["finished"] == 0


def test_a_deal_counts_once_however_often_it_is_undone_or_replayed(player):
    game = player.play(617)
    player.act(game, "undo")
    assert player.record()["finished"] == 1
    player.act(game, "place", *["undo"] * 68)
    assert player.play(617)["position"]["phase"] == "stopped"
    assert player.record()["finished"] == 1


def test_a_deal_that_ends_in_the_middle_of_a_request_counts(player):
    game = player.act(player.start(617), *actions_for(617), "undo", "undo").json
    assert game["position"]["step"] == 66
    assert game["result"] == {"sorted": 34, "groups": 4, "restarts": 0, "complete": False}
    assert player.record()["best_sorted"] == 34


def test_picked_deals_are_left_out_of_the_comparison_with_the_odds(player):
    player.play(12)
    player.play(1, origin="shuffled")
    player.play(617, origin="daily")
    comparison = player.record()["comparison"]
    assert (comparison["finished"], comparison["complete"]) == (2, 0)
    assert comparison["chance_complete"] == pytest.approx(1 / 13)
    assert [each["value"] for each in comparison["outcomes"] if each["deals"]] == [34, 49]
    assert sum(each["chance"] for each in comparison["outcomes"]) == pytest.approx(1)


def test_full_practice_is_compared_by_restarts(player):
    player.play(1, "full-practice", origin="shuffled")
    comparison = player.record("full-practice")["comparison"]
    assert comparison["measure"] == "restarts"
    assert [each["deals"] for each in comparison["outcomes"]] == [0, 0, 0, 1, *[0] * 9]


def test_deals_requested_as_sure_to_be_complete_are_not_in_the_headline(player):
    player.play(617)
    player.save(deal=12, step=104, comes_out=True)
    record = player.record()
    assert (record["finished"], record["complete"], record["best_sorted"]) == (2, 1, 52)
    assert record["headline"].items() >= {"finished": 1, "complete": 0, "best_sorted": 34}.items()
