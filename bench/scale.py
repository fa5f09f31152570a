"""A large database: saves, new deals, memory, the records and a large import."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from tools.server import COMMAND, Server

from .client import LIMIT_ON, Client, export_of, megabytes, milliseconds, steps_saved

_new_deals = count(500_000_000)


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    small, large = (Server(folder / name, COMMAND, **LIMIT_ON) for name in ("small", "large"))
    for server, players in ((small, 10), (large, 100)):
        with server:
            for player in range(players):
                Client(server).call("POST", "/import", export_of(1000 * player, 1000))
    yield "Database size", f"{large.database.stat().st_size / 100_000:.0f} bytes a game"

    with small, large:
        yield from _compare(small, large)
        yield from _large_import(large)


def _time_a_deal(player: Client) -> tuple[float, list[float]]:
    deal = next(_new_deals)
    first, *rest = (milliseconds(partial(player.save, deal, step)) for step in steps_saved(deal))
    return first, rest


def _memory(server: Server) -> str:
    return f"{megabytes(server):.0f} MB"


def _compare(small: Server, large: Server) -> Iterator[tuple[str, str]]:
    players = Client(small), Client(large)
    # In turn, so that the machine's ups and downs fall on both alike.
    timed = [[_time_a_deal(player) for player in players] for _ in range(100)]
    starts = [median(pair[side][0] for pair in timed) for side in (0, 1)]
    saves = [median(each for pair in timed for each in pair[side][1]) for side in (0, 1)]
    for name, (few, many) in {"A new deal": starts, "A save": saves}.items():
        yield f"{name}, 10,000 and 100,000 games", f"{few:.2f} and {many:.2f} ms, {many / few:.2f}×"
    yield "Memory, 10,000 and 100,000 games", f"{_memory(small)} and {_memory(large)}"
    later = []
    for _ in range(4):
        for _ in range(250):
            _time_a_deal(players[1])
        later.append(_memory(large))
    yield "Memory after each 250 more deals", ", ".join(later)


def _large_import(server: Server) -> Iterator[tuple[str, str]]:
    owner, other, file = Client(server), Client(server), export_of(0, 10_000)
    waits = []
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(milliseconds, lambda: owner.call("POST", "/import", file))
        while not importing.done():
            waits += _time_a_deal(other)[1]
    yield (
        "Import of 10,000 deals while another plays flat out",
        f"{importing.result() / 1000:.1f} s",
    )
    slow = quantiles(waits, n=20)[-1]
    yield (
        "That player's saves",
        f"median {median(waits):.0f}, p95 {slow:.0f}, worst {max(waits):.0f} ms",
    )
    for name, path in {"Records": "/records", "A page of history": "/games?begun=true"}.items():
        took = median(milliseconds(partial(owner.call, "GET", path)) for _ in range(20))
        yield f"{name} with 10,000 deals", f"{took:.0f} ms"
    yield "Memory after the import", _memory(server)
