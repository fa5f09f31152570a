from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from app.engine import Deal
from tests.support.api import export_of, moves_of, problem, save_of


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


@pytest.mark.parametrize("order", list(permutations([(40, 40), (2, 2), (38, 42)])), ids=str)
def test_the_copy_with_more_moves_stands_in_any_order(player, order):
    for step, moves in order:
        (kept,) = player.save_moves(moves_of(step, moves))["games"]
    assert (kept["step"], kept["moves"]) == (38, 42)


@pytest.mark.parametrize("order", list(permutations([(1, 40, 1), (2, 2, 2)])), ids=str)
def test_of_two_branches_the_further_stands_in_any_order(player, order):
    for counter, step, branch in order:
        kept = player.save(counter, step=step, branch=branch)
    assert kept["step"] == 40


def test_moves_are_never_less_than_the_step_and_each_action_is_one(player):
    assert player.save_moves(moves_of(6, 0))["games"][0]["moves"] == 6
    assert player.act(player.start(617), "undo", "put_back").json["progress"]["moves"] == 8


def test_a_save_needs_moves_or_a_counter_and_a_branch(player):
    refused = player.post("/saves", {"games": [moves_of(1) | {"moves": None, "counter": 1}]})
    assert problem(refused) == (400, "invalid_field", "games.0")


def test_an_old_tabs_undo_counts_as_a_move_and_a_repeat_of_its_save_does_not(player):
    player.save(1, step=40)
    assert player.save(2, step=30)["moves"] == 41
    player.save_moves(moves_of(29, 42))
    assert player.save(2, step=30)["step"] == 29


def test_numbers_at_their_limits_stop_no_saving(player):
    player.post("/saves", {"through": 2**52, "games": [save_of(2**52, step=3)]})
    player.save_moves(moves_of(1, 2**53, deal=1, age=2**53))
    saved = player.save_moves(
        moves_of(4), changes={"after": 0, "through": 1}, settings={"one_tap": True}
    )
    assert (saved["games"][0]["step"], saved["received"], saved["settings"]["one_tap"]) == (
        4,
        1,
        True,
    )


def test_a_game_is_dated_by_its_age_and_a_late_save_does_not_make_it_current(player):
    first = {"changes": {"after": 0, "through": 1}}
    player.save_moves(moves_of(3, rule="one-restart"), **first)
    player.save_moves(
        moves_of(3), moves_of(3, deal=1, age=86_400_000), changes={"after": 1, "through": 3}
    )
    player.save_moves(moves_of(3, rule="one-restart"), **first)
    assert (player.get("/player").json["last_played"], current(player)) == ("classic", [617, 617])
    played_at = datetime.fromisoformat(player.get("/games?deal=1").json["games"][0]["played_at"])
    assert timedelta(days=1) < datetime.now(UTC) - played_at < timedelta(days=1, minutes=5)


def test_a_gap_in_a_browsers_changes_is_reported_until_it_is_filled(player):
    sent = [(0, 5), (8, 9), (0, 4), (5, 9)]
    replies = [player.save_moves(changes={"after": a, "through": b}) for a, b in sent]
    assert [reply["received"] for reply in replies] == [5, 5, 5, 9]


@pytest.mark.parametrize("keep", ["here", "later", "moves"])
def test_an_import_moves_a_game_that_was_opened_and_never_played(player, keep):
    game = player.start(617)
    player.post(f"/import?keep={keep}", export_of({"deal": 617, "step": 40, "ended": False}))
    assert player.reload(game)["position"]["step"] == 40


@pytest.mark.parametrize(("moves", "step"), [(9, 10), (11, 4)])
def test_on_request_an_import_is_merged_by_moves(player, moves, step):
    game = player.play(617, steps=10)
    player.post("/import?keep=moves", export_of({"deal": 617, "step": 4, "moves": moves}))
    assert player.reload(game)["position"]["step"] == step


def test_a_save_with_no_changes_makes_its_game_current_only_by_bringing_moves(player):
    for deal, step, latest in [(617, 3, 617), (1, 3, 1), (617, 3, 1), (617, 4, 617), (617, 4, 617)]:
        player.save_moves(moves_of(step, deal=deal))
        assert current(player) == [latest]


def test_an_old_tab_whose_branch_gives_way_is_answered_with_a_counter_as_high_as_its_own(player):
    player.save(1, step=40)
    assert player.save(9, step=2, branch=8000)["counter"] == 9
