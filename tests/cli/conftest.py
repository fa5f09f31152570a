import shutil
import subprocess

import pytest

from tests.support.remote import Remote
from tools.server import COMMAND, Server, environment


@pytest.fixture
def run(tmp_path):
    def run(*arguments, **settings):
        return subprocess.run(
            [*COMMAND, *map(str, arguments)],
            env=environment(tmp_path, **settings),
            capture_output=True,
            text=True,
            timeout=60,
        )

    return run


@pytest.fixture(scope="package")
def played_database(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("played")) as server:
        Remote(server.url).play(617)
    return server.database


@pytest.fixture
def database(played_database, tmp_path):
    """A stopped server's database, with one game in it."""
    return shutil.copytree(played_database.parent, tmp_path / "data") / played_database.name
