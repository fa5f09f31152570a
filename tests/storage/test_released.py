"""What a release stored opens whole in this one."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from tests.support.api import Player

RELEASED = Path(__file__).parent.parent / "released"
GAMES = json.loads((RELEASED / "v1" / "export.json").read_bytes())["games"]


def assert_has_the_released_games(player):
    exported = player.get("/export").json["games"]
    assert len(exported) == len(GAMES) == 3
    assert all(now.items() >= then.items() for now, then in zip(exported, GAMES, strict=True))
    assert (player.record()["finished"], player.record()["best_sorted"]) == (1, 4)
    assert player.act(player.start(617, "one-restart"), "reveal").json["position"]["step"] == 70


def test_the_first_database_opens(make_app, tmp_path):
    file = tmp_path / "released.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript((RELEASED / "v1" / "database.sql").read_text())
    player = Player(make_app(CLOCK_DATABASE_URL=f"sqlite:///{file}").test_client())
    player.client.set_cookie("clock_player", "released-v1")
    settings = player.get("/player").json["settings"]
    assert (settings["rule"], settings["letter_keys"]) == ("one-restart", False)
    assert_has_the_released_games(player)


def test_the_first_export_imports(player):
    assert (
        player.post("/import", data=(RELEASED / "v1" / "export.json").read_bytes()).status_code
        == 200
    )
    assert_has_the_released_games(player)
