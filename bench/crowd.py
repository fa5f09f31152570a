"""A crowd: idle connections, a school arriving at once, one greedy address, and a full core."""

import json
import multiprocessing
import re
import resource
import socket
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from multiprocessing.synchronize import Event
from pathlib import Path
from statistics import median, quantiles

import psutil

from tools import releases
from tools.server import COMMAND, Server

from .client import LIMIT_ON, Client, export_of, megabytes, milliseconds, steps_saved
from .page import EARLIER

PUPILS = 400
SAVE_EVERY = 2.5
_MANY_SAVES = [
    {"rule": "full-practice", "deal": deal, "origin": "picked", "step": 3, "ended": True}
    | {"moves": 3}
    for deal in range(1, 201)
]
# The most expensive requests of each kind that the API takes.
_GREEDY: dict[str, tuple[str, str, object]] = {
    "30 spares that are complete": (
        "GET",
        "/api/v1/spare-deals?count=30&complete_under=classic",
        None,
    ),
    "60 kB imports": ("POST", "/api/v1/import", export_of(0, 480)),
    "exports of 25,000": ("GET", "/api/v1/export", None),
    "records of 25,000": ("GET", "/api/v1/records", None),
    "pages of 100 games": ("GET", "/api/v1/games?per_page=100&page=200", None),
    "saves of 200 games": ("POST", "/api/v1/saves", {"games": _MANY_SAVES}),
    "the guide": ("GET", "/ja/how-to-play", None),
}


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    resource.setrlimit(
        resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    )
    with Server(folder / "school", COMMAND, CLOCK_RATE_LIMIT="") as server:
        yield "A newcomer's requests", f"{_newcomers_cost(server):.0f} ms of CPU"
        yield from _idle(server)
        yield from _school(server)
    source = releases.unpack(EARLIER, folder / "source")
    with releases.server_of(source, folder / "earlier") as server:
        yield f"  and in {EARLIER}", f"{_newcomers_cost(server):.0f} ms"
    # The default limit would stop the greedy address long before the end.
    with Server(folder / "greedy", COMMAND, **LIMIT_ON) as server:
        owner = Client(server)
        yield (
            "Memory for an import of 25,000",
            _peak(server, [lambda: owner.call("POST", "/import", export_of(0, 25_000))]),
        )
    with server:
        exports = [
            partial(Client(server, cookie=owner.cookie).send, "GET", "/api/v1/export")
            for _ in range(4)
        ]
        yield "Memory for four exports of 25,000", _peak(server, [*exports])
        yield from _greedy(server, owner.cookie)
        yield "Memory after all those", f"{megabytes(server):.0f} MB"


def _saves(server: Server, seconds: float = 4) -> float:
    """The median save of a player at an address of their own."""
    player, took, end = Client(server, "127.0.0.2"), list[float](), time.monotonic() + seconds
    while time.monotonic() < end:
        took.append(milliseconds(partial(player.save, 12, len(took) % 100)))
        time.sleep(0.02)
    return median(took)


def _idle(server: Server) -> Iterator[tuple[str, str]]:
    yield "A save, alone", f"{_saves(server):.1f} ms"
    with ExitStack() as stack:
        for count in range(2020):
            idle = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            if count < 20:
                idle.sendall(
                    b"POST /api/v1/import HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
                )
        yield "Beside 2,000 idle connections and 20 stalled uploads", f"{_saves(server):.1f} ms"


def _first_visit(newcomer: Client) -> float:
    """Asks for all that the page does, and returns the time at which it could be played."""
    for file in re.findall(rb'(/static/\w+/\w+\.\w+)"', newcomer.send("GET", "/en/")):
        newcomer.send("GET", file.decode(), compressed=True)
    for path in ("/player", "/spare-deals?count=1"):
        newcomer.send("GET", f"/api/v1{path}", compressed=True)
    playable = time.monotonic()
    newcomer.call("POST", "/saves", {"games": []})
    later = ["/player", "/records", "/deals/20261225", "/deals/20261226"]
    for path in later + ["/spare-deals?count=4"] * 6:
        newcomer.send("GET", f"/api/v1{path}", compressed=True)
    return playable


