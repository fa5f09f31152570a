import re
import threading
from datetime import timedelta

import pytest
import segno
from sqlalchemy import event, select

from app.storage import codes, tables
from app.storage.game import now
from app.storage.players import hash_of
from tests.support.api import Player, export_of, problem, saved_game


@pytest.fixture
def third(app):
    return Player(app.test_client())


def browsers(*players):
    return [player.get("/player").json["browsers"] for player in players]


def test_linked_browsers_have_the_games_of_both_each_counted_once(player, stranger, third):
    for deal in (617, 1):
        player.play(deal)
    stranger.act(stranger.play(617), "undo")
    own = stranger.play(12, "one-restart", steps=5)
    third.link_to(stranger)
    linked = stranger.link_to(player)
    assert linked.json == {"id": player.get("/player").json["id"], "browsers": 3, "joined": True}
    assert [each.record()["finished"] for each in (player, stranger, third)] == [2, 2, 2]
    assert (player.reload(own), player.get("/player").json["last_played"]) == (own, "one-restart")
    assert player.get("/games?deal=617").json["games"][0]["position"]["step"] == 67


def test_device_settings_and_received_counts_are_not_shared_by_a_link(player, stranger):
    player.choose(look="red", sound=True)
    stranger.choose(look="blue", one_tap=True, large_print=True)
    stranger.link_to(player)
    player.save_games(saved_game(1), changes={"after": 0, "through": 7})
    seen = [each.get("/player").json for each in (player, stranger)]
    chosen = [{name: value for name, value in it["settings"].items() if value} for it in seen]
    shared = {"look": "red", "one_tap": True}
    assert chosen == [shared | {"sound": True}, shared | {"large_print": True}]
    assert [it["received"] for it in seen] == [7, 0]


@pytest.mark.parametrize(
    "typed", ["{} {}", " {}-{}\n", "{}ー{}", "https://clock.example/en/#link={}{}", "{}–{}"]
)
def test_a_code_is_consonants_in_any_format_works_once_and_is_stored_hashed(
    player, stranger, third, engine, typed
):
    made = player.post("/link-codes").json
    code = made["code"]
    assert re.fullmatch("[B-DF-HJ-NP-TV-XZ]{8}", code)
    assert [list(map(int, row)) for row in made["qr"]] == [
        list(row) for row in segno.make(f"http://localhost/en/#link={code}").matrix
    ]
    with engine.connect() as connection:
        assert code not in str(connection.execute(select(tables.link_codes)).all())
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in code[4:])
    assert (
        stranger.post("/links", {"code": typed.format(code[:4].lower(), wide)}).status_code == 200
    )
    assert problem(third.post("/links", {"code": code})) == (400, "bad_code", "code")
    assert third.get("/player").json["id"] is None


@pytest.mark.parametrize(("minutes", "status"), [(9.9, 200), (10, 400)])
def test_a_code_lasts_ten_minutes(player, stranger, monkeypatch, minutes, status):
    code = player.post("/link-codes").json["code"]
    monkeypatch.setattr(codes, "now", lambda: now() + timedelta(minutes=minutes))
    assert stranger.post("/links", {"code": code}).status_code == status


def test_a_new_code_replaces_the_last_and_entering_your_own_code_changes_nothing(player):
    player.play(617)
    earlier = player.post("/link-codes").json
    own = player.link_to(player).json
    assert (own["browsers"], own["joined"]) == (1, False)
    assert player.post("/links", {"code": earlier["code"]}).status_code == 400
    assert player.record()["finished"] == 1


def test_wrong_guesses_are_limited_from_one_address_and_in_all_with_the_rate_limit_off(
    player, make_app, monkeypatch
):
    monkeypatch.setattr(codes, "MAX_GUESSES_PER_ADDRESS", 10)
    guessers = [Player(make_app().test_client()) for _ in range(2)]
    assert guessers[0].link_to(player).status_code == 200
    statuses = [each.post("/links", {"code": "BBBBBBBB"}).status_code for each in guessers * 5]
    refused = guessers[1].link_to(player)
    assert (statuses, problem(refused)[:2]) == ([400] * 10, (429, "too_many_guesses"))

    def guess_from(address):
        return player.post(
            "/links", {"code": "B"}, environ_base={"REMOTE_ADDR": address}
        ).status_code

    monkeypatch.setattr(codes, "MAX_GUESSES", 11)
    assert [guess_from("127.0.0.2"), guess_from("127.0.0.3")] == [400, 429]
    monkeypatch.setattr(codes, "now", lambda: now() + codes.LIFETIME)
    assert guessers[1].link_to(player).status_code == 200


