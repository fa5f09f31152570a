import json

import pytest

from app.api import export_file, transfer
from app.engine import Deal
from app.engine.cards import DECK
from tests.support.api import export_of, problem

GOOD = json.dumps(export_of(1, 617), indent=2)


def test_an_export_carries_everything_to_another_player_once(player, stranger):
    player.act(player.play(617, origin="daily"), "undo", "undo")
    player.play(" ".join(DECK), "full-practice")
    player.play(12, steps=9)
    exported = player.get("/export")
    assert exported.headers["Content-Disposition"].startswith("attachment")
    assert exported.json["games"][-1].items() >= {"deal": 617, "step": 66, "ended": True}.items()

    assert stranger.post("/import", data=exported.data).json == {"games": 3, "added": 3}
    assert stranger.post("/import", data=exported.data).json == {"games": 3, "added": 0}
    assert stranger.get("/export").json == exported.json
    assert stranger.get("/records").json == player.get("/records").json


def test_ended_on_either_side_is_ended_and_a_game_here_keeps_its_step(player):
    unfinished, finished = player.play(1, steps=7), player.play(617)
    file = export_of({"deal": 1, "step": 30}, {"deal": 617, "step": 2, "ended": False})
    assert player.post("/import", file).json["added"] == 0
    assert player.reload(unfinished)["position"]["step"] == 7
    assert player.reload(finished) == finished
    assert player.record()["finished"] == 2


def test_results_come_from_the_engine_not_the_file(player):
    player.post(
        "/import", export_of({"deal": 617, "sorted": 52}, {"deal": 1, "step": 98, "ended": False})
    )
    assert (player.record()["finished"], player.record()["best_sorted"]) == (2, 49)


def test_a_deal_listed_twice_is_one_game(player):
    file = export_of({"deal": 617, "ended": False}, " ".join(Deal.numbered(617).cards))
    assert player.post("/import", file).json == {"games": 1, "added": 1}
    assert player.record()["finished"] == 1
    assert player.get("/games").json["games"][0]["deal"] == 617


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("2026-01-02T03:04:05.000006+09:00", "2026-01-01T18:04:05.000006Z"),
        ("0001-01-01T00:00:00+23:00", "1970-01-01T00:00:00Z"),
    ],
)
def test_when_a_deal_was_played_is_kept_in_utc(player, written, kept):
    player.post("/import", export_of({"deal": 6, "played_at": written}))
    assert player.get("/export").json["games"][0]["played_at"] == kept


def test_an_import_does_not_displace_the_current_game(player):
    player.start(5)
    player.post("/import", export_of({"deal": 6, "played_at": "9999-01-01T00:00:00Z"}))
    assert player.get("/player").json["current_games"][0]["deal"] == 5


@pytest.mark.parametrize(
    "content",
    [
        GOOD.encode("utf-8-sig"),
        GOOD.replace("\n", "\r\n").encode(),
        GOOD.encode("utf-16"),
        GOOD.encode("utf-16-be"),
        json.dumps(json.loads(GOOD), indent="\t", sort_keys=True).encode(),
    ],
)
def test_a_file_saved_again_by_an_editor_imports(player, content):
    assert player.post("/import", data=content).json == {"games": 2, "added": 2}


@pytest.mark.parametrize(
    ("content", "code", "field"),
    [
        (GOOD[:-40], "file_damaged", None),
        (GOOD.replace("617", "0"), "file_damaged", "games.1.deal"),
        (GOOD.replace("617", '"\\ud800"'), "file_damaged", "games.1.deal"),
        (GOOD.replace("617", "NaN"), "file_damaged", "games.1.deal"),
        (GOOD.replace('"step": 0', '"step": 70'), "file_damaged", "games.1.step"),
        (GOOD.replace('"games": [', '"games": [7, '), "file_damaged", "games.0"),
        (GOOD.replace('"games": [', '"games": 7, "x": ['), "file_damaged", "games"),
        (GOOD.replace("classic", "modern"), "file_damaged", "games.0.rule"),
        (GOOD.replace('"version": 1', '"version": 2'), "file_newer", "version"),
        ('{"format": "other", "games": []}', "file_foreign", None),
        ("[" * 100_000, "file_foreign", None),
        (b"\x89PNG\r\n\x1a\n\xff", "file_foreign", None),
        ("", "file_foreign", None),
    ],
    ids=lambda value: str(value)[:14],
)
def test_a_bad_file_is_refused_whole_with_its_cause(player, content, code, field):
    assert problem(player.post("/import", data=content)) == (400, code, field)
    assert player.get("/player").json["id"] is None


def test_a_file_past_the_limits_is_refused(player):
    too_many = export_of(*range(1, export_file.MOST_GAMES + 2))
    assert problem(player.post("/import", too_many))[:2] == (413, "too_large")
    too_long = b" " * (export_file.LARGEST_FILE + 1)
    assert problem(player.post("/import", data=too_long))[:2] == (413, "too_large")


def test_large_imports_take_turns_and_small_ones_need_none(player):
    large = export_of(*range(1, 1001))
    with transfer._large_import:
        assert problem(player.post("/import", large))[:2] == (429, "import_busy")
        assert player.post("/import", export_of(1)).status_code == 200
    assert player.post("/import", large).json == {"games": 1000, "added": 999}
