import pytest
from hypothesis import settings

from app.factory import create_app
from app.settings import Settings
from app.storage.database import close, db
from tests.support.api import Player
from tests.support.postgres import Postgres
from tools.server import Server

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--postgres", action="store_true", help="store games in PostgreSQL")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """For a test marked `wide`, run the first case in `make test` and mark the rest as `sweep`."""
    seen = set()
    for item in items:
        if item.get_closest_marker("wide") and item.function in seen:
            item.add_marker(pytest.mark.sweep)
        seen.add(item.function)


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as running:
        yield running


@pytest.fixture
def database_url(request, tmp_path):
    """An empty database of the kind under test."""
    if request.config.getoption("postgres"):
        return request.getfixturevalue("postgres").new_database()
    return f"sqlite:///{tmp_path / 'data' / 'clock.sqlite3'}"


@pytest.fixture
def make_app(database_url):
    apps = []

    def make(**environment):
        given = {"CLOCK_DATABASE_URL": database_url, "CLOCK_RATE_LIMIT": "off"} | environment
        apps.append(create_app(Settings.read(given)))
        return apps[-1]

    yield make
    for app in apps:
        close(app)


@pytest.fixture
def app(make_app):
    return make_app()


@pytest.fixture
def engine(app):
    with app.app_context():
        return db.engine


@pytest.fixture
def player(app):
    return Player(app.test_client())


@pytest.fixture
def stranger(app):
    return Player(app.test_client())


@pytest.fixture
def own_server(tmp_path, database_url):
    """A real server that a test may stop or damage."""
    with Server(tmp_path, CLOCK_DATABASE_URL=database_url) as server:
        yield server
