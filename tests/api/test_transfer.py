import json
import re

import pytest
from sqlalchemy import event

from app.api import export_file
from app.engine import Deal
from app.engine.cards import DECK
from tests.support.api import export_of, problem

GOOD = json.dumps(export_of(1, 617), indent=2)


def counts(games, added, updated=0, settings=0):
    return {"games": games, "added": added, "updated": updated, "settings": settings}


def test_an_export_carries_everything_to_another_player_once(player, stranger):
    player.act(player.play(617, origin="daily"), "undo", "undo")
    player.play(" ".join(DECK), "full-practice")
    player.play(12, steps=9)
    exported = player.get("/export")
    assert exported.headers["Content-Disposition"].startswith("attachment")
    assert exported.json["games"][-1].items() >= {"deal": 617, "step": 66, "ended": True}.items()

    assert stranger.post("/import", data=exported.data).json == counts(3, 3)
    assert stranger.post("/import", data=exported.data).json == counts(3, 0)
    assert stranger.get("/export").json == exported.json
    assert stranger.get("/records").json == player.get("/records").json


def test_an_import_keeps_either_copys_ending_and_takes_the_step_with_more_moves(player):
    unfinished, finished = player.play(1, steps=7), player.play(617)
    behind = {"deal": 617, "origin": "picked", "step": 2, "ended": False}
    file = export_of({"deal": 1, "step": 30}, behind)
    assert player.post("/import", file).json["added"] == 0
    assert player.reload(unfinished)["position"]["step"] == 30
    assert player.reload(finished) == finished
    assert player.record()["finished"] == 2


def test_results_come_from_the_engine_not_the_file(player):
    player.post(
        "/import", export_of({"deal": 617, "sorted": 52}, {"deal": 1, "step": 98, "ended": False})
    )
    assert (player.record()["finished"], player.record()["best_sorted"]) == (2, 49)


def test_a_deal_listed_twice_is_one_game(player):
    file = export_of({"deal": 617, "ended": False}, " ".join(Deal.numbered(617).cards))
    assert player.post("/import", file).json == counts(1, 1)
    assert player.record()["finished"] == 1
    assert player.get("/games").json["games"][0]["deal"] == 617


@pytest.mark.parametrize(
    ("written", "stored"),
    [
        ("2026-01-02T03:04:05.000006+09:00", "2026-01-01T18:04:05.000006Z"),
        ("0001-01-01T00:00:00+23:00", "1970-01-01T00:00:00Z"),
    ],
)
def test_played_at_is_stored_in_utc(player, written, stored):
    player.post("/import", export_of({"deal": 6, "played_at": written}))
    assert player.get("/export").json["games"][0]["played_at"] == stored


def test_an_import_neither_displaces_the_current_game_nor_changes_its_date(player):
    game = player.play(5, steps=3)
    player.post("/import", export_of({"deal": 6, "played_at": "9999-01-01T00:00:00Z"}))
    assert player.get("/player").json["current_games"] == [game]


def test_the_copy_with_more_moves_wins_whether_stored_or_imported(player, stranger):
    game = player.play(12, steps=10)
    earlier = player.get("/export").data
    stranger.post("/import", data=earlier)
    stranger.act(stranger.start(12), *["reveal", "place"] * 30)
    later = stranger.get("/export").data

    assert player.post("/import", data=later).json == counts(1, 0, updated=1)
    assert player.post("/import", data=earlier).json == counts(1, 0)
    assert player.reload(game)["position"]["sorted"] == 35
    assert player.get("/export").data == later


def test_settings_travel_with_the_file(player, stranger):
    player.choose(rule="one-restart", sound=True, one_tap=True)
    stranger.choose(rule="classic", sound=False)
    file = player.get("/export").data
    assert stranger.post("/import", data=file).json == counts(0, 0, settings=2)
    chosen = {"rule": "classic", "sound": True, "one_tap": True}
    assert stranger.get("/export").json["settings"] == chosen


def test_an_import_runs_a_fixed_number_of_statements_under_the_lock(player, engine):
    statements = []
    event.listen(engine, "before_cursor_execute", lambda *what: statements.append(what[2]))

    def run(deals):
        player.post("/import", export_of(*({"deal": deal, "step": 1} for deal in deals[::2])))
        statements.clear()
        file = export_of(*({"deal": deal, "step": 2} for deal in deals))
        half = len(deals) // 2
        assert player.post("/import", file).json == counts(len(deals), half, updated=half)
        return len([sql for sql in statements if re.search(r"\bgames\b", sql)])

    assert run(range(1, 5)) == run(range(11, 2511))


def test_an_export_leaves_out_deals_that_were_never_begun(player):
    player.start(1)
    player.play(2, steps=1)
    assert [game["deal"] for game in player.get("/export").json["games"]] == [2]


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
    assert player.post("/import", data=content).json == counts(2, 2)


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
def test_a_bad_file_is_refused_with_its_cause_and_nothing_is_imported(player, content, code, field):
    assert problem(player.post("/import", data=content)) == (400, code, field)
    assert player.get("/player").json["id"] is None


def test_a_file_past_the_limits_is_refused(player):
    too_many = export_of(*range(1, export_file.MAX_GAMES + 2))
    assert problem(player.post("/import", too_many))[:2] == (413, "too_large")
    too_long = b" " * (export_file.MAX_FILE_BYTES + 1)
    assert problem(player.post("/import", data=too_long))[:2] == (413, "too_large")


@pytest.mark.sweep
def test_a_very_large_export_imports_again(player, stranger):
    assert player.post("/import", export_of(*range(1, 26_002))).json["added"] == 26_001
    assert stranger.post("/import", data=player.get("/export").data).json["added"] == 26_001
