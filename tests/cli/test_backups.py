"""The commands that look after the database: backup, restore and prune."""

import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import pytest

from app.errors import CannotRun
from app.storage import players
from app.storage.restore import restore
from tests.support.command import assert_one_line, sql
from tests.support.remote import Remote
from tools.server import COMMAND, ROOT, Server


def deals_in(database):
    return [number for (number,) in sql(database, "SELECT number FROM games ORDER BY number")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_backup_of_a_live_database_restores_and_the_one_replaced_is_kept(run, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    with Server(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        remote = Remote(server.url)
        remote.play(617)
        backing_up, played = pool.submit(run, "backup", backup), 1
        while not backing_up.done():
            remote.play(played + 1000)
            played += 1
        assert backing_up.result().returncode == 0
        remote.play(1)
        # As after a power cut, the log that holds the last game is left behind.
        server.kill()
        done = run("restore", backup)
        [kept] = server.database.parent.glob("clock-replaced-*")
        assert (done.returncode, str(kept) in done.stdout) == (0, True)
        assert deals_in(kept)[:2] == [1, 617]
        server.start()
        assert 1 <= remote.finished() <= played
        assert [remote.start(deal)["position"]["step"] for deal in (617, 1)] == [68, 0]


@pytest.mark.wide
@pytest.mark.parametrize("workers", ["1", "2"])
def test_restore_refuses_while_a_server_that_has_had_no_request_runs(
    run, tmp_path, played_database, workers
):
    with Server(tmp_path, [*COMMAND, "--workers", workers]) as server:
        assert_one_line(run("restore", played_database), "is in use", "Stop the server")
        assert Remote(server.url).play(1)["result"]["sorted"] == 49
    assert deals_in(server.database) == [1]


SPOILT = {
    "empty": lambda whole: b"",
    "text": lambda whole: b"clock-patience: There is no database\n",
    "half": lambda whole: whole[: len(whole) // 2],
    "a byte short": lambda whole: whole[:-1],
    "overwritten": lambda whole: whole[:12288] + b"damage" * 700 + whole[16488:],
}


@pytest.mark.parametrize("how", SPOILT)
def test_restore_refuses_a_file_that_is_not_whole_and_changes_nothing(database, tmp_path, how):
    backup, before = tmp_path / "backup", contents(database.parent)
    backup.write_bytes(SPOILT[how](database.read_bytes()))
    with pytest.raises(CannotRun, match="not a whole Clock Patience database"):
        restore(backup, database)
    assert contents(database.parent) == before


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("DROP TABLE alembic_version", "another program's"),
        ("UPDATE alembic_version SET version_num = '9999'", "newer release"),
    ],
)
def test_restore_refuses_a_database_that_would_not_open(database, tmp_path, statement, cause):
    backup, before = shutil.copy(database, tmp_path / "backup"), contents(database.parent)
    sql(backup, statement)
    with pytest.raises(CannotRun, match=cause):
        restore(backup, database)
    assert contents(database.parent) == before


def test_restore_replaces_a_damaged_database_and_never_overwrites_one_that_it_kept(
    database, played_database
):
    database.write_bytes(b"damage" * 700)
    first, second = (restore(played_database, database) for _ in range(2))
    assert first.read_bytes() == b"damage" * 700
    assert deals_in(second) == deals_in(database) == [617]


def test_an_earlier_releases_backup_restores_onto_a_new_machine(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old")) as old:
        old.executescript((ROOT / "tests/released/v1/database.sql").read_text())
    server = Server(tmp_path)
    assert restore(tmp_path / "old", server.database) is None
    with server:
        remote = Remote(server.url)
        remote.cookies = {"clock_player": "released-v1"}
        assert remote.finished() == 1


def test_a_backup_overwrites_nothing(run, tmp_path, database):
    assert_one_line(run("backup", database), "already exists")
    assert_one_line(run("backup", tmp_path / "missing" / "copy"), "Cannot back up")


@pytest.mark.parametrize("command", [["backup", "copy"], ["prune"]], ids=str)
def test_a_command_makes_up_no_database(run, tmp_path, command):
    assert_one_line(run(*command), "no database")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("days", "left"), [(400, 1), (401, 0)])
def test_prune_removes_players_whose_cookie_has_run_out(run, database, days, left):
    sql(database, "UPDATE browsers SET seen_on = ?", str(players.today() - timedelta(days)))
    assert run("prune").stdout.startswith(f"Removed {1 - left} player")
    assert list(database.parent.iterdir()) == [database]
    assert sql(database, "SELECT count(*) FROM games") == [(left,)]
