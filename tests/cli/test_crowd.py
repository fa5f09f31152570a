"""The server under many connections. bench/crowd.py has the timings."""

import io
import socket
import struct
from contextlib import ExitStack

import pytest
import requests

from tests.support.remote import Remote
from tools.server import COMMAND, Server


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crowd")) as server:
        yield server


def connect(stack, server, sent=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
    connection.sendall(sent)
    return connection


def test_stalled_uploads_do_not_block_other_requests(own_server):
    head = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 19\r\n"
    halves = [head, head + b"Content-Type: application/json\r\n\r\n{"]
    with ExitStack() as stack:
        stalled = [connect(stack, own_server, half) for half in halves * 20]
        assert Remote(own_server.url).play(617)["position"]["phase"] == "stopped"
        # The stalled connections are still open, and can finish their requests.
        stalled[1].sendall(b'"rule": "classic"}')
        assert stalled[1].recv(12) == b"HTTP/1.1 201"


def test_idle_connections_block_no_request_though_the_open_file_limit_starts_low(tmp_path):
    command = ["sh", "-c", 'ulimit -Sn 256; exec "$@"', "sh", *COMMAND]
    with Server(tmp_path, command) as server, ExitStack() as stack:
        idle = [connect(stack, server) for _ in range(600)]
        assert Remote(server.url).play(617)["position"]["phase"] == "stopped"
        idle[0].sendall(b"HEAD /robots.txt HTTP/1.1\r\nHost: x\r\n\r\n")
        assert idle[0].recv(12) == b"HTTP/1.1 200"
    assert server.log.read_text() == ""


def test_the_server_survives_connections_that_are_reset_before_they_are_accepted(own_server):
    for _ in range(300):
        with socket.create_connection(("127.0.0.1", own_server.port)) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    assert Remote(own_server.url).start()["deal"] == 617


def test_a_probe_that_half_closes_is_answered(own_server):
    with ExitStack() as stack:
        for _ in range(20):
            probe = connect(stack, own_server, b"GET /healthz HTTP/1.0\r\n\r\n")
            probe.shutdown(socket.SHUT_WR)
            assert probe.recv(12) == b"HTTP/1.0 200"


def test_a_body_in_chunks_is_read(own_server):
    body = io.BytesIO(b'{"rule": "classic"}')
    headers = {"Content-Type": "application/json"}
    reply = requests.post(f"{own_server.url}/api/v1/games", iter(body), headers=headers, timeout=30)
    assert reply.status_code == 201


@pytest.mark.parametrize(
    ("header", "status"), [("Content-Length: 99999999999", b"413"), ("Content-Length: x", b"400")]
)
def test_a_bad_content_length_is_refused_before_the_body_is_read(own_server, header, status):
    head = f"POST /api/v1/import HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode()
    with ExitStack() as stack:
        assert connect(stack, own_server, head).recv(12)[-3:] == status
