from itertools import permutations

import pytest

from app.engine import Deal
from tests.support.api import problem, save_of


def current(player):
    return [game["deal"] for game in player.get("/player").json["current_games"]]


@pytest.mark.parametrize("order", list(permutations([(1, 64), (2, 68), (3, 66)])), ids=str)
def test_saves_in_any_order_and_twice_over_leave_the_last_and_keep_its_ending(player, order):
    for counter, step in order * 2:
        kept = player.save(counter, step=step, ended=counter > 1)
    assert (kept["step"], kept["sorted"], player.record()["finished"]) == (66, 34, 1)


def test_a_late_save_does_not_finish_a_deal_that_was_left_short(player):
    for counter, step in [(1, 62), (3, 66), (2, 64), (3, 66)]:
        player.save(counter, step=step)
    assert (player.start(617)["position"]["step"], player.record()["finished"]) == (66, 0)


@pytest.mark.parametrize(("step", "kept"), [(0, (40, 7000)), (39, (40, 7000)), (41, (41, 8000))])
def test_of_two_branches_the_further_stands(player, step, kept):
    player.save(1, step=40)
    met = player.save(2, step=step, branch=8000)
    assert (met["step"], met["branch"]) == kept


def test_a_programs_actions_survive_the_next_save_and_a_save_makes_its_revision_stale(player):
    player.save(step=2)
    game = player.act(player.start(617), "reveal", "place", "reveal").json
    counter, branch = game["progress"]["counter"], game["progress"]["branch"]
    assert player.save(step=2)["step"] == player.save(counter + 1, step=3)["step"] == 5
    assert player.save(counter + 2, step=4, branch=branch)["step"] == 4
    assert problem(player.act(game, "place", revision=game["revision"]))[1] == "stale_revision"


def test_a_game_that_the_engine_refuses_holds_up_no_other(player):
    saves = [save_of(1, step=69), save_of(2, deal=0), save_of(3, step=-1), save_of(4, deal=1)]
    kept = player.post("/saves", {"games": saves}).json["games"]
    assert [game and game["counter"] for game in kept] == [None, None, None, 4]
    assert player.get("/games").json["total"] == 1


def test_the_same_cards_twice_in_one_request_are_one_game(player):
    saves = [save_of(1, deal="".join(Deal.numbered(617).cards)), save_of(2, step=3)]
    player.post("/saves", {"games": saves})
    (game,) = player.get("/games").json["games"]
    assert (game["deal"], game["position"]["step"]) == (617, 3)


def test_the_latest_counter_makes_the_current_game_and_its_date(player):
    player.save(2000, deal=1)
    player.save(1000, deal=2)
    assert current(player) == [1]
    assert player.get("/games").json["games"][0]["played_at"] == "1970-01-01T00:00:02Z"
    # A clock that is far ahead.
    player.post("/saves", {"games": [save_of(2**50 + 1, deal=3), save_of(2**50, deal=4)]})
    assert current(player) == [3]
    player.start(5)
    assert current(player) == [5]


def test_saves_meant_for_a_player_who_has_gone_make_no_new_one(player):
    named = player.post("/saves", {"games": []}).json["id"]
    player.client.delete("/api/v1/player")
    refused = player.post("/saves", {"player": named, "games": [save_of(1)]})
    assert problem(refused) == (409, "other_player", "player")
    assert player.get("/player").json["id"] is None


def test_a_gap_is_reported_until_it_is_filled_and_late_settings_are_not_taken(player):
    def send(after, through, **settings):
        body = {"after": after, "through": through, "games": [], "settings": settings}
        saved = player.post("/saves", body).json
        return saved["saved_through"], saved["settings"]["sound"]

    assert send(0, 5, sound=True, unheard_of=1) == (5, True)
    assert send(8, 9) == (5, True)
    assert send(0, 4, sound=False) == (5, True)
    assert send(5, 9, sound=False) == (9, False)
    assert player.get("/player").json["saved_through"] == 9


def test_a_picked_deal_becomes_the_days_deal_and_a_month_lists_its_days(player):
    player.start(20261225)
    assert player.save(deal=20261225, origin="daily")["origin"] == "daily"
    for deal in (20261130, 20261201, 20261231, 20261232, 20270101):
        player.start(deal)
    listed = player.get("/games?month=2026-12").json["games"]
    assert sorted(game["deal"] for game in listed) == [20261201, 20261225, 20261231]