@pytest.mark.parametrize(("which", "counts"), [("this", [1, 2, 2]), ("others", [1, 1, 1])])
def test_an_unlinked_browser_keeps_its_games_and_becomes_a_separate_player(
    player, stranger, third, which, counts
):
    player.play(617)
    for guest in (stranger, third):
        guest.link_to(player)
    code = stranger.post("/link-codes").json["code"]
    assert player.client.delete(f"/api/v1/links?which={which}").status_code == 204
    player.play(1)
    assert browsers(player, stranger, third) == counts
    assert [each.record()["finished"] for each in (player, stranger, third)] == [2, 1, 1]
    assert player.post("/links", {"code": code}).status_code == 400


def test_an_erase_reaches_a_browser_that_was_away_and_leaves_only_hashes(player, stranger, engine):
    stranger.choose(sound=True)
    stranger.link_to(player)
    away = stranger.get("/player").json
    player.client.delete("/api/v1/player")
    header = {"Clock-Token": away["token"]}
    refused = stranger.post(
        "/saves", {"player": away["id"], "games": [saved_game(3)]}, headers=header
    )
    assert problem(refused)[1] == "other_player"
    assert stranger.get("/player", headers=header).json["erased"] is True
    assert stranger.get("/player", headers={"Clock-Token": "unknown"}).json["erased"] is False
    with engine.connect() as connection:
        left = connection.execute(select(tables.browsers.c["player_id", "settings"])).all()
    assert left == [(None, {})] * 2


def test_a_codes_expiry_becomes_null_once_the_code_is_used(player, stranger):
    made = player.post("/link-codes").json
    player.post("/links", {"code": made["code"]})
    assert player.get("/link-codes").json == {"expires_at": made["expires_at"]}
    stranger.post("/links", {"code": made["code"]})
    assert player.get("/link-codes").json == {"expires_at": None}


@pytest.mark.parametrize("host", [0, 1])
def test_after_a_link_a_part_played_game_outranks_a_newer_unplayed_one(player, stranger, host):
    player.play(617, steps=9)
    for rule in ("classic", "one-restart"):
        stranger.start(12, rule)
    pair = [player, stranger]
    pair[1 - host].link_to(pair[host])
    seen = stranger.get("/player").json
    assert (seen["last_played"], seen["current_games"][0]["deal"]) == ("classic", 617)


def test_linking_and_unlinking_run_a_fixed_number_of_statements(app, engine):
    statements, own_thread = [], threading.current_thread()

    @event.listens_for(engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, *_rest):
        # Ignore checkpoints, which may run at any time on their own thread.
        if threading.current_thread() is own_thread:
            statements.append(statement)

    def run(deals):
        host, guest = (Player(app.test_client()) for _ in range(2))
        host.post("/import", export_of(*range(1, deals)))
        guest.post("/import", export_of(*range(deals // 2, 2 * deals)))
        statements.clear()
        guest.link_to(host)
        guest.client.delete("/api/v1/links")
        count = len(statements)
        assert [each.record()["finished"] for each in (host, guest)] == [2 * deals - 1] * 2
        return count

    assert run(4) == run(700) > 0


def test_a_link_is_charged_for_the_games_that_it_moves(make_app, player):
    player.post("/import", export_of(*range(1, 1001)))
    limited = Player(make_app(CLOCK_RATE_LIMIT="40/hour").test_client())
    limited.client.set_cookie("clock_player", player.get("/player").json["token"])
    limited.link_to(Player(make_app().test_client()))
    statuses = [limited.get("/player").status_code for _ in range(30)]
    assert statuses == [200] * 29 + [429]


def test_a_class_that_mistypes_its_codes_can_still_link(player, stranger):
    for _ in range(35 * 4):
        assert stranger.post("/links", {"code": "BBBBBBBB"}).status_code == 400
    assert stranger.link_to(player).status_code == 200


def test_an_address_is_hashed_with_a_key_that_is_never_stored(player, engine, monkeypatch):
    for key in (codes._ADDRESS_KEY, b"another process's"):
        monkeypatch.setattr(codes, "_ADDRESS_KEY", key)
        player.post("/links", {"code": "BBBBBBBB"})
    with engine.connect() as connection:
        stored = set(connection.scalars(select(tables.link_guesses.c.address_hash)))
    assert len(stored - {hash_of("127.0.0.1")}) == 2
