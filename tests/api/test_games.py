import pytest

from app.engine import Deal
from tests.support.api import actions_for, problem


def test_a_game_is_started_and_played(player):
    response = player.post("/games", {"rule": "classic", "deal": 617})
    assert response.status_code == 201
    assert player.client.get(response.location).json == response.json

    game = player.act(response.json, "reveal", {"type": "place", "pile": "4"}, revision=0).json
    assert (game["rule"], game["deal"], game["revision"]) == ("classic", 617, 1)
    position = game["position"]
    expected = {"step": 2, "phase": "reveal", "source": "4", "held": None, "sorted": 1}
    assert position.items() >= (expected | {"groups": 0, "restarts": 0}).items()
    assert len(position["piles"]) == 13
    assert position["piles"]["4"] == {"down": 4, "sorted": ["4H"]}
    assert position["piles"]["K"] == {"down": 3, "sorted": []}
    assert player.reload(game) == game


def test_without_a_deal_the_server_shuffles(player):
    games = [player.post("/games", {"rule": "classic"}).json for _ in range(2)]
    assert games[0]["deal"] != games[1]["deal"]
    assert games[0]["origin"] == "shuffled"


@pytest.mark.parametrize("again", [617, "#617", " ".join(Deal.numbered(617).cards).lower()])
def test_the_same_cards_under_the_same_rule_are_the_same_game(player, again):
    game = player.play(617, steps=5, origin="daily")
    response = player.post("/games", {"rule": "classic", "deal": again})
    assert (response.status_code, response.json["id"]) == (200, game["id"])
    assert (response.json["deal"], response.json["origin"]) == (617, "daily")
    assert response.json["position"]["step"] == 5
    assert player.start(again, "one-restart")["id"] != game["id"]


def test_typed_cards_gain_their_number_when_it_is_given(player):
    cards = " ".join(Deal.numbered(617).cards)
    assert player.start(cards)["deal"] == cards
    assert player.start(617)["deal"] == 617


@pytest.mark.parametrize(
    ("rule", "steps", "phase"),
    [
        ("one-restart", 68, "restart"),
        ("classic", None, "stopped"),
        ("full-practice", None, "complete"),
    ],
)
def test_there_is_no_source_at_the_end_of_a_chain(player, rule, steps, phase):
    position = player.play(617, rule, steps)["position"]
    assert (position["phase"], position["source"]) == (phase, None)


def test_actions_apply_all_or_none(player):
    game = player.start()
    refusal = player.act(game, *actions_for(617), "reveal")
    assert problem(refusal) == (409, "deal_ended", "actions.68")
    assert player.reload(game) == game
    assert player.record()["finished"] == 0


def test_the_wrong_pile_is_refused(player):
    refusal = player.act(player.start(), {"type": "reveal", "pile": "Q"})
    assert problem(refusal) == (409, "wrong_pile", "actions.0")


def test_a_stale_revision_is_refused_even_at_the_same_step(player):
    game = player.start()
    assert player.act(game, "reveal", "put_back", revision=0).json["revision"] == 1
    assert problem(player.act(game, "reveal", revision=0)) == (409, "stale_revision", "revision")
    assert player.act(game, revision=1).json["revision"] == 2


def test_another_players_game_is_not_found(player, stranger):
    game = player.start()
    for _ in ("without a cookie", "with one"):
        assert problem(stranger.get(f"/games/{game['id']}"))[:2] == (404, "game_not_found")
        assert problem(stranger.act(game, "reveal"))[:2] == (404, "game_not_found")
        assert stranger.start()["id"] != game["id"]
    assert player.reload(game) == game


def test_games_are_paged_with_the_last_played_first(player):
    games = [player.start(deal) for deal in range(1, 6)]
    player.start(9, "one-restart")
    player.act(games[0], "reveal")

    def deals(query):
        return [game["deal"] for game in player.get(f"/games?{query}").json["games"]]

    assert deals("") == [1, 9, 5, 4, 3, 2]
    assert deals("rule=classic&per_page=2&page=2") == [4, 3]
    assert deals("page=9") == []
    assert deals("deal=4") == [4]
    assert deals("begun=true") == [1]
    assert player.get("/games?rule=classic&per_page=2").json["total"] == 5
