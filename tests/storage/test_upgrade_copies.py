"""The copy of a SQLite file that is made before an upgrade, and the disk space that both need."""

import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from types import SimpleNamespace

import pytest

from app import __version__, folders
from app.errors import CannotRun
from app.storage import players, sqlite
from tests.support.command import mode_of, sql
from tests.support.waiting import until
from tools.server import ROOT


@pytest.fixture
def file(tmp_path):
    """The first release's database."""
    file = tmp_path / "data" / "clock.sqlite3"
    file.parent.mkdir()
    with closing(sqlite3.connect(file)) as old:
        old.executescript((ROOT / "tests/released/v1/database.sql").read_text())
    return file


@pytest.fixture
def database_url(file):
    return f"sqlite:///{file}"


def copy_expiring_in(file, days, version="2.2.0"):
    return file.with_stem(f"clock-before-{version}-until-{players.today() + timedelta(days)}")


def test_the_copy_has_the_databases_mode_and_the_log_says_when_it_expires(make_app, file, caplog):
    file.chmod(0o640)
    make_app()
    copy = copy_expiring_in(file, 30, __version__)
    assert mode_of(copy) == 0o640
    assert f"{copy}. The server will delete that copy after 30 days" in caplog.text


def test_a_start_deletes_expired_copies_and_no_other_file(make_app, file):
    make_app()
    others = ["clock-before-2.0.0", "clock-replaced-2020-01-01-1", "a-before-1-until-2020-01-01"]
    files = [copy_expiring_in(file, -1), copy_expiring_in(file, 0), *map(file.with_stem, others)]
    for each in files:
        each.touch()
    make_app()
    assert [each.exists() for each in files] == [False, True, True, True, True]


def test_a_running_server_deletes_a_copy_that_expires(player, file, monkeypatch):
    monkeypatch.setattr(sqlite, "CHECKPOINT_AFTER_SECONDS", 0.05)
    expired = copy_expiring_in(file, -1)
    expired.touch()
    player.save(3)
    until(lambda: not expired.exists())


def test_an_upgrade_without_enough_disk_space_says_how_much_it_needs_and_changes_nothing(
    make_app, file, monkeypatch
):
    sql(file, "CREATE TABLE filler AS SELECT zeroblob(2000000)")
    before = file.read_bytes()
    # The copy from an earlier attempt must be deleted before the space is measured.
    file.with_stem(f"clock-before-{__version__}-until-2999-01-01").touch()
    # The largest need that has been measured is 4.6 times the file.
    disk = SimpleNamespace(free=int(4.6 * len(before)))
    monkeypatch.setattr(shutil, "disk_usage", lambda _folder: disk)
    with pytest.raises(CannotRun, match=r"needs 11 MB free in .* has 9 MB") as refusal:
        make_app()
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], before)
    disk.free = int(re.search(r"(\d+) MB", str(refusal.value))[1]) * 1_000_000
    make_app()


@pytest.mark.parametrize("statement", ["DROP TABLE missing", "UPDATE games SET rule = NULL"])
def test_a_faulty_migration_is_not_called_damage_and_leaves_one_copy(
    make_app, file, tmp_path, monkeypatch, statement
):
    migrations = shutil.copytree(folders.MIGRATIONS, tmp_path / "migrations")
    with max((migrations / "versions").glob("*.py")).open("a") as last:
        last.write(f"    op.execute({statement!r})\n")
    monkeypatch.setattr(folders, "MIGRATIONS", migrations)
    copy_expiring_in(file, 29, __version__).touch()
    with pytest.raises(CannotRun, match=r"A statement failed .*(no such table|NOT NULL)"):
        make_app()
    assert sql(file, "SELECT version_num FROM alembic_version") == [("0001",)]
    assert list(file.parent.glob("clock-before-*")) == [copy_expiring_in(file, 30, __version__)]


def test_a_header_with_an_unknown_format_is_still_called_damage(make_app, file):
    with file.open("r+b") as opened:
        # This byte is the schema's format, from 1 to 4.
        opened.seek(47)
        opened.write(b"\x09")
    with pytest.raises(CannotRun, match="is damaged"):
        make_app()
