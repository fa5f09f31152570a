"""What is in SQLite's files while the server runs, and who waits for its one writer."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice

import pytest
from sqlalchemy import event

from app.engine import Deal
from app.storage import database, sqlite, turns
from app.storage.locks import Locks
from tests.support.api import Player, export_of, problem
from tests.support.command import sql
from tests.support.waiting import until
from tools.server import ROOT


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "clock.sqlite3"


@pytest.fixture
def database_url(file, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_AFTER_SECONDS", 0.05)
    return f"sqlite:///{file}"


def is_log_empty(file):
    log = file.with_suffix(".sqlite3-wal")
    return not log.exists() or log.stat().st_size == 0


def games_in_a_plain_copy(file):
    return sql(shutil.copy(file, file.parent.with_name("copy")), "SELECT count(*) FROM games")[0][0]


def test_a_plain_copy_soon_holds_every_game(player, file):
    for deal in range(1, 6):
        player.play(deal)
    until(lambda: is_log_empty(file))
    assert games_in_a_plain_copy(file) == 5


def test_a_checkpoint_that_a_reader_blocks_holds_up_no_save_and_is_tried_again(
    player, file, monkeypatch
):
    outcomes, checkpoint = [], sqlite.SqliteFile._checkpoint
    monkeypatch.setattr(
        sqlite.SqliteFile, "_checkpoint", lambda it: outcomes.append(checkpoint(it)) or outcomes[-1]
    )
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM games").fetchall()
        player.play(1)
        until(lambda: False in outcomes)
        assert player.save(3)["step"] == 3
    until(lambda: is_log_empty(file))
    assert games_in_a_plain_copy(file) == 2


def test_nothing_of_an_erased_player_stays_in_any_file(player, stranger, file):
    stranger.play(1)
    game = player.play(617)
    player.choose(theme="dark")
    cards = "".join(Deal.numbered(617).cards)
    traces = [cards, game["id"], player.get("/player").json["id"], "dark"]
    # As SQLite leaves stray copies of rows, and as an earlier release left deleted ones.
    with closing(sqlite3.connect(file)) as other:
        other.execute("PRAGMA secure_delete = OFF")
        other.executescript("CREATE TABLE stray AS SELECT * FROM games; DROP TABLE stray")

    def found():
        stored = b"".join(path.read_bytes() for path in file.parent.glob("clock.sqlite3*"))
        return [trace for trace in traces if trace.encode() in stored]

    assert found() == traces
    player.client.delete("/api/v1/player")
    until(lambda: not found())
    assert stranger.record()["finished"] == 1


def test_behind_a_long_write_only_so_many_saves_wait_and_the_rest_are_told_to(app, monkeypatch):
    monkeypatch.setattr(turns, "SHORT_TURN_SECONDS", 0.05)
    savers = [Player(app.test_client()) for _ in range(turns.PLACES + 3)]
    with ThreadPoolExecutor(len(savers)) as pool:
        with app.app_context(), database.writing():
            saves = [pool.submit(each.post, "/saves", {"games": []}) for each in savers]
            # The long write has one of the places.
            refused = [save.result() for save in islice(as_completed(saves, timeout=30), 4)]
            assert {problem(reply)[:2] for reply in refused} == {(429, "server_busy")}
        assert [save.result().status_code for save in saves].count(200) == turns.PLACES - 1


def test_no_write_or_checkpoint_overlaps_another_processs_turn(engine, player, file):
    other, was_free = Locks(file), {}

    @event.listens_for(engine, "before_cursor_execute")
    def try_the_turn(_connection, _cursor, statement, *_rest):
        if statement in {"BEGIN IMMEDIATE", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"}:
            was_free[statement] = was_free.get(statement) or other.try_turn()

    player.play(617)
    player.client.delete("/api/v1/player")
    until(lambda: len(was_free) == 3)
    event.remove(engine, "before_cursor_execute", try_the_turn)
    other.leave()
    assert set(was_free.values()) == {False}


def test_a_write_waits_only_so_long_for_another_process(make_app, file, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    player = Player(make_app().test_client())
    with Locks(file).turn():
        assert problem(player.post("/saves", {"games": []}))[:2] == (429, "server_busy")
    assert player.save(3)["step"] == 3


MANY_COPIES = """
WITH RECURSIVE copies(n) AS (VALUES (1) UNION ALL SELECT n + 1 FROM copies WHERE n < 1000)
INSERT INTO games SELECT {} FROM copies, (SELECT * FROM games LIMIT 1)
"""


def test_an_upgrade_leaves_the_file_no_larger(make_app, file):
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as old, old:
        old.executescript((ROOT / "tests/released/v4/database.sql").read_text())
        names = [column[1] for column in old.execute("PRAGMA table_info(games)")]
        columns = [f"{name} || n" if name in {"id", "cards"} else name for name in names]
        old.execute(MANY_COPIES.format(", ".join(columns)))
    before = file.stat().st_size
    make_app()
    assert sql(file, "SELECT count(*) > 1000 FROM games") == [(1,)]
    assert file.stat().st_size <= before


def test_free_pages_do_not_count_against_a_rebuild(player, file, monkeypatch):
    monkeypatch.setattr(sqlite, "_MAX_REBUILD_BYTES", 200_000)
    player.post("/import", export_of(*range(1, 1000)))
    until(lambda: file.stat().st_size > 300_000)
    player.client.delete("/api/v1/player")
    until(lambda: file.stat().st_size < 200_000)


def test_erases_during_a_long_read_add_no_copies_to_the_log(app, player, file, monkeypatch):
    player.post("/import", export_of(*range(1, 2000)))
    until(lambda: is_log_empty(file))
    tries, checkpoint = [], sqlite.SqliteFile._checkpoint
    monkeypatch.setattr(
        sqlite.SqliteFile, "_checkpoint", lambda it: tries.append(1) or checkpoint(it)
    )
    with closing(sqlite3.connect(file, isolation_level=None)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM games").fetchall()
        for _ in range(3):
            leaver = Player(app.test_client())
            leaver.play(1)
            leaver.client.delete("/api/v1/player")
            tries.clear()
            until(lambda: len(tries) > 1)
        assert file.with_suffix(".sqlite3-wal").stat().st_size < file.stat().st_size
    until(lambda: is_log_empty(file))
