"""Between Uvicorn and Flask: decides whose request gets a thread, so that nobody holds up another.

A request gets none until it has arrived whole. Then it joins one of three lanes:

- pages and files, which need no database;
- dear requests, one at a time;
- the rest of the API, one at a time from each address.
"""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from tempfile import SpooledTemporaryFile
from typing import IO, Any, NamedTuple
from weakref import WeakValueDictionary

from a2wsgi.wsgi import build_environ
from flask import Flask
from werkzeug import Request
from werkzeug.test import run_wsgi_app

from ..api.export_file import LARGEST_FILE
from ..api.routing import LARGEST_BODY
from ..settings import Settings
from ..web import costs, security
from ..web.errors import problem_for

LARGEST_HEAD = 32 * 1024

Message = dict[str, Any]


class Reply(NamedTuple):
    status: int
    headers: list[tuple[str, str]]
    body: bytes


def refusal(status: int, detail: str) -> Reply:
    """For a request that never reaches the application."""
    response = problem_for(status, detail).response()
    headers = [*response.headers, *security.HEADERS.items(), ("Connection", "close")]
    return Reply(status, headers, response.data)


class Gateway:
    def __init__(self, app: Flask, settings: Settings) -> None:
        self._app = app
        self._hops = settings.trusted_proxies
        self._pages, self._dear, self._api = map(ThreadPoolExecutor, (2, 1, 4))
        self._turns = WeakValueDictionary[str, asyncio.Lock]()

    async def __call__(
        self,
        scope: Any,
        receive: Callable[[], Awaitable[Message]],
        send: Callable[[Message], Awaitable[None]],
    ) -> None:
        with SpooledTemporaryFile(LARGEST_BODY) as body:
            reply = await self._answer(scope, receive, body)
        if reply:
            headers = [(name.encode(), value.encode("latin-1")) for name, value in reply.headers]
            await send({"type": "http.response.start", "status": reply.status, "headers": headers})
            await send({"type": "http.response.body", "body": reply.body})

    async def _answer(
        self, scope: Any, receive: Callable[[], Awaitable[Message]], body: IO[bytes]
    ) -> Reply | None:
        if len(scope["raw_path"] + scope["query_string"] + _head(scope)) > LARGEST_HEAD:
            return refusal(431, "The headers are too long.")
        # To WSGI, X_Forwarded_For would be the header that a proxy vouches for.
        scope["headers"] = [header for header in scope["headers"] if b"_" not in header[0]]
        environ: Any = build_environ(scope, body)  # type: ignore[arg-type]
        length, more = int(environ.get("CONTENT_LENGTH", 0)), True
        while more and max(length, body.tell()) <= LARGEST_FILE:
            message = await receive()
            if message["type"] == "http.disconnect":
                return None
            body.write(message["body"])
            more = message["more_body"]
        if more:
            return refusal(413, f"The body is over {LARGEST_FILE:,} bytes.")
        environ["CONTENT_LENGTH"] = str(body.tell())
        environ.pop("HTTP_TRANSFER_ENCODING", None)
        body.seek(0)

        request, run = Request(environ, populate_request=False), asyncio.get_running_loop()
        if not request.path.startswith(("/api/", "/healthz")):
            return await run.run_in_executor(self._pages, self._run, environ)
        if costs.is_dear(request):
            return await run.run_in_executor(self._dear, self._run, environ)
        async with self._turns.setdefault(self._address(request), asyncio.Lock()):
            return await run.run_in_executor(self._api, self._run, environ)

    def _address(self, request: Request) -> str:
        route = request.access_route
        return route[-self._hops] if 0 < self._hops <= len(route) else request.remote_addr or ""

    def _run(self, environ: Any) -> Reply:
        body, status, headers = run_wsgi_app(self._app, environ, buffered=True)
        return Reply(int(status[:3]), list(headers), b"".join(body))


def _head(scope: Any) -> bytes:
    return b"".join(name + value for name, value in scope["headers"])
