"""Many requests at once, against a real server."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.api import actions_for
from tests.support.remote import Remote


def race(request):
    with ThreadPoolExecutor(16) as pool:
        return sorted(pool.map(lambda _: request().status_code, range(16)))


@pytest.fixture
def remote(own_server):
    return Remote(own_server.url)


def test_racing_saves_lose_no_update(remote):
    game = remote.start(12)
    assert race(lambda: remote.act(game, "reveal", "place")) == [200] * 16
    game = remote.start(12)
    assert (game["revision"], game["position"]["step"]) == (16, 32)


def test_of_racing_saves_at_one_revision_exactly_one_wins(remote):
    game = remote.start(617)
    assert race(lambda: remote.act(game, *actions_for(617), revision=0)) == [200] + [409] * 15
    assert remote.finished() == 1


def test_racing_starts_make_one_game(remote):
    remote.start(1)
    body = {"rule": "classic", "deal": 617}
    assert race(lambda: remote.call("POST", "/games", body)) == [200] * 15 + [201]


def test_twenty_stalled_connections_do_not_block_another_player(own_server, remote):
    head = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 19\r\n"
    halves = [head, head + b"Content-Type: application/json\r\n\r\n{"]
    with ExitStack() as stack:
        for half in halves * 10:
            stalled = stack.enter_context(socket.create_connection(("127.0.0.1", own_server.port)))
            stalled.sendall(half)
        assert remote.play(617)["position"]["phase"] == "stopped"
        # They were still waiting, not dropped.
        stalled.sendall(b'"rule": "classic"}')
        assert stalled.recv(12) == b"HTTP/1.1 201"


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Content-Length: 99999999999", 413),
        ("Content-Length: x", 400),
        ("Transfer-Encoding: x", 400),
    ],
)
def test_what_the_server_itself_refuses_is_a_problem_document(own_server, header, status):
    with socket.create_connection(("127.0.0.1", own_server.port)) as connection:
        connection.sendall(f"POST /api/v1/import HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
        with connection.makefile("rb") as reply:
            head, body = reply.read().split(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["status"] == status