def _newcomers_cost(server: Server, newcomers: int = 30) -> float:
    process = psutil.Process(server.process.pid)
    _first_visit(Client(server))
    before = sum(process.cpu_times()[:2])
    for _ in range(newcomers):
        _first_visit(Client(server))
    return 1000 * float(sum(process.cpu_times()[:2]) - before) / newcomers


def _school(server: Server) -> Iterator[tuple[str, str]]:
    began = time.monotonic()

    def visit(pupil: Client) -> tuple[float, float]:
        return _first_visit(pupil) - began, time.monotonic() - began

    with ThreadPoolExecutor(PUPILS) as pool:
        playable, stocked = zip(
            *pool.map(visit, [Client(server) for _ in range(PUPILS)]), strict=True
        )
    yield (
        f"{PUPILS} first visits at once, default limit",
        f"all playable in {max(playable):.1f} s, all ready for offline in {max(stocked):.0f} s",
    )


def _peak(server: Server, jobs: list[Callable[[], object]]) -> str:
    most = 0.0
    with ThreadPoolExecutor(len(jobs)) as pool:
        running = [pool.submit(job) for job in jobs]
        while not all(map(Future.done, running)):
            most = max(most, megabytes(server))
            time.sleep(0.01)
    for job in running:
        job.result()
    return f"{most:.0f} MB"


def _ask_until(stop: Event, server: Server, cookie: bytes, name: str) -> None:
    method, path, body = _GREEDY[name]
    content = json.dumps(body).encode() if body else b""

    def ask(client: Client) -> None:
        client.obeys = False
        while not stop.is_set():
            client.send(method, path, content)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(ask, [Client(server, cookie=cookie) for _ in range(6)]))


def _greedy(server: Server, cookie: bytes) -> Iterator[tuple[str, str]]:
    usual, fork = _saves(server), multiprocessing.get_context("fork")
    for name in _GREEDY:
        stop = fork.Event()
        greedy = fork.Process(target=_ask_until, args=[stop, server, cookie, name])
        greedy.start()
        beside = _saves(server)
        stop.set()
        greedy.join()
        refused = ", and one was refused" if greedy.exitcode else ""
        yield (
            f"A save beside six connections of {name}",
            f"{beside / usual:.1f}× its usual{refused}",
        )


def capacity(folder: Path) -> Iterator[tuple[str, str]]:
    """Players at two actions a second, each on an open connection, for 25 s. Linux only."""
    this = psutil.Process()
    cores = this.cpu_affinity()
    # The server inherits the first core, and the players then move to the others.
    this.cpu_affinity(cores[:1])
    with Server(folder, COMMAND, **LIMIT_ON) as server:
        this.cpu_affinity(cores[1:] or cores)
        for count in (300, 400, 500, 600, 700, 800):
            with ThreadPoolExecutor(count) as pool:
                play = partial(_play, server, count)
                took = [each for waits in pool.map(play, range(count)) for each in waits]
            slow = quantiles(took, n=20)[-1]
            yield (
                f"{count} players on one core",
                f"a save: median {median(took):.0f}, p95 {slow:.0f} ms",
            )
            if slow > 1000:
                break
    this.cpu_affinity(cores)


def _play(server: Server, count: int, index: int) -> list[float]:
    player, deal, took = Client(server), count + index, []
    due, steps = time.monotonic() + SAVE_EVERY * index / count, steps_saved(deal)
    steps = steps[index % len(steps) :]
    for _ in range(10):
        time.sleep(max(0, due - time.monotonic()))
        due += SAVE_EVERY
        took.append(milliseconds(partial(player.save, deal, steps.pop(0))))
        if not steps:
            for path in ("/player", "/records", "/spare-deals"):
                player.call("GET", path)
            deal += 10_000
            steps = steps_saved(deal)
    return took
