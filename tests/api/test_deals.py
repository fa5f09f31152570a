from urllib.parse import quote

import pytest

from app.engine import Deal, Rule
from tests.support.api import problem


@pytest.mark.parametrize("rule", Rule)
@pytest.mark.parametrize("deal", [12, 617])
def test_walking_the_timeline_gives_the_games_own_positions(player, deal, rule):
    timeline = player.get(f"/deals/{deal}").json
    game, position, ending = player.start(deal, rule), timeline["start"], timeline["endings"][rule]
    for step in timeline["steps"][: ending["step"]]:
        assert position == game["position"]
        changes = step["changes"]
        position = position | changes | {"piles": position["piles"] | changes["piles"]}
        game = player.act(game, step["action"]).json
    assert position | {"phase": ending["phase"]} == game["position"]
    assert game["result"]["sorted"] == ending["sorted"]


def test_a_timeline_is_the_same_for_everyone_and_makes_no_game(player, stranger):
    player.start(1)
    response = player.get("/deals/617")
    assert response.data == stranger.get("/deals/617").data
    assert response.cache_control.public
    assert "Set-Cookie" not in response.headers
    assert player.get("/games").json["total"] == 1


def test_a_timeline_says_how_usual_each_ending_is_and_how_to_carry_on(player):
    endings = player.get("/deals/1").json["endings"]
    assert endings["classic"]["share_below"] == pytest.approx(0.7187, abs=1e-4)
    assert [endings[rule]["carry_on"] for rule in Rule] == ["one-restart", "full-practice", None]
    assert player.get("/deals/12").json["endings"]["classic"]["carry_on"] is None


@pytest.mark.parametrize(
    "text", ["\r\n".join(Deal.numbered(8).cards), "http://x/en/?deal=8", "#８"]
)
def test_a_deal_in_the_path_is_read_as_typed(player, text):
    cards = player.get(f"/deals/{quote(text, safe='')}").json["cards"]
    assert cards == " ".join(Deal.numbered(8).cards)


def test_a_bad_deck_names_its_cards(player):
    text = " ".join(Deal.numbered(617).cards).replace("7D", "AD")
    response = player.get(f"/deals/{text}")
    assert problem(response) == (400, "repeated_card", "deal")
    assert (response.json["repeated"], response.json["missing"]) == (["AD"], ["7D"])


def test_spare_deals_differ_and_are_not_cached(player):
    response = player.get("/spare-deals?count=5")
    assert len({deal["cards"] for deal in response.json["deals"]}) == 5
    assert response.cache_control.no_store


def test_spare_deals_can_be_limited_to_complete_ones(player):
    deals = player.get("/spare-deals?count=5&complete_under=classic").json["deals"]
    assert [deal["endings"]["classic"]["phase"] for deal in deals] == ["complete"] * 5


def test_a_typed_text_is_read_with_its_rule_or_in_reverse_and_makes_no_player(player):
    link = player.post(
        "/read-deal", {"text": "/en/?deal=617&amp;rule=one-restart", "reverse": True}
    )
    assert link.json == {"deal": 617, "rule": "one-restart"}
    cards = Deal.numbered(617).cards
    deck = player.post("/read-deal", {"text": ",".join(cards[::-1]), "reverse": True})
    assert deck.json == {"deal": " ".join(cards), "rule": None}
    assert "Set-Cookie" not in deck.headers


def test_the_reverse_order_leaves_a_decks_link_alone(player):
    cards = Deal.numbered(617).cards
    typed = {"text": f"http://localhost/en/?deal={''.join(cards)}&rule=classic", "reverse": True}
    assert player.post("/read-deal", typed).json["deal"] == " ".join(cards)


def test_a_day_with_no_year_is_read_by_the_players_date(player):
    assert (
        player.post("/read-deal", {"text": "Dec 25", "today": "2026-12-24"}).json["deal"]
        == 20251225
    )
    assert player.post("/read-deal", {"text": "Dec 25"}).json["code"] == "ambiguous_day"


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("AS   2S\r\n\r\n  Quen  of hearts, 4S", "Quen  of hearts"),
        ("\ufeff🂡 ２♠\ufe0f ５Ｘ 4S", "５Ｘ"),
        ("AS 2S ace of spades 4S", "ace of spades"),
    ],
)
def test_the_span_of_a_faulty_card_is_its_place_in_the_text_as_it_was_typed(player, text, fault):
    problem = player.post("/read-deal", {"text": text}).json
    assert (problem["position"], text[slice(*problem["span"])]) == (3, fault)


@pytest.mark.parametrize(
    ("text", "today"),
    [("yesterday", "0001-01-01"), ("tomorrow", "9999-12-31"), ("Dec 25", "0001-01-01")],
)
def test_a_day_off_the_end_of_the_calendar_is_refused(player, text, today):
    refused = player.post("/read-deal", {"text": text, "today": today})
    assert problem(refused)[:2] == (400, "no_such_day")
