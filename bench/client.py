"""A player of the API that costs little, so that the server is what gets measured."""

import json
import re
import socket
import time
from collections.abc import Callable, Iterator
from typing import Any

from app.engine import Deal, Rule
from app.engine.timeline import ending
from tools.server import Server

# Two actions a second, and a save every two and a half.
ACTIONS_A_SAVE = 5
# High enough never to refuse, so that the cost of counting is measured too.
LIMIT_ON = {"CLOCK_RATE_LIMIT": "100000000/minute"}


class Client:
    def __init__(self, server: Server) -> None:
        self._socket = socket.create_connection(("127.0.0.1", server.port))
        self._replies = self._socket.makefile("rb")
        self._cookie = b""

    def call(self, method: str, path: str, body: object = None) -> Any:
        content = b"" if body is None else json.dumps(body).encode()
        self._socket.sendall(
            b"%s /api/v1%s HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Type: application/json\r\n"
            b"Cookie: %s\r\nContent-Length: %d\r\n\r\n%s"
            % (method.encode(), path.encode(), self._cookie, len(content), content)
        )
        head = b"".join(iter(self._replies.readline, b"\r\n"))
        length = re.search(rb"Content-Length: (\d+)", head)
        if not head.startswith(b"HTTP/1.1 2") or length is None:
            raise RuntimeError(head.decode())
        if cookie := re.search(rb"Set-Cookie: ([^;]+)", head):
            self._cookie = cookie[1]
        return json.loads(self._replies.read(int(length[1])))

    def start(self, deal: int) -> Any:
        return self.call("POST", "/games", {"rule": "classic", "deal": deal})

    def saves(self, game: Any, due: list[str]) -> Iterator[None]:
        """Plays a game to its end, one save at a time."""
        for step in range(0, len(due), ACTIONS_A_SAVE):
            actions = [{"type": each} for each in due[step : step + ACTIONS_A_SAVE]]
            body = {"actions": actions, "revision": game["revision"]}
            game = self.call("POST", f"/games/{game['id']}/actions", body)
            yield


def actions_of(deal: int) -> list[str]:
    return ["reveal", "place"] * ending(Deal.numbered(deal), Rule.CLASSIC).sorted


def milliseconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - began)
