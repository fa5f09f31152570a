import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, event, inspect
from sqlalchemy.pool import NullPool

from app import folders
from app.errors import CannotRun
from app.settings import Settings
from app.storage import startup
from app.storage.tables import metadata
from tests.support.remote import Remote
from tools.server import ROOT, Server

DROP_OURS = [f"DROP TABLE {table.name}" for table in reversed(metadata.sorted_tables)]


def test_the_tables_match_the_migrations(engine):
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_migration_that_fails_leaves_nothing_behind(database_url, tmp_path):
    (tmp_path / "data").mkdir()
    settings = Settings.read({"CLOCK_DATABASE_URL": database_url})
    engine = create_engine(settings.database_url, poolclass=NullPool)

    @event.listens_for(engine, "before_cursor_execute")
    def fail_half_way(_connection, _cursor, statement, *_rest):
        if "CREATE TABLE games" in statement:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        startup.prepare(engine, settings.sqlite_file)
    assert inspect(engine).get_table_names() == []


def test_a_newer_releases_database_is_refused(engine, make_app):
    with engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(CannotRun, match="newer release"):
        make_app()


@pytest.mark.parametrize(
    "statements",
    [
        ["DROP TABLE alembic_version"],
        DROP_OURS,
        [*DROP_OURS, "UPDATE alembic_version SET version_num = 'ab'"],
    ],
)
def test_another_programs_database_is_refused(engine, make_app, statements):
    with engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(statement)
    with pytest.raises(CannotRun, match="another program's"):
        make_app()


@pytest.mark.sweep
def test_four_processes_start_together_and_any_serves_any_player(tmp_path, database_url):
    servers = [Server(tmp_path / str(n), CLOCK_DATABASE_URL=database_url) for n in range(4)]
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(Server.start, servers))
        remote = Remote(servers[0].url)
        game = remote.start(12)
        for revision, server in enumerate(servers):
            reply = remote.act(game, "reveal", "place", url=server.url, revision=revision)
        assert reply.json()["position"]["step"] == 8
    finally:
        for server in servers:
            server.stop()


def test_a_migration_is_drafted_from_the_tables(tmp_path):
    for folder in ("app", "migrations", "tools"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    with (tmp_path / "app" / "storage" / "tables.py").open("a") as tables:
        tables.write('games.append_column(Column("shared_at", _Timestamp))\n')
    subprocess.run([sys.executable, "-m", "tools.migration", "Note it"], cwd=tmp_path, check=True)
    (draft,) = (tmp_path / "migrations" / "versions").glob("*_note_it.py")
    assert "op.add_column('games', sa.Column('shared_at', sa.BigInteger()" in draft.read_text()
    assert draft.read_text().count("op.") == 1


def test_a_migration_that_rebuilds_the_players_deletes_no_game(
    player, make_app, tmp_path, monkeypatch
):
    player.play(617)
    migrations = shutil.copytree(folders.MIGRATIONS, tmp_path / "migrations")
    last = max(path.name[:4] for path in (migrations / "versions").glob("*.py"))
    (migrations / "versions" / "9000_rebuild.py").write_text(f"""
from alembic import op
revision, down_revision = "9000", "{last}"
def upgrade():
    recreate = "always" if op.get_bind().dialect.name == "sqlite" else "auto"
    with op.batch_alter_table("players", recreate=recreate) as players:
        players.alter_column("settings", nullable=True)
""")
    monkeypatch.setattr(folders, "MIGRATIONS", migrations)
    make_app()
    assert player.record()["finished"] == 1


@pytest.mark.postgres
def test_a_start_times_out_waiting_for_another_hosts_migration(postgres, make_app, monkeypatch):
    monkeypatch.setattr(startup, "_POSTGRES_LOCK_WAIT", "50ms")
    given = {"CLOCK_DATABASE_URL": postgres.new_database()}
    other = create_engine(Settings.read(given).database_url, poolclass=NullPool)
    with ThreadPoolExecutor(1) as pool, other.begin() as migrating:
        migrating.exec_driver_sql(f"SELECT pg_advisory_xact_lock({startup._MIGRATION_LOCK})")
        with pytest.raises(CannotRun, match="lock timeout"):
            pool.submit(make_app, **given).result(timeout=10)
