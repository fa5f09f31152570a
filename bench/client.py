"""A minimal HTTP client for the API. It uses little CPU, so that the server is what is measured."""

import json
import random
import re
import socket
import time
from collections.abc import Callable
from itertools import count, takewhile
from typing import Any

from app.engine import Deal, Rule
from app.engine.timeline import ending
from tools.server import Server

# A fast player makes two actions a second, and the page saves every two and a half seconds.
ACTIONS_PER_SAVE = 5
# The rate limit is on so that its cost is measured, but too high ever to refuse a request.
LIMIT_ON = {"CLOCK_RATE_LIMIT": "100000000/minute"}


class Client:
    def __init__(self, server: Server, address: str = "127.0.0.1", cookie: bytes = b"") -> None:
        self._socket = socket.create_connection(("127.0.0.1", server.port), 150, (address, 0))
        self._replies = self._socket.makefile("rb")
        self.cookie = cookie
        self._changes = 0

    def call(self, method: str, path: str, body: object = None) -> Any:
        content = b"" if body is None else json.dumps(body).encode()
        return json.loads(self.send(method, f"/api/v1{path}", content))

    def send(
        self,
        method: str,
        path: str,
        content: bytes = b"",
        *,
        compressed: bool = False,
        may_be_refused: bool = False,
    ) -> bytes:
        """Sends a request, and retries while the server is busy, waiting as the page would."""
        for tries in count(1):
            head, reply = self._send_once(method, path, content, compressed)
            if b'_busy"' not in reply[:200]:
                break
            time.sleep(1 + tries * random.random())
        if not (head.startswith(b"HTTP/1.1 2") or may_be_refused):
            raise RuntimeError(head.decode())
        return reply

    def _send_once(
        self, method: str, path: str, content: bytes, compressed: bool
    ) -> tuple[bytes, bytes]:
        encoding = b"br, gzip" if compressed else b"identity"
        self._socket.sendall(
            b"%s %s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"Accept-Encoding: %s\r\nCookie: %s\r\nContent-Length: %d\r\n\r\n%s"
            % (method.encode(), path.encode(), encoding, self.cookie, len(content), content)
        )
        head = b"".join(takewhile(lambda line: line != b"\r\n", self._replies))
        length = re.search(rb"Content-Length: (\d+)", head, re.IGNORECASE)
        if cookie := re.search(rb"Set-Cookie: ([^;]+)", head, re.IGNORECASE):
            self.cookie = cookie[1]
        return head, self._replies.read(int(length[1])) if length else b""

    def save(self, deal: int, step: int) -> None:
        self._changes += 1
        game = {"rule": "classic", "deal": deal, "origin": "shuffled", "step": step, "ended": False}
        changes = {"after": self._changes - 1, "through": self._changes}
        self.call(
            "POST", "/saves", {"changes": changes, "games": [game | {"moves": self._changes}]}
        )


def steps_saved(deal: int) -> list[int]:
    """The steps at which a player at full speed saves a deal."""
    last = ending(Deal.numbered(deal), Rule.CLASSIC).step
    return [*range(0, last, ACTIONS_PER_SAVE), last]


def export_of(after: int, deals: int) -> dict[str, object]:
    game = {"rule": "classic", "origin": "shuffled", "step": 0, "ended": True}
    listed = [
        game | {"deal": deal, "played_at": "2026-01-01T00:00:00Z"}
        for deal in range(after + 1, after + deals + 1)
    ]
    return {"format": "clock-patience", "version": 1, "games": listed}


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)
