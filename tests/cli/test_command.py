import os
import pty
import re
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta

import psutil
import pytest
import segno

from app import __version__
from app.cli.addresses import likeliest_first, qr_code
from app.cli.server import listen
from app.errors import CannotRun
from app.settings import Settings
from tests.support.command import assert_one_line, sql
from tests.support.remote import Remote
from tests.support.waiting import free_port, is_listening, until
from tools.server import COMMAND, ROOT, Server, environment


def test_help_and_version(run):
    assert run("--version").stdout == f"clock-patience {__version__}\n"
    text = run("--help").stdout
    assert all(word in text for word in ("--lan", "backup", "restore", "prune", "CLOCK_DATA_DIR"))


@pytest.mark.sweep
def test_workers_do_not_outlive_a_killed_server(tmp_path):
    server = Server(tmp_path, [*COMMAND, "--workers", "2"]).start()
    Remote(server.url).start()
    assert len(psutil.Process(server.process.pid).children()) >= 2
    server.kill()
    assert until(lambda: not is_listening(server.port))


@pytest.mark.sweep
def test_a_worker_that_dies_is_named_and_replaced(tmp_path):
    with Server(tmp_path, [*COMMAND, "--workers", "2"]) as server:
        Remote(server.url).start()
        children = psutil.Process(server.process.pid).children()
        worker = next(child for child in children if "spawn_main" in str(child.cmdline()))
        worker.kill()
        assert f"Worker {worker.pid} ended with SIGKILL" in until(server.log.read_text)
        assert Remote(server.url).play(617)["result"]["sorted"] == 34


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")
def test_listening_on_all_ipv6_addresses_accepts_ipv4_too():
    with listen("::", 0) as listener:
        assert is_listening(listener.getsockname()[1])


def test_port_and_database_url_are_ignored_outside_a_container(tmp_path):
    port, theirs = free_port(), tmp_path / "theirs.sqlite3"
    with Server(tmp_path, PORT=str(port), DATABASE_URL=f"sqlite:///{theirs}") as server:
        assert (server.port != port, server.database.exists(), theirs.exists()) == (
            True,
            True,
            False,
        )


