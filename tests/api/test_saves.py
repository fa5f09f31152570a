from datetime import UTC, datetime, timedelta
from itertools import permutations

import pytest

from app.engine import Deal
from tests.support.api import export_of, problem, saved_game


def current(player):
    return [game["deal"] for game in player.get("/player").json["current_games"]]


@pytest.mark.parametrize("order", list(permutations([(64, 64), (68, 68), (66, 70)])), ids=str)
def test_reordered_and_repeated_saves_give_the_latest_step_and_keep_the_result(player, order):
    for step, moves in order * 2:
        stored = player.save(step, moves, ended=moves >= 68)
    assert (stored["step"], stored["sorted"], player.record()["finished"]) == (66, 34, 1)


def test_a_late_save_does_not_finish_an_unfinished_deal(player):
    for step in (62, 66, 64, 66):
        player.save(step)
    assert (player.start(617)["position"]["step"], player.record()["finished"]) == (66, 0)


def test_a_programs_actions_survive_the_next_save_and_a_save_makes_its_revision_stale(player):
    player.save(step=2)
    game = player.act(player.start(617), "reveal", "place", "reveal").json
    assert player.save(2)["step"] == player.save(3)["step"] == 5
    assert player.save(4, moves=6)["step"] == 4
    assert problem(player.act(game, "place", revision=game["revision"]))[1] == "stale_revision"


def test_an_invalid_game_does_not_stop_the_others_from_being_saved(player):
    saves = [saved_game(69), saved_game(0, deal=0), saved_game(-1, 0), saved_game(4, deal=1)]
    stored = player.post("/saves", {"games": saves}).json["games"]
    assert [game and game["step"] for game in stored] == [None, None, None, 4]
    assert player.get("/games").json["total"] == 1


def test_the_same_cards_twice_in_one_request_are_one_game(player):
    saves = [saved_game(0, deal="".join(Deal.numbered(617).cards)), saved_game(3)]
    player.post("/saves", {"games": saves})
    (game,) = player.get("/games").json["games"]
    assert (game["deal"], game["position"]["step"]) == (617, 3)


def test_saves_for_an_erased_player_do_not_create_a_new_one(player):
    named = player.post("/saves", {"games": []}).json["id"]
    player.client.delete("/api/v1/player")
    refused = player.post("/saves", {"player": named, "games": [saved_game(1)]})
    assert problem(refused) == (409, "other_player", "player")
    assert player.get("/player").json["id"] is None


def test_received_stops_at_a_gap_in_the_changes_and_late_settings_are_ignored(player):
    def send(after, through, **settings):
        body = {"changes": {"after": after, "through": through}, "settings": settings}
        saved = player.save_games(**body)
        return saved["received"], saved["settings"]["sound"]

    assert send(0, 5, sound=True, unheard_of=1) == (5, True)
    assert send(8, 9) == (5, True)
    assert send(0, 4, sound=False) == (5, True)
    assert send(5, 9, sound=False) == (9, False)
    assert player.get("/player").json["received"] == 9


def test_a_picked_deal_becomes_the_days_deal_and_a_month_lists_its_days(player):
    player.start(20261225)
    assert player.save(deal=20261225, origin="daily")["origin"] == "daily"
    for deal in (20261130, 20261201, 20261231, 20261232, 20270101):
        player.start(deal)
    listed = player.get("/games?month=2026-12").json["games"]
    assert sorted(game["deal"] for game in listed) == [20261201, 20261225, 20261231]


@pytest.mark.parametrize("order", list(permutations([(40, 40), (2, 2), (38, 42)])), ids=str)
def test_the_copy_with_more_moves_wins_in_any_order(player, order):
    for step, moves in order:
        (stored,) = player.save_games(saved_game(step, moves))["games"]
    assert (stored["step"], stored["moves"]) == (38, 42)


def test_moves_are_never_less_than_the_step_and_each_action_is_one(player):
    assert player.save_games(saved_game(6, 0))["games"][0]["moves"] == 6
    assert player.act(player.start(617), "undo", "put_back").json["progress"]["moves"] == 8


def test_a_save_needs_moves(player):
    refused = player.post("/saves", {"games": [saved_game(1) | {"moves": None}]})
    assert problem(refused) == (400, "invalid_field", "games.0.moves")


def test_a_save_without_change_numbers_applies_its_settings(player):
    for look in ("red", "blue"):
        assert player.save_games(settings={"look": look})["settings"]["look"] == look


def test_the_largest_moves_and_age_do_not_break_later_saves(player):
    player.save_games(saved_game(1, 2**53, deal=1, age=2**53))
    saved = player.save_games(
        saved_game(4), changes={"after": 0, "through": 1}, settings={"one_tap": True}
    )
    assert (saved["games"][0]["step"], saved["received"], saved["settings"]["one_tap"]) == (
        4,
        1,
        True,
    )


def test_a_game_is_dated_by_its_age_and_a_late_save_does_not_make_it_current(player):
    first = {"changes": {"after": 0, "through": 1}}
    player.save_games(saved_game(3, rule="one-restart"), **first)
    player.save_games(
        saved_game(3), saved_game(3, deal=1, age=86_400_000), changes={"after": 1, "through": 3}
    )
    player.save_games(saved_game(3, rule="one-restart"), **first)
    assert (player.get("/player").json["last_played"], current(player)) == ("classic", [617, 617])
    played_at = datetime.fromisoformat(player.get("/games?deal=1").json["games"][0]["played_at"])
    assert timedelta(days=1) < datetime.now(UTC) - played_at < timedelta(days=1, minutes=5)


def test_an_import_moves_a_game_that_was_opened_and_never_played(player):
    game = player.start(617)
    player.post("/import", export_of({"deal": 617, "step": 40, "ended": False}))
    assert player.reload(game)["position"]["step"] == 40


@pytest.mark.parametrize(("moves", "step"), [(9, 10), (11, 4)])
def test_an_import_is_merged_by_moves(player, moves, step):
    game = player.play(617, steps=10)
    player.post("/import", export_of({"deal": 617, "step": 4, "moves": moves}))
    assert player.reload(game)["position"]["step"] == step


def test_a_save_without_change_numbers_makes_its_game_current_only_if_it_has_more_moves(player):
    for deal, step, latest in [(617, 3, 617), (1, 3, 1), (617, 3, 1), (617, 4, 617), (617, 4, 617)]:
        player.save_games(saved_game(step, deal=deal))
        assert current(player) == [latest]
