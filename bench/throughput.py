"""Saves a second, beside a bare Flask route."""

import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tools.server import COMMAND, ROOT, Server

from .client import LIMIT_ON, Client, milliseconds, steps_saved

CONNECTIONS = 32
ROUNDS = 5


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    bare_command = [sys.executable, str(ROOT / "bench" / "bare.py")]
    with Server(folder, COMMAND, **LIMIT_ON) as real, Server(folder, bare_command) as bare:
        rounds = [_round(real, bare, deal) for deal in range(1, ROUNDS + 1)]
    ours, theirs = (median(each) for each in zip(*rounds, strict=True))
    ratios = sorted(a / b for a, b in rounds)
    yield f"Saves a second, {CONNECTIONS} connections", f"{ours:.0f}, bare route {theirs:.0f}"
    yield "Ratio", f"{median(ratios):.2f} (rounds from {ratios[0]:.2f} to {ratios[-1]:.2f})"


def _round(real: Server, bare: Server, deal: int) -> tuple[float, float]:
    """The same requests to each server in turn. Every connection is a player."""
    players, steps = [Client(real) for _ in range(CONNECTIONS)], steps_saved(deal)
    for player in players:
        player.save(deal, 0)

    def rate(clients: list[Client]) -> float:
        def play(client: Client) -> None:
            for step in steps:
                client.save(deal, step)

        with ThreadPoolExecutor(CONNECTIONS) as pool:
            took = milliseconds(lambda: list(pool.map(play, clients)))
        return 1000 * CONNECTIONS * len(steps) / took

    return rate(players), rate([Client(bare, cookie=player.cookie) for player in players])
