"""Measures the slowest texts for the deal parser, at the length limit and at a tenth of it.

Their cost is reported as a multiple of the cost of a save.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from urllib.parse import quote

from tools.server import Server

from .client import Client, milliseconds

LIMIT = 7900
# Each text is given as a prefix, a part that is repeated to fill the length, and a suffix.
TEXTS = {
    "number": [("", "9", ""), ("1", ",000", "x"), ("deal ", "# ", "1")],
    "day": [("", "1月", "x"), ("", "1 ", "Dec"), ("", "mon ", "1"), ("1 ", "a", " 1")],
    "deck": [
        *(("", unit, "") for unit in ("7D", "7D ", "7 D ", "♠A", "7 of clubs ", "1. 7D\n")),
        *(("", unit, "AS AS 7X") for unit in ("x ", "title\n", "a:", "#\n", "ace", "xの")),
    ],
    "link": [
        ("?", ">", "x&deal=1"),
        ("?", "\n>", "x&deal=1"),
        ("?deal=1", "&deal=1", ""),
        ("?deal=1", " ?deal=1 a", ""),
        ("?deal=1", "&a=1", ""),
        ("?deal=1&", "amp;", ""),
        ("?deal=1", ".", "x"),
        ("?deal=", "7D", ""),
    ],
    "other": [("a", "\u0301\u0316", ""), ("", "ﷺ", ""), ("", "! ", ""), ("AS AS 7X", "\ufeff", "")],
}


def _paste(client: Client, text: str) -> None:
    body = json.dumps({"text": text}, ensure_ascii=False).encode()
    client.send("POST", "/api/v1/read-deal", body, may_be_refused=True)


def _open(client: Client, text: str) -> None:
    query = text if text.startswith("?") else f"?deal={text}"
    # The server refuses a longer URL without reading it.
    path = f"/en/{quote(query, safe='?&=>;')}"[:32_000]
    client.send("GET", path, may_be_refused=True)


def _cost(work: Callable[[], object]) -> float:
    return median(milliseconds(work) for _ in range(9))


def measure(folder: Path) -> Iterator[tuple[str, str]]:
    with Server(folder) as server:
        client, steps = Client(server), count()
        save = median(_cost(lambda: client.save(12, next(steps))) for _ in range(9))

        def cost(send: Callable[[Client, str], None], text: tuple[str, ...], length: int) -> float:
            start, unit, end = text
            return _cost(partial(send, client, start + unit * (length // len(unit)) + end))

        for kind, texts in TEXTS.items():
            tries = [
                (cost(send, text, LIMIT), cost(send, text, LIMIT // 10), text)
                for text in texts
                for send in (_paste, _open)
            ]
            slowest, _, text = max(tries)
            growth = max(full / tenth for full, tenth, _ in tries)
            yield (
                f"The worst {kind}, {text}",
                f"{slowest / save:.1f} saves; none over {growth:.1f}× a tenth of itself",
            )
