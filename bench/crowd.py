"""Measures many players at once: a school's first visits, and the capacity of one core."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil

from tools import releases
from tools.server import COMMAND, Server

from .client import LIMIT_ON, Client, milliseconds, steps_saved

PUPILS = 400
SAVE_EVERY = 2.5
SAVES_EACH = 6
REPEATS = 2


def _first_visit(newcomer: Client) -> float:
    """Makes the requests of a first visit, and returns the time at which the game was playable."""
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


def school(folder: Path) -> Iterator[tuple[str, str]]:
    def visit(pupil: Client) -> tuple[float, float]:
        return _first_visit(pupil) - began, time.monotonic() - began

    with Server(folder, COMMAND, CLOCK_RATE_LIMIT="") as server, ThreadPoolExecutor(PUPILS) as pool:
        began = time.monotonic()
        playable, stocked = zip(
            *pool.map(visit, [Client(server) for _ in range(PUPILS)]), strict=True
        )
    yield (
        f"{PUPILS} first visits at once, default limit",
        f"all playable in {max(playable):.1f} s, all ready for offline in {max(stocked):.0f} s",
    )


def capacity(folder: Path) -> Iterator[tuple[str, str]]:
    """Measures players who each make two actions a second on an open connection. Linux only.

    The checkout and an earlier commit run alternately, so that other load affects both equally.
    """
    earlier = releases.unpack(releases.AGAINST, folder / "source")
    for count in (300, 400, 500, 600):
        now, before = Load([], []), Load([], [])
        for repeat in range(REPEATS):
            place = folder / f"{count}-{repeat}"
            _add_load(now, Server(place / "now", COMMAND, **LIMIT_ON), count)
            _add_load(before, releases.server_of(earlier, place / "before", **LIMIT_ON), count)
        yield f"{count} players on one core", f"{now}, against {before}"


class Load(NamedTuple):
    waits: list[float]
    cpu_seconds: list[float]

    def __str__(self) -> str:
        slow, cpu = quantiles(self.waits, n=20)[-1], 1000 * sum(self.cpu_seconds) / len(self.waits)
        return f"a save {median(self.waits):.0f} ms (p95 {slow:.0f}) on {cpu:.2f} ms of CPU"


def _add_load(load: Load, server: Server, count: int) -> None:
    this = psutil.Process()
    cores = this.cpu_affinity()
    # The server inherits the first core, and the players then move to the others.
    this.cpu_affinity(cores[:1])
    with server, ThreadPoolExecutor(count) as pool:
        this.cpu_affinity(cores[1:] or cores)
        process = psutil.Process(server.process.pid)
        Client(server).save(1, 0)
        at_start = sum(process.cpu_times()[:2])
        for waits in pool.map(partial(_play, server, count), range(count)):
            load.waits.extend(waits)
        load.cpu_seconds.append(sum(process.cpu_times()[:2]) - at_start)
    this.cpu_affinity(cores)


def _play(server: Server, count: int, index: int) -> list[float]:
    player, deal, took = Client(server), count + index, []
    due, steps = time.monotonic() + SAVE_EVERY * index / count, steps_saved(deal)
    steps = steps[index % len(steps) :]
    for _ in range(SAVES_EACH):
        time.sleep(max(0, due - time.monotonic()))
        due += SAVE_EVERY
        took.append(milliseconds(partial(player.save, deal, steps.pop(0))))
        if not steps:
            for path in ("/player", "/records", "/spare-deals"):
                player.call("GET", path)
            deal += 10_000
            steps = steps_saved(deal)
    return took
