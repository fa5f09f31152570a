"""The server under many connections. bench/crowd.py has the timings."""

import asyncio
import io
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import requests
from flask import Flask, request

from app.cli.gateway import Gateway
from app.settings import Settings
from tests.support.remote import Remote
from tools.server import COMMAND, Server

WHOLE = {"type": "http.request", "body": b"", "more_body": False}


@pytest.fixture(scope="module")
def own_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("crowd")) as server:
        yield server


def connect(stack, server, sent=b""):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), 30))
    connection.sendall(sent)
    return connection


def test_twenty_stalled_uploads_hold_nobody_up(own_server):
    head = b"POST /api/v1/games HTTP/1.1\r\nHost: x\r\nContent-Length: 19\r\n"
    halves = [head, head + b"Content-Type: application/json\r\n\r\n{"]
    with ExitStack() as stack:
        stalled = [connect(stack, own_server, half) for half in halves * 20]
        assert Remote(own_server.url).play(617)["position"]["phase"] == "stopped"
        # They were still waiting, not dropped.
        stalled[1].sendall(b'"rule": "classic"}')
        assert stalled[1].recv(12) == b"HTTP/1.1 201"


@pytest.mark.parametrize(("limit", "all_stay"), [("-Sn 256", True), ("-n 256", False)])
def test_idle_connections_hold_nobody_up_with_few_open_files(tmp_path, limit, all_stay):
    command = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh", *COMMAND]
    ask = b"HEAD /robots.txt HTTP/1.1\r\nHost: x\r\n\r\n"
    with Server(tmp_path, command) as server, ExitStack() as stack:
        idle = []
        for _ in range(600):
            idle.append(connect(stack, server, ask))
            assert idle[-1].recv(4096).startswith(b"HTTP/1.1 200")
        assert Remote(server.url).play(617)["position"]["phase"] == "stopped"
        if all_stay:
            idle[0].sendall(ask)
        assert bool(idle[0].recv(1)) == all_stay
    assert server.log.read_text() == ""


@pytest.mark.parametrize(
    ("busy_with", "free"),
    [
        ("/api/v1/games", [("b", "/api/v1/saves"), ("a", "/en/"), ("a", "/api/v1/export")]),
        ("/api/v1/import", [("b", "/api/v1/saves"), ("a", "/api/v1/saves")]),
        ("/api/v1/spare-deals?count=4", [("a", "/api/v1/spare-deals?count=1")]),
    ],
)
def test_six_slow_requests_from_one_address_take_one_thread(busy_with, free):
    app, release, running = Flask("lanes"), threading.Event(), []

    @app.before_request
    def work():
        if "Slow" in request.headers:
            running.append(request.path)
            release.wait()
        return ""

    gateway = Gateway(app, Settings.read({"CLOCK_TRUSTED_PROXIES": "1"}))

    async def ask(address, target, *headers):
        path, _, query = target.partition("?")
        scope = {
            "method": "GET",
            "http_version": "1.1",
            "client": ("proxy", 1),
            "path": path,
            "raw_path": path.encode(),
            "query_string": query.encode(),
            "headers": [(b"x-forwarded-for", address.encode()), *headers],
        }
        sent = asyncio.Queue()
        await gateway(scope, lambda: asyncio.sleep(0, WHOLE), sent.put)
        return sent.get_nowait()["status"]

    async def crowd():
        slow = asyncio.gather(*(ask("a", busy_with, (b"slow", b"1")) for _ in range(6)))
        try:
            while not running:
                await asyncio.sleep(0.01)
            for address, target in free:
                assert await asyncio.wait_for(ask(address, target), 30) == 200
            assert len(running) == 1
        finally:
            release.set()
        assert await slow == [200] * 6

    # Playwright may have an event loop running in this thread.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, crowd()).result()


def test_a_body_in_chunks_is_read(own_server):
    body = io.BytesIO(b'{"rule": "classic"}')
    headers = {"Content-Type": "application/json"}
    reply = requests.post(f"{own_server.url}/api/v1/games", iter(body), headers=headers, timeout=30)
    assert reply.status_code == 201


@pytest.mark.parametrize(
    ("header", "status"),
    [
        ("Content-Length: 99999999999", 413),
        ("Content-Length: x", 400),
        ("Transfer-Encoding: x", 400),
        ("X: " + "x" * 33_000, 431),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_the_server_itself_refuses_is_a_problem_document(own_server, header, status):
    with socket.create_connection(("127.0.0.1", own_server.port)) as connection:
        connection.sendall(f"POST /api/v1/import HTTP/1.1\r\nHost: x\r\n{header}\r\n\r\n".encode())
        with connection.makefile("rb") as reply:
            head, body = reply.read().split(b"\r\n\r\n")
    assert b"application/problem+json" in head
    assert json.loads(body)["status"] == status
