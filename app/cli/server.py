"""Serving with Waitress. It reads a request whole before it spends a thread on it."""

import errno
import logging
import multiprocessing
import os
import signal
import socket
import sys
from contextlib import suppress
from multiprocessing.connection import wait
from threading import Thread

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server
from waitress.task import ErrorTask

from ..api import problems
from ..api.export_file import LARGEST_FILE
from ..errors import CannotRun
from ..factory import create_app
from ..web import security
from ..web.errors import problem_for

_THREADS = 4
# Windows can watch no more than 512 sockets.
_CONNECTIONS = 500 if sys.platform == "win32" else 1000
_IDLE_SECONDS = 30


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CannotRun("Give --port a number from 1 to 65535, or 0 for any free port.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotRun(
                f"Port {port} is in use. Stop the program that has it, or choose one with --port."
            ) from None
        raise CannotRun(
            f"Cannot listen on {host}, port {port} ({error}). Check --host and --port."
        ) from None


def run(app: Flask, listener: socket.socket) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        ident="",
        threads=_THREADS,
        connection_limit=_CONNECTIONS,
        channel_timeout=_IDLE_SECONDS,
        asyncore_use_poll=True,
        max_request_body_size=LARGEST_FILE + 1,
        max_request_header_size=32 * 1024,
        # The application decides whether to trust them.
        clear_untrusted_proxy_headers=False,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    server.run()


def run_workers(count: int, listener: socket.socket) -> None:
    """Serve from several processes that share one socket. If one ends, all do."""
    spawn = multiprocessing.get_context("spawn")
    workers = [spawn.Process(target=_work, args=[listener], daemon=True) for _ in range(count)]
    for worker in workers:
        worker.start()
    try:
        wait([worker.sentinel for worker in workers])
    finally:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join()
    raise CannotRun("A worker has ended, so the others were stopped. Start the server again.")


def _work(listener: socket.socket) -> None:
    # Ctrl-C reaches every process; the first one passes it on as SIGTERM.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    Thread(target=_stop_with_parent, daemon=True).start()
    with suppress(KeyboardInterrupt):
        run(create_app(), listener)


def _stop_with_parent() -> None:
    """A worker left behind by a killed server would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


class _Refusal(ErrorTask):
    """What Waitress itself refuses is a problem document too, and the client's fault."""

    def execute(self) -> None:
        error = self.request.error  # type: ignore[attr-defined]
        problem = problem_for(400 if error.code == 501 else error.code, f"{error.reason}.")
        body = problem.body()
        self.status = f"{problem.document.status} {problem.document.title}"
        self.response_headers = [("Content-Type", problems.MEDIA_TYPE), *security.HEADERS.items()]
        self.set_close_on_finish()
        self.content_length = len(body)
        self.write(body)


class _Channel(HTTPChannel):
    error_task_class = _Refusal
