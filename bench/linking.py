"""Measures long writes (link, unlink, import), and how much they delay other players' requests."""

import json
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from app.api.export_file import MAX_GAMES
from tools.server import COMMAND, Server

from .client import LIMIT_ON, Client, export_of, milliseconds

GAMES = 20_000
# This many players saving at once occupy every thread of a server.
CROWD = 12
# The pause between the requests of each of the other players.
PAUSE_SECONDS = 0.1


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder, COMMAND, **LIMIT_ON) as server:
        host, guest, other = (Client(server) for _ in range(3))
        # Half of the guest's games are merged, and half are moved.
        host.call("POST", "/import", export_of(0, GAMES // 2))
        guest.call("POST", "/import", export_of(0, GAMES))
        link = {"code": host.call("POST", "/link-codes")["code"]}
        others: dict[str, Callable[[], object]] = {
            "save": partial(other.save, 12, 5),
            "page": partial(Client(server).send, "GET", "/en/"),
        }
        alone = others | {"the host's poll": partial(host.call, "GET", "/player")}
        usual = {name: median(milliseconds(ask) for _ in range(20)) for name, ask in alone.items()}
        yield "Alone, median", ", ".join(f"{name} {usual[name]:.1f} ms" for name in usual)
        for name, work in {
            "A link": partial(guest.call, "POST", "/links", link),
            "An unlink": partial(guest.send, "DELETE", "/api/v1/links"),
        }.items():
            yield f"{name} with {GAMES:,} games", _beside(work, others)


def importing(folder: Path) -> Iterator[tuple[str, str]]:
    for games, workers, savers in [(GAMES, 1, 1), (MAX_GAMES, 1, CROWD), (MAX_GAMES, 2, CROWD)]:
        command = [*COMMAND, "--workers", str(workers)]
        with Server(folder / f"{games}-{workers}", command, **LIMIT_ON) as server:
            crowd = [Client(server) for _ in range(savers)]
            others: dict[str, Callable[[], object]] = {
                f"save {number}": partial(saver.save, 12, 5)
                for number, saver in enumerate(crowd, 1)
            }
            others["page"] = partial(Client(server).send, "GET", "/en/")
            file = json.dumps(export_of(0, games)).encode()
            work = partial(Client(server).send, "POST", "/api/v1/import", file)
            for kind in ("new", "the same"):
                name = f"{games:,} games, {kind}, with {workers} worker(s) and {savers} saver(s)"
                yield name, _beside(work, others)


def _beside(work: Callable[[], object], others: dict[str, Callable[[], object]]) -> str:
    # A process's first page is slow whatever else it is doing.
    for ask in others.values():
        ask()
    with ThreadPoolExecutor(1 + len(others)) as pool:
        took = pool.submit(milliseconds, work)

        def worst(ask: Callable[[], object]) -> float:
            waits = [milliseconds(ask)]
            while not took.done():
                time.sleep(PAUSE_SECONDS)
                waits.append(milliseconds(ask))
            return max(waits)

        waits = dict(zip(others, pool.map(worst, others.values()), strict=True))
        page = waits.pop("page")
        slowest = f"save {max(waits.values()):.0f} ms, page {page:.0f} ms"
    return f"{took.result():.0f} ms; meanwhile at worst {slowest}"
