"""Saves a second beside a bare Flask route, and how many players one core holds."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import mean, median

import psutil

from tools.server import COMMAND, ROOT, Server

from .client import LIMIT_ON, Client, actions_of, milliseconds

CONNECTIONS = 32
ROUNDS = 5
DEALS_A_ROUND = 4
ACTIONS_A_SECOND = 2


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    bare_command = [sys.executable, str(ROOT / "bench" / "bare.py")]
    with Server(folder, COMMAND, **LIMIT_ON) as real, Server(folder, bare_command) as bare:
        rounds = [_round(real, bare, number) for number in range(ROUNDS)]
        ours, theirs = (median(each) for each in zip(*rounds, strict=True))
        ratios = sorted(a / b for a, b in rounds)
        yield f"Saves a second, {CONNECTIONS} connections", f"{ours:.0f}, bare route {theirs:.0f}"
        yield "Ratio", f"{median(ratios):.2f} (rounds from {ratios[0]:.2f} to {ratios[-1]:.2f})"

    if sys.platform != "darwin":
        # The server inherits the first core, and the players then move to the others.
        this = psutil.Process()
        cores = this.cpu_affinity()
        this.cpu_affinity(cores[:1])
        with Server(folder, COMMAND, **LIMIT_ON) as real:
            this.cpu_affinity(cores[1:] or cores)
            yield from _one_core(real)
        this.cpu_affinity(cores)


def _each_connection(work: Callable[[int], int]) -> float:
    """How much a second all the connections get done together."""
    done: list[int] = []
    with ThreadPoolExecutor(CONNECTIONS) as pool:
        took = milliseconds(lambda: done.extend(pool.map(work, range(CONNECTIONS))))
    return 1000 * sum(done) / took


def _deals(connection: int, round_number: int) -> range:
    first = 1 + DEALS_A_ROUND * (connection + CONNECTIONS * round_number)
    return range(first, first + DEALS_A_ROUND)


def _round(real: Server, bare: Server, number: int) -> tuple[float, float]:
    """The same requests to each server in turn. Every connection is a player with own deals."""
    players = [Client(real) for _ in range(CONNECTIONS)]
    games = [
        [(player.start(deal), actions_of(deal)) for deal in _deals(index, number)]
        for index, player in enumerate(players)
    ]

    def rate(clients: list[Client]) -> float:
        return _each_connection(
            lambda index: sum(1 for game in games[index] for _ in clients[index].saves(*game))
        )

    return rate(players), rate([Client(bare) for _ in range(CONNECTIONS)])


def _one_core(server: Server) -> Iterator[tuple[str, str]]:
    """Whole deals as the page sends them: a start, the saves, the records and a spare."""
    due = {deal: actions_of(deal) for index in range(CONNECTIONS) for deal in _deals(index, 0)}

    def play(index: int) -> int:
        player = Client(server)
        for deal in _deals(index, 0):
            list(player.saves(player.start(deal), due[deal]))
            player.call("GET", "/records")
            player.call("GET", "/spare-deals")
        return DEALS_A_ROUND

    deals_a_second = median(_each_connection(play) for _ in range(3))
    seconds_a_deal = mean(map(len, due.values())) / ACTIONS_A_SECOND
    yield "Whole deals a second on one core", f"{deals_a_second:.1f}"
    yield "Players at once on one core", f"{deals_a_second * seconds_a_deal:.0f}"
