from datetime import timedelta

from sqlalchemy import select, update

from app.player_settings import Settings
from app.storage import players, tables
from tests.support.api import Player


def rows(engine, table):
    with engine.connect() as connection:
        return connection.execute(select(table)).all()


def test_nobody_has_a_row_or_a_cookie_before_a_write_succeeds(player, engine):
    replies = [player.get(path) for path in ("/player", "/games", "/records", "/export")]
    replies += [player.client.get("/"), player.client.get("/en/")]
    replies += [player.post("/games", {"rule": "classic", "deal": 0})]
    assert not any("Set-Cookie" in reply.headers for reply in replies)
    assert replies[0].headers["Clock-Player"] == "none"
    assert rows(engine, tables.players) == []


def test_the_cookie_is_guarded_lasts_400_days_and_is_stored_only_as_a_hash(player, engine):
    header = player.post("/games", {"rule": "classic"}).headers["Set-Cookie"]
    assert {"HttpOnly", "SameSite=Lax", "Max-Age=34560000"} <= set(header.split("; "))
    assert "Secure" not in header
    token = player.client.get_cookie("clock_player").value
    assert token not in str(rows(engine, tables.browsers))
    assert f"clock_player={token}" in player.get("/player").headers["Set-Cookie"]


def test_the_cookie_is_secure_under_https(player):
    response = player.post("/games", {"rule": "classic"}, base_url="https://localhost")
    assert "; Secure" in response.headers["Set-Cookie"]


def test_an_unknown_token_is_replaced_not_adopted(player):
    player.client.set_cookie("clock_player", "chosen-by-someone-else")
    player.start()
    assert player.client.get_cookie("clock_player").value != "chosen-by-someone-else"
    player.client.set_cookie("clock_player", "chosen-by-someone-else")
    assert player.get("/games").json["total"] == 0


def test_two_servers_on_one_host_keep_each_others_token(player, make_app, tmp_path):
    other = Player(make_app(CLOCK_DATABASE_URL=f"sqlite:///{tmp_path}/other").test_client())

    def switch_to(after, before):
        after.client.set_cookie("clock_player", before.client.get_cookie("clock_player").value)
        return after

    game = player.play(617)
    own_token = player.client.get_cookie("clock_player").value
    switch_to(other, player).play(1)
    assert switch_to(player, other).act(game, "undo").status_code == 200
    assert switch_to(other, player).record()["best_sorted"] == 49
    other.client.delete("/api/v1/player")
    assert other.client.get_cookie("clock_player").value == own_token


def test_replies_name_the_player(player, stranger):
    named = player.post("/games", {"rule": "classic"}).headers["Clock-Player"]
    assert (
        player.get("/player").json["id"] == player.get("/records").headers["Clock-Player"] == named
    )
    assert stranger.choose(sound=True).headers["Clock-Player"] not in {named, "none"}


def test_a_visit_marks_the_player_as_seen(player, engine):
    player.start()
    with engine.begin() as connection:
        connection.execute(update(tables.browsers).values(seen_on=players.today() - timedelta(9)))
    player.get("/records")
    assert rows(engine, tables.browsers)[0].seen_on == players.today()


def test_the_server_keeps_the_settings_and_each_rules_current_game(player):
    player.choose(rule="one-restart", sound=True)
    player.choose(sound=False, language="ja")
    for deal, rule in [(1, "classic"), (2, "classic"), (3, "one-restart"), (1, "classic")]:
        player.start(deal, rule)
    known = player.get("/player").json
    chosen = {"rule": "one-restart", "language": "ja", "sound": False}
    assert known["settings"] == dict.fromkeys(Settings.model_fields) | chosen
    current = [(game["rule"], game["deal"]) for game in known["current_games"]]
    assert current == [("classic", 1), ("one-restart", 3)]


def test_erasing_removes_one_player_with_their_games(player, stranger, engine):
    player.play(617)
    stranger.play(1)
    assert player.client.delete("/api/v1/player").status_code == 204
    assert player.client.get_cookie("clock_player") is None
    assert len(rows(engine, tables.players)) == 1
    assert [game.number for game in rows(engine, tables.games)] == [1]


def test_settings_that_another_release_stored_are_left_alone(player, engine):
    player.choose(one_tap=True)
    foreign = {"one_tap": True, "language": "fr", "speed": 3}
    with engine.begin() as connection:
        connection.execute(update(tables.players).values(settings=foreign))
    settings = player.get("/player").json["settings"]
    assert (settings["one_tap"], settings["language"], "speed" in settings) == (True, None, False)
    assert player.client.get("/").location == "/en/"
    assert player.choose(one_tap=False).status_code == 200
    assert rows(engine, tables.players)[0].settings == foreign | {"one_tap": False}


def test_the_token_in_a_header_restores_a_lost_cookie(player, stranger):
    player.play(617)
    token = player.get("/player").json["token"]
    assert stranger.get("/records", headers={"Clock-Token": token}).json["classic"]["finished"] == 1
    assert stranger.record()["finished"] == 1


def test_the_token_in_the_header_outranks_another_in_the_cookie(player, stranger):
    for each in (player, stranger):
        each.start()
    stored = player.get("/player").json
    assert stranger.get("/player", headers={"Clock-Token": stored["token"]}).json == stored
