"""The commands that look after the database: backup, restore and prune."""

import os
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest

from app.cli import main
from app.errors import CannotRun
from app.settings import Settings
from app.storage import faults, players
from app.storage.backup import back_up
from app.storage.locks import Locks
from app.storage.restore import restore
from tests.support.command import assert_one_line, mode_of, sql
from tests.support.remote import Remote
from tools.server import COMMAND, ROOT, Server, environment

NOBODY = 65534
as_root = pytest.mark.skipif(os.geteuid() != 0, reason="Only root can act for another user")


def deals_in(database):
    return [number for (number,) in sql(database, "SELECT number FROM games ORDER BY number")]


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_live_backup_restores_and_the_replaced_database_is_kept(run, tmp_path):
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
        [old_database] = server.database.parent.glob("clock-replaced-*")
        assert (done.returncode, str(old_database) in done.stdout) == (0, True)
        assert deals_in(old_database)[:2] == [1, 617]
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


def test_restore_refuses_while_a_server_runs_on_a_damaged_database(tmp_path, played_database):
    with Server(tmp_path) as server:
        with server.database.open("r+b") as file:
            file.write(bytes(100))
        with pytest.raises(CannotRun, match="is in use"):
            restore(played_database, server.database)
    assert restore(played_database, server.database).read_bytes()[:100] == bytes(100)


def test_the_database_is_in_use_until_its_last_server_stops(tmp_path, played_database):
    with Server(tmp_path) as server:
        Server(tmp_path).start().stop()
        with pytest.raises(CannotRun, match="is in use"):
            restore(played_database, server.database)
    assert list(server.database.parent.iterdir()) == [server.database]


@as_root
def test_a_restore_by_root_keeps_the_owner_and_the_mode(database, played_database):
    os.chown(database, NOBODY, NOBODY)
    database.chmod(0o640)
    restore(played_database, database)
    found = database.stat()
    assert (found.st_uid, found.st_gid, found.st_mode & 0o777) == (NOBODY, NOBODY, 0o640)


@as_root
def test_a_restore_by_root_into_an_empty_folder_is_for_the_folders_owner(tmp_path, played_database):
    os.chown(tmp_path, NOBODY, NOBODY)
    restore(played_database, tmp_path / "clock.sqlite3")
    assert (tmp_path / "clock.sqlite3").stat().st_uid == NOBODY


@as_root
@pytest.mark.parametrize("name", ["clock.sqlite3", "clock.sqlite3-wal", ""])
def test_a_message_about_permissions_names_the_file_at_fault(name):
    with tempfile.TemporaryDirectory() as folder:
        at_fault = Path(folder, name)
        at_fault.touch()
        Path(folder).chmod(0o777)
        at_fault.chmod(0o755)
        os.setresuid(NOBODY, NOBODY, 0)
        try:
            refusal = faults.diagnose(PermissionError(), Settings.read({"CLOCK_DATA_DIR": folder}))
        finally:
            os.setresuid(0, 0, 0)
    assert str(refusal).startswith(f"Cannot write to {at_fault}. ")


# This script runs a restore, and dies just before it renames its copy to the database's name.
KILLED_RESTORE = """
import os, sys
from pathlib import Path
from app.storage.restore import restore

def kill_at_last_step(event, arguments):
    if event == "os.rename" and str(arguments[1]) == sys.argv[2]:
        os._exit(9)

sys.addaudithook(kill_at_last_step)
restore(*map(Path, sys.argv[1:]))
"""


def test_a_killed_restore_leaves_the_database_intact_and_the_next_start_deletes_its_copy(
    tmp_path, played_database
):
    server = Server(tmp_path).start()
    Remote(server.url).play(1)
    # The game is still in the log.
    server.kill()
    killed = [sys.executable, "-c", KILLED_RESTORE, played_database, server.database]
    assert subprocess.run(killed, check=False).returncode == 9
    assert len(list(server.database.parent.glob("*.partial"))) == 1
    server.start().stop()
    assert deals_in(server.database) == [1]
    assert list(server.database.parent.glob("clock.sqlite3*")) == [server.database]


def test_restore_follows_a_symbolic_link(tmp_path, database, played_database):
    link = tmp_path / "link.sqlite3"
    link.symlink_to(database)
    sql(database, "DELETE FROM games")
    old_database = restore(played_database, link)
    assert (link.readlink(), deals_in(database), deals_in(old_database)) == (database, [617], [])


