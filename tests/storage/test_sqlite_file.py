"""What is in SQLite's files while the server runs, and who waits for its one writer."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing
from itertools import islice
from pathlib import Path
from threading import get_ident

import pytest
from sqlalchemy import event

from app.engine import Deal
from app.errors import CannotRun
from app.storage import database, locks, players, sqlite, write_lock
from app.storage.backup import back_up
from app.storage.locks import Locks
from app.storage.restore import restore
from tests.support.api import Player, export_of, problem
from tests.support.command import mode_of, sql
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
    # Leave copies of the rows in free pages, as SQLite may when it moves rows, and as earlier
    # releases did when they deleted them.
    with closing(sqlite3.connect(file)) as other:
        other.execute("PRAGMA secure_delete = OFF")
        other.executescript("CREATE TABLE leftover AS SELECT * FROM games; DROP TABLE leftover")

    def found():
        stored = b"".join(path.read_bytes() for path in file.parent.glob("clock.sqlite3*"))
        return [trace for trace in traces if trace.encode() in stored]

    assert found() == traces
    player.client.delete("/api/v1/player")
    until(lambda: not found())
    assert stranger.record()["finished"] == 1


def test_behind_a_long_write_saves_fill_the_queue_and_the_rest_get_429(app, monkeypatch):
    monkeypatch.setattr(write_lock, "SHORT_WRITE_SECONDS", 0.05)
    savers = [Player(app.test_client()) for _ in range(write_lock.QUEUE_SLOTS + 3)]
    with ThreadPoolExecutor(len(savers)) as pool:
        with app.app_context(), database.writing():
            saves = [pool.submit(each.post, "/saves", {"games": []}) for each in savers]
            # The long write occupies one of the queue's slots.
            refused = [save.result() for save in islice(as_completed(saves, timeout=30), 4)]
            assert {problem(reply)[:2] for reply in refused} == {(429, "server_busy")}
        assert [save.result().status_code for save in saves].count(
            200
        ) == write_lock.QUEUE_SLOTS - 1


def test_every_write_and_checkpoint_holds_the_cross_process_write_lock(engine, player, file):
    other, was_free = Locks(file), {}

    @event.listens_for(engine, "before_cursor_execute")
    def probe_the_lock(_connection, _cursor, statement, *_rest):
        if statement in {"BEGIN IMMEDIATE", "VACUUM", "PRAGMA wal_checkpoint(TRUNCATE)"}:
            was_free[statement] = was_free.get(statement) or other.try_write_lock()

    player.play(617)
    player.client.delete("/api/v1/player")
    until(lambda: len(was_free) == 3)
    event.remove(engine, "before_cursor_execute", probe_the_lock)
    other.mark_unused()
    assert set(was_free.values()) == {False}


def test_a_write_times_out_waiting_for_another_process(make_app, file, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    player = Player(make_app().test_client())
    with Locks(file).write_lock():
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


def move_away(file):
    old = file.parent.with_name("old")
    old.mkdir()
    for part in file.parent.glob("clock.sqlite3*"):
        part.rename(old / part.name)
    return old / file.name


def restore_over(file):
    backup = file.parent.with_name("backup")
    back_up(file, backup)
    move_away(file)
    restore(backup, file)


@pytest.mark.parametrize(
    "mishap", [move_away, restore_over, Path.unlink, lambda file: shutil.rmtree(file.parent)]
)
def test_no_save_is_acknowledged_once_the_path_does_not_name_the_open_file(
    player, file, mishap, caplog
):
    player.play(617)
    mishap(file)
    for reply in (player.post("/saves", {"games": []}), player.client.get("/healthz")):
        assert problem(reply)[:2] == (503, "database_unavailable")
    assert f"{file} was moved, deleted or replaced" in caplog.text
    assert player.client.get("/", follow_redirects=True).status_code == 200


def test_a_moved_file_has_every_save_and_no_new_file_is_created(app, player, file):
    player.play(617)
    moved = move_away(file)
    # Closing twice makes the second checkpoint look for a new connection.
    database.close(app)
    database.close(app)
    assert list(file.parent.iterdir()) == []
    assert sql(moved, "SELECT number FROM games") == [(617,)]


def test_a_server_whose_folder_was_moved_before_its_first_write_still_stops(app, file, caplog):
    file.parent.rename(file.parent.with_name("old"))
    database.close(app)
    assert "has been moved" in caplog.text


@pytest.fixture
def short_waits(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    monkeypatch.setattr(locks, "WAIT_SECONDS", 0.05)


def test_a_checkpoint_that_waits_for_another_process_blocks_nothing_and_is_tried_again(
    short_waits, player, file, monkeypatch
):
    askers, try_write_lock = set(), Locks.try_write_lock
    monkeypatch.setattr(
        Locks, "try_write_lock", lambda it: askers.add(get_ident()) or try_write_lock(it)
    )
    monkeypatch.setattr(sqlite, "CHECKPOINT_AFTER_SECONDS", 0.3)
    other = Locks(file).write_lock()
    player.save(3)
    with ThreadPoolExecutor(1) as pool, other.acquire(timeout=30):
        until(lambda: len(askers) > 1)
        for path, body in [("/saves", {"games": []}), ("/import", export_of(1))]:
            refused = pool.submit(player.post, path, body).result(timeout=10)
            assert problem(refused)[:2] == (429, "server_busy")
    until(lambda: is_log_empty(file))


def test_a_stop_a_start_and_a_restore_give_up_on_another_processs_lock(
    short_waits, app, make_app, player, file, caplog
):
    player.save(3)
    with ThreadPoolExecutor(1) as pool, Locks(file).write_lock().acquire(timeout=30):
        pool.submit(database.close, app).result(timeout=10)
        assert "The database is locked" in caplog.text
        for command in (make_app, lambda: restore(file, file)):
            with pytest.raises(CannotRun, match="is locked"):
                pool.submit(command).result(timeout=10)
    assert sql(file, "SELECT step FROM games") == [(3,)]


def test_a_write_times_out_behind_another_write_in_the_same_process(app, player, monkeypatch):
    monkeypatch.setattr(write_lock, "QUEUE_SECONDS", 0.05)
    with ThreadPoolExecutor(1) as pool, app.app_context(), database.writing():
        refused = pool.submit(player.post, "/saves", {"games": []}).result(timeout=10)
    assert problem(refused)[:2] == (429, "server_busy")


@pytest.mark.parametrize("has_game", [False, True])
def test_an_erase_rebuilds_the_file_only_if_it_deletes_games(
    app, engine, player, stranger, has_game
):
    statements = []
    event.listen(engine, "before_cursor_execute", lambda _, __, sql, *___: statements.append(sql))
    stranger.play(1)
    player.choose(theme="dark")
    if has_game:
        player.play(617)
    player.client.delete("/api/v1/player")
    with app.app_context(), database.writing() as connection:
        assert players.prune(connection) == 0
    database.close(app)
    assert ("VACUUM" in statements) == has_game


def test_a_new_folder_and_database_are_private_and_existing_ones_keep_their_modes(
    make_app, player, file
):
    player.play(617)
    paths = [file.parent, file, file.with_suffix(".sqlite3-wal")]
    assert list(map(mode_of, paths)) == [0o700, 0o600, 0o600]
    file.parent.chmod(0o755)
    file.chmod(0o644)
    make_app()
    assert (mode_of(file.parent), mode_of(file)) == (0o755, 0o644)
