"""Linking and unlinking players with long histories, while another plays."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median

from tools.server import COMMAND, Server

from .client import LIMIT_ON, Client, export_of, milliseconds

GAMES = 20_000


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


def _beside(work: Callable[[], object], others: dict[str, Callable[[], object]]) -> str:
    with ThreadPoolExecutor(1 + len(others)) as pool:
        took = pool.submit(milliseconds, work)

        def worst(ask: Callable[[], object]) -> float:
            waits = [milliseconds(ask)]
            while not took.done():
                waits.append(milliseconds(ask))
            return max(waits)

        waits = zip(others, pool.map(worst, others.values()), strict=True)
        slowest = ", ".join(f"{name} {wait:.0f} ms" for name, wait in waits)
    return f"{took.result():.0f} ms; meanwhile at worst {slowest}"