def test_restore_keeps_a_copy_where_there_are_no_hard_links(database, played_database, monkeypatch):
    def refuse(*_paths):
        raise PermissionError

    monkeypatch.setattr(Path, "hardlink_to", refuse)
    sql(database, "UPDATE games SET number = 1")
    assert (deals_in(restore(played_database, database)), deals_in(database)) == ([1], [617])


def test_a_restore_onto_a_new_machine_is_private(tmp_path, database):
    database.chmod(0o644)
    restored = tmp_path / "new" / "clock.sqlite3"
    restore(database, restored)
    assert (mode_of(restored.parent), mode_of(restored)) == (0o700, 0o600)


@pytest.mark.parametrize("mode", [0o600, 0o660])
def test_a_backup_is_written_privately_and_synced_then_renamed_with_the_databases_mode(
    tmp_path, database, monkeypatch, mode
):
    copy, synced = tmp_path / "copy", []

    def note_sync(file):
        synced.append((os.fstat(file.fileno()), copy.exists()))

    monkeypatch.setattr(os, "fsync", note_sync)
    database.chmod(mode)
    back_up(database, copy)
    [(partial, had_name)] = synced
    assert (partial.st_size, partial.st_mode & 0o777) == (copy.stat().st_size, 0o600)
    assert (had_name, mode_of(copy)) == (False, mode)


def test_prune_gives_up_on_a_write_lock_that_is_taken_once_it_has_started(database, monkeypatch):
    lock, create_app = Locks(database).write_lock(), main.create_app

    def create_app_and_lock(settings):
        app = create_app(settings)
        lock.acquire()
        return app

    monkeypatch.setattr(main, "create_app", create_app_and_lock)
    monkeypatch.setattr("app.storage.database.LOCK_WAIT_SECONDS", 0.05)
    with pytest.raises(CannotRun, match="is locked"):
        main._prune(None, Settings.read({"CLOCK_DATA_DIR": str(database.parent)}))
    lock.release()


BACKUP_ON_A_FULL_DISK = """
import resource, sys
from app.cli.main import main
resource.setrlimit(resource.RLIMIT_FSIZE, (40_000, 40_000))
sys.exit(main(["backup", sys.argv[1]]))
"""


def test_a_backup_to_a_full_disk_leaves_no_file(tmp_path, database):
    (tmp_path / "backups").mkdir()
    command = [sys.executable, "-B", "-c", BACKUP_ON_A_FULL_DISK, tmp_path / "backups" / "copy"]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert_one_line(done, "has room")
    assert contents(tmp_path / "backups") == {}


@pytest.mark.parametrize("offset", [0, 12288])
def test_a_backup_of_a_damaged_database_says_so(tmp_path, database, offset):
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(b"damage" * 7000)
    with pytest.raises(CannotRun, match="is damaged"):
        back_up(database, tmp_path / "copy")
    assert list(tmp_path.glob("copy*")) == []


SPOILT = {
    "empty": lambda intact: b"",
    "text": lambda intact: b"clock-patience: There is no database\n",
    "half": lambda intact: intact[: len(intact) // 2],
    "a byte short": lambda intact: intact[:-1],
    "overwritten": lambda intact: intact[:12288] + b"damage" * 700 + intact[16488:],
}


@pytest.mark.parametrize("how", SPOILT)
def test_restore_refuses_a_damaged_backup_and_changes_nothing(database, tmp_path, how):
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


def test_restore_replaces_a_damaged_database_and_never_overwrites_an_earlier_replaced_one(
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
def test_backup_and_prune_do_not_create_a_missing_database(run, tmp_path, command):
    assert_one_line(run(*command), "no database")
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(("days", "left"), [(400, 1), (401, 0)])
def test_prune_removes_players_whose_cookie_has_expired(run, database, days, left):
    sql(database, "UPDATE browsers SET seen_on = ?", str(players.today() - timedelta(days)))
    assert run("prune").stdout.startswith(f"Removed {1 - left} player")
    assert list(database.parent.iterdir()) == [database]
    assert sql(database, "SELECT count(*) FROM games") == [(left,)]