def test_a_busy_port(run, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        assert_one_line(run("--port", busy.getsockname()[1]), "is in use", "--port")
    assert not (tmp_path / "data").exists()


def test_an_unwritable_data_folder(run, tmp_path):
    (tmp_path / "file").touch()
    done = run("--port", 0, CLOCK_DATA_DIR=str(tmp_path / "file" / "data"))
    assert_one_line(done, "Cannot write", "CLOCK_DATA_DIR")


def test_an_unreachable_database(run):
    done = run("--port", 0, CLOCK_DATABASE_URL=f"postgresql://u:secret@127.0.0.1:{free_port()}/x")
    assert_one_line(done, "Check that it is running")
    assert "secret" not in done.stderr


@pytest.mark.parametrize("offset", [0, 4096 * 3])
def test_a_damaged_database_is_left_untouched(run, database, offset):
    sql(database, "PRAGMA wal_checkpoint(TRUNCATE)")
    with database.open("r+b") as file:
        file.seek(offset)
        file.write(b"damage" * 700)
    before = database.read_bytes()
    assert_one_line(run("--port", 0), "is damaged", "Restore a backup")
    assert database.read_bytes() == before


def test_a_newer_database_is_left_untouched(run, database):
    sql(database, "UPDATE alembic_version SET version_num = '9999'")
    before = database.read_bytes()
    assert_one_line(run("--port", 0), "newer release", "Upgrade")
    assert database.read_bytes() == before


@pytest.mark.wide
@pytest.mark.parametrize(
    "name", ["DATABASE_URL", "RATE_LIMIT", "RATE_LIMIT_STORE", "TRUSTED_PROXIES"]
)
def test_a_bad_setting_is_named(run, name):
    settings = {"CLOCK_RATE_LIMIT": "5", f"CLOCK_{name}": "nonsense"}
    assert_one_line(run("--port", 0, **settings), f"CLOCK_{name}")


def test_lan_prints_the_address_a_qr_code_and_the_local_name(tmp_path):
    with Server(tmp_path, [*COMMAND, "--lan", "--host", "127.0.0.1"]) as server:
        Remote(server.url).start()
        server.process.terminate()
        printed = server.process.stdout.read()
    assert f"open {server.url}/" in printed
    assert printed.count("█") > 100
    assert f".local:{server.port}/" in printed


def test_the_qr_code_sets_its_own_colours_and_suits_the_terminals_code_page():
    url = "http://192.168.1.20:8000/"
    squares = [list(row) for row in segno.make(url, micro=False).matrix_iter(border=2)]
    plain = qr_code(url, "cp932").encode("cp932").decode().splitlines()
    assert [[int(c == "40") for c in re.findall(r"(40|107)m  ", row)] for row in plain] == squares
    # Light squares are drawn in white, on black.
    compact = [row.removeprefix("\x1b[97;40m")[:-4] for row in qr_code(url, "utf-8").splitlines()]
    assert [[int(half not in "█▀") for half in row] for row in compact] == squares[::2]


def test_a_home_networks_address_comes_first():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.4", "10.0.0.5", "192.168.1.20"]
    assert likeliest_first(found) == ["192.168.1.20", "10.0.0.5", "172.17.0.1"]


def test_it_opens_a_browser_from_a_terminal_and_only_then(tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(
        f"#!{sys.executable}\nimport sys\nprint(sys.argv[1], file=open('opened', 'a'))"
    )
    browser.chmod(0o755)
    with Server(tmp_path, BROWSER=str(browser)) as server:
        Remote(server.url).start()

    port, (ours, theirs) = free_port(), pty.openpty()
    settings = environment(tmp_path, BROWSER=str(browser))
    command = [*COMMAND, "--port", str(port)]
    with subprocess.Popen(command, cwd=tmp_path, env=settings, stdout=theirs) as process:
        try:
            until(lambda: opened.exists() and str(port) in opened.read_text())
        finally:
            process.terminate()
    os.close(ours)
    os.close(theirs)
    assert opened.read_text() == f"http://127.0.0.1:{port}/\n"


def test_an_upgrade_first_keeps_a_copy_and_says_where(tmp_path):
    server = Server(tmp_path)
    server.database.parent.mkdir()
    with closing(sqlite3.connect(server.database)) as database:
        database.executescript((ROOT / "tests/released/v3/database.sql").read_text())
    for _ in range(2):
        server.start().stop()
    [copy] = server.database.parent.glob(f"clock-before-{__version__}-*.sqlite3")
    assert server.log.read_text().count(str(copy)) == 1
    assert sql(copy, "SELECT version_num, count(*) FROM alembic_version, games") == [("0003", 3)]


def test_the_changelog_begins_with_this_release():
    assert re.search("## (.+)", (ROOT / "CHANGELOG.md").read_text("utf-8"))[1] == __version__


@pytest.mark.sweep
def test_a_worker_that_cannot_start_says_why_and_is_replaced_after_a_pause(tmp_path):
    with Server(tmp_path, [*COMMAND, "--workers", "2"]) as server:
        Remote(server.url).start()
        sql(server.database, "UPDATE alembic_version SET version_num = '9999'")
        workers = psutil.Process(server.process.pid).children()
        next(each for each in workers if "spawn_main" in " ".join(each.cmdline())).kill()
        until(lambda: server.log.read_text().count("It is replaced") >= 2)
    log = server.log.read_text()
    first, second = map(datetime.fromisoformat, re.findall(r"(.+) ERROR Worker", log)[:2])
    assert ("newer release" in log, "Traceback" in log) == (True, False)
    assert second - first >= timedelta(seconds=2)


@pytest.mark.parametrize("rate", ["0", "0/hour", "10/second; 0/day"])
def test_a_rate_that_would_refuse_everything_is_refused(rate):
    with pytest.raises(CannotRun, match="CLOCK_RATE_LIMIT to off"):
        Settings.read({"CLOCK_RATE_LIMIT": rate})


@pytest.mark.parametrize(
    ("flags", "host", "workers"), [([], "localhost", "1"), (["--lan"], "127.0.0.1", "2")], ids=str
)
def test_only_under_lan_does_a_link_name_the_address_that_is_listened_on(
    tmp_path, flags, host, workers
):
    with Server(
        tmp_path, [*COMMAND, "--host", "127.0.0.1", "--workers", workers, *flags]
    ) as server:
        made = Remote(f"http://localhost:{server.port}").call("POST", "/link-codes").json()
    assert made["url"].startswith(f"http://{host}:{server.port}/en/")
