import errno
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest
import requests
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from app.settings import Settings
from app.storage import database, faults
from tests.support.api import Player, actions_for, export_of, problem
from tests.support.remote import Remote


def assert_unavailable(response):
    assert problem(response)[:2] == (503, "database_unavailable")
    assert int(response.headers["Retry-After"]) > 0


def on_every_connection(engine, statement):
    engine.dispose()

    @event.listens_for(engine, "connect")
    def run(connection, _record):
        connection.execute(statement)
        connection.commit()


@pytest.fixture(autouse=True)
def short_lock_wait(monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.1)


def test_a_locked_database_is_503_until_it_is_free(app, player):
    game = player.start()
    with app.app_context():
        engine = database.db.engine
    with engine.begin() as other:
        other.exec_driver_sql("BEGIN")
        other.exec_driver_sql("UPDATE games SET step = step")
        assert_unavailable(player.act(game, "reveal"))
        assert player.reload(game) == game
    assert player.act(game, "reveal").status_code == 200


def test_an_unwritable_database_is_503_and_still_reads(engine, player, stranger, caplog):
    game = player.start()
    read_only = {
        "sqlite": "PRAGMA query_only = ON",
        "postgresql": "SET default_transaction_read_only = on",
    }
    on_every_connection(engine, read_only[engine.name])
    assert_unavailable(player.act(game, *actions_for(617)))
    assert player.reload(game) == game
    refused = stranger.post("/games", {"rule": "classic"})
    assert_unavailable(refused)
    assert "Set-Cookie" not in refused.headers
    assert "The database failed" in caplog.text
    assert player.client.get_cookie("clock_player").value not in caplog.text


def test_a_write_that_fills_the_database_is_rolled_back(engine, player):
    if engine.name == "sqlite":
        on_every_connection(engine, "PRAGMA max_page_count = 20")
    else:
        # PostgreSQL has no quota to set. A row that it refuses part way has the same effect.
        with engine.begin() as connection:
            connection.exec_driver_sql("ALTER TABLE games ADD CHECK (number < 400)")
    refused = player.post("/import", export_of(*range(1, 500)))
    assert_unavailable(refused)
    assert "Set-Cookie" not in refused.headers
    with engine.connect() as connection:
        for table in ("players", "games"):
            assert connection.exec_driver_sql(f"SELECT count(*) FROM {table}").scalar() == 0


def test_health_follows_the_database(engine, player):
    assert player.client.get("/healthz").json == {"status": "ok"}
    player.choose(language="ja")
    with engine.begin() as connection:
        connection.exec_driver_sql("ALTER TABLE players RENAME TO elsewhere")
    assert_unavailable(player.client.get("/healthz"))
    assert player.client.get("/", follow_redirects=True).status_code == 200


@pytest.mark.postgres
def test_restarting_postgresql_needs_no_restart_of_the_app(postgres, own_server):
    remote = Remote(own_server.url)
    game = remote.start()
    postgres.stop()
    postgres.start()
    assert remote.act(game, "reveal").status_code == 200
    postgres.stop()
    try:
        assert remote.act(game, "place").status_code == 503
    finally:
        postgres.start()
    assert remote.act(game, "place").json()["position"]["step"] == 2


@pytest.mark.postgres
def test_a_frozen_postgresql_times_out_and_the_game_still_opens(postgres, own_server):
    remote = Remote(own_server.url)
    game = remote.start()
    with postgres.frozen():
        page = requests.get(own_server.url, cookies=remote.cookies, timeout=30)
        assert (page.status_code, page.url) == (200, f"{own_server.url}/en/")
        assert requests.get(f"{own_server.url}/healthz", timeout=30).status_code == 503
    assert remote.act(game, "reveal").status_code == 200


@pytest.mark.postgres
def test_a_sql_ascii_database_serves(postgres, make_app):
    url = postgres.new_database("--encoding=SQL_ASCII", "--locale=C", "--template=template0")
    assert (
        Player(make_app(CLOCK_DATABASE_URL=url).test_client()).play(617)["result"]["sorted"] == 34
    )


def test_connections_opened_while_the_file_was_read_only_are_replaced(engine, player):
    if engine.name != "sqlite":
        pytest.skip("Only SQLite has a file")
    game = player.start()
    engine.dispose()

    # Root ignores file modes, so open the connections read-only, as SQLite does with such a file.
    def read_only(*_how):
        return sqlite3.connect(
            f"file:{engine.url.database}?mode=ro", uri=True, isolation_level=None
        )

    event.listen(engine, "do_connect", read_only)
    assert_unavailable(player.act(game, "reveal"))
    for connection in [engine.connect() for _ in range(4)]:
        connection.close()
    event.remove(engine, "do_connect", read_only)
    # The first write on a read-only connection fails, and all such connections are then replaced.
    assert_unavailable(player.act(game, "reveal"))
    assert [player.act(game, "reveal", "place").status_code for _ in range(4)] == [200] * 4


def test_no_statement_needs_a_new_sqlite(engine, player):
    """RHEL 9 has 3.34, which lacks RETURNING."""
    statements = []
    event.listen(engine, "before_cursor_execute", lambda _, __, sql, *___: statements.append(sql))
    player.play(617)
    player.save(step=3)
    player.post("/import", export_of(1, 617))
    assert any(sql.startswith("INSERT INTO games") for sql in statements)
    assert [sql for sql in statements if "RETURNING" in sql] == []


def test_a_full_disk_is_reported_as_full(tmp_path):
    full = sqlite3.OperationalError()
    full.sqlite_errorcode = sqlite3.SQLITE_FULL
    settings = Settings.read({"CLOCK_DATA_DIR": str(tmp_path)})
    for error in (OSError(errno.ENOSPC, "No space"), OperationalError("", None, full)):
        assert "is full" in str(faults.diagnose(error, settings))


def test_after_one_write_times_out_on_a_lock_later_writes_fail_at_once(engine, player):
    if engine.name != "sqlite":
        pytest.skip("Only SQLite has one lock for all")
    game, waits = player.start(), []

    @event.listens_for(engine, "before_cursor_execute")
    def note_wait(_connection, cursor, statement, *_rest):
        if statement == "BEGIN IMMEDIATE":
            waits.append(cursor.execute("PRAGMA busy_timeout").fetchone()[0])

    with closing(sqlite3.connect(engine.url.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        for _ in range(3):
            assert_unavailable(player.act(game, "reveal"))
    assert [player.act(game).status_code for _ in range(2)] == [200, 200]
    assert waits == [100, 0, 0, 0, 100]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process")
def test_an_import_that_fills_the_disk_frees_the_space_that_it_used(own_server):
    if "sqlite" not in own_server.settings["CLOCK_DATABASE_URL"]:
        pytest.skip("Only SQLite has this log")
    remote = Remote(own_server.url)
    remote.play(617)
    psutil.Process(own_server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (400_000, 400_000))
    assert remote.call("POST", "/import", export_of(*range(1, 3000))).status_code == 503
    assert own_server.database.with_suffix(".sqlite3-wal").stat().st_size == 0
    assert remote.play(1)["result"]["sorted"] == 49


@pytest.mark.postgres
@pytest.mark.parametrize(("query", "seconds"), [("", "10"), ("?connect_timeout=25", "25")])
def test_a_connect_timeout_in_the_url_overrides_the_default(postgres, make_app, query, seconds):
    app = make_app(CLOCK_DATABASE_URL=postgres.new_database() + query)
    with app.app_context(), database.reading() as connection:
        used = connection.connection.driver_connection.info.get_parameters()
    assert used["connect_timeout"] == seconds
