"""The server stops cleanly, whenever and however often it is signalled."""

import signal
import sys
from contextlib import suppress

import psutil
import pytest

from tests.support.command import sql
from tests.support.remote import Remote
from tests.support.waiting import is_listening
from tools.server import COMMAND, Server

# This script runs the real command, but signals each process as that process begins a checkpoint.
SIGNAL_AT_CHECKPOINTS = """
import multiprocessing, os, signal, sys
from pathlib import Path
from sqlalchemy import Engine, event
from app.cli.main import main

@event.listens_for(Engine, "do_execute")
def interrupt(_cursor, statement, _parameters, _context):
    is_worker = multiprocessing.parent_process() is not None
    if "wal_checkpoint" in statement and (is_worker or "--workers" not in sys.argv):
        Path("signalled").touch()
        if is_worker:
            os.kill(os.getppid(), signal.SIGTERM)
        os.kill(os.getpid(), signal.SIGTERM)

if __name__ == "__main__":
    sys.exit(main())
"""


def assert_stopped_cleanly(server):
    assert server.process.wait(timeout=30) == 0
    assert server.log.read_text() == ""
    assert not is_listening(server.port)
    assert list(server.database.parent.iterdir()) == [server.database]


@pytest.fixture
def without_nohup():
    """If the tests run under nohup, a server would inherit that, and rightly ignore SIGHUP."""
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)
    yield
    signal.signal(signal.SIGHUP, inherited)


@pytest.mark.wide
@pytest.mark.usefixtures("without_nohup")
@pytest.mark.parametrize(
    ("stop", "workers"), [(signal.SIGINT, "1"), (signal.SIGTERM, "2"), (signal.SIGHUP, "2")]
)
def test_a_signal_stops_it_cleanly(tmp_path, stop, workers):
    with Server(tmp_path, [*COMMAND, "--workers", workers]) as server:
        assert Remote(server.url).play(617)["result"]["sorted"] == 34
        server.process.send_signal(stop)
        assert_stopped_cleanly(server)
    assert sql(server.database, "SELECT number, sorted FROM games") == [(617, 34)]


@pytest.mark.wide
@pytest.mark.parametrize("arguments", [[], ["--workers", "2"]])
def test_signals_wait_while_the_database_is_opened_and_closed(tmp_path, arguments):
    script = tmp_path / "interrupted.py"
    script.write_text(SIGNAL_AT_CHECKPOINTS)
    with Server(tmp_path, [sys.executable, str(script), *arguments]) as server:
        assert_stopped_cleanly(server)
    assert (tmp_path / "signalled").exists()


SHORT_STOP_TIMEOUT = """
import sys
from app.cli import main, server
server._STOP_SECONDS = 0.2
sys.exit(main.main())
"""


def test_a_worker_that_is_frozen_does_not_hold_up_a_stop(tmp_path):
    with Server(tmp_path, [sys.executable, "-c", SHORT_STOP_TIMEOUT, "--workers", "2"]) as server:
        Remote(server.url).play(617)
        children = psutil.Process(server.process.pid).children()
        worker = next(child for child in children if "spawn_main" in " ".join(child.cmdline()))
        worker.suspend()
        try:
            server.stop()
        finally:
            with suppress(psutil.NoSuchProcess):
                worker.resume()
    assert f"Worker {worker.pid} did not stop in time" in server.log.read_text()
    assert sql(server.database, "SELECT number FROM games") == [(617,)]
