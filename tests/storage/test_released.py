"""This release opens the database and the export file of every earlier one, and loses nothing.

tests/page does the same for the data that a browser stores.
"""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.api import Player

pytestmark = pytest.mark.parametrize(
    "samples", sorted((Path(__file__).parent.parent / "released").iterdir()), ids=lambda v: v.name
)
# The v4 samples have these as settings. They are now parameters of the lesson's URL.
LESSONS = {"find_hour", "read_clock", "bare_clock"}


def assert_nothing_lost(player, samples):
    then, now = json.loads((samples / "export.json").read_bytes()), player.get("/export").json
    assert len(now["games"]) == len(then["games"]) == 3
    assert all(a.items() >= b.items() for a, b in zip(now["games"], then["games"], strict=True))
    settings = then.get("settings", {})
    assert now["settings"].items() >= {it: settings[it] for it in settings.keys() - LESSONS}.items()
    assert (player.record()["finished"], player.record()["best_sorted"]) == (1, 4)
    assert player.act(player.start(617, "one-restart"), "reveal").json["position"]["step"] == 70


def opened(make_app, tmp_path, samples):
    file = tmp_path / "released.sqlite3"
    with closing(sqlite3.connect(file)) as database:
        database.executescript((samples / "database.sql").read_text())
    player = Player(make_app(CLOCK_DATABASE_URL=f"sqlite:///{file}").test_client())
    player.client.set_cookie("clock_player", f"released-{samples.name}")
    return player


def test_the_database_opens(make_app, tmp_path, samples):
    player = opened(make_app, tmp_path, samples)
    settings = player.get("/player").json["settings"]
    assert (settings["rule"], settings["letter_keys"]) == ("one-restart", False)
    assert_nothing_lost(player, samples)


def test_the_export_imports(player, samples):
    assert player.post("/import", data=(samples / "export.json").read_bytes()).status_code == 200
    assert_nothing_lost(player, samples)


def test_a_browsers_own_settings_stay_with_it_after_the_upgrade(make_app, tmp_path, samples):
    player = opened(make_app, tmp_path, samples)
    other = Player(player.client.application.test_client())
    other.link_to(player)
    then = json.loads((samples / "export.json").read_bytes()).get("settings", {})
    sounds = [each.get("/player").json["settings"]["sound"] for each in (player, other)]
    assert sounds == [then.get("sound", sounds[0]), None]
