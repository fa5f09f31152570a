"""Runs the Waitress server. It buffers each request first, so a slow client occupies no thread."""

import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import time
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess
from threading import Thread

from flask import Flask
from waitress.server import create_server

from ..api.export_file import MAX_FILE_BYTES
from ..errors import CannotRun
from ..factory import create_app
from ..settings import Settings
from ..storage import database
from .stopping import stop_signals

# The limit on open files to ask for. It is the most that macOS allows, where the default is 256.
_OPEN_FILES = 10_240
# The pause stops a tight restart loop when workers cannot start, as while PostgreSQL is down.
_RESTART_PAUSE_SECONDS = 2
# Long enough for a worker to finish its requests and close the database.
_STOP_SECONDS = 15

log = logging.getLogger(__name__)


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CannotRun("Give --port a number from 1 to 65535, or 0 for any free port.")
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CannotRun(
                f"Port {port} is in use. Stop the program that has it, or choose one with --port."
            ) from None
        raise CannotRun(
            f"Cannot listen on {host}, port {port} ({error}). Check --host and --port."
        ) from None


def serve(app: Flask, listener: socket.socket, settings: Settings, lan_site: str | None) -> None:
    """Serve from this process until it is stopped."""
    # Waitress would otherwise log a warning whenever a request has to wait for a thread.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    # After each query, a save may wait this long to get the GIL back from a busy thread. The
    # default is 5 ms. Windows rounds down to whole milliseconds, and with 0 its waiting threads
    # would spin.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.00002)
    app.config["LAN_SITE"] = lan_site
    # Exempt the objects loaded so far from garbage collection. They are never freed, and scanning
    # them pauses every request.
    gc.freeze()
    server = create_server(
        app,
        sockets=[listener],
        threads=8,
        backlog=2048,
        connection_limit=_connection_limit(),
        asyncore_use_poll=True,
        # A load balancer may reuse an idle connection for ten minutes.
        channel_timeout=620 if settings.trusted_proxies else 75,
        # This is above the application's limit, so that most oversized bodies get its JSON error.
        max_request_body_size=2 * MAX_FILE_BYTES,
        # A reply is in memory already, so it needs no temporary file.
        outbuf_overflow=2 * MAX_FILE_BYTES,
        # The application decides whether to trust X-Forwarded-* headers.
        clear_untrusted_proxy_headers=False,
        log_socket_errors=False,
        ident="",
    )
    stop_signals.run_until_signal(server.run)


def serve_with_workers(listener: socket.socket, count: int, lan_site: str | None) -> None:
    """Serve from several processes, and replace any that dies."""

    def start() -> BaseProcess:
        spawning = multiprocessing.get_context("spawn")
        worker = spawning.Process(target=_work, args=[listener, lan_site])
        worker.start()
        return worker

    def replace_dead_workers() -> None:
        while wait([worker.sentinel for worker in workers]):
            for index, worker in enumerate(workers):
                if (code := worker.exitcode) is not None:
                    cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
                    log.error("Worker %s ended with %s. It is replaced.", worker.pid, cause)
                    time.sleep(_RESTART_PAUSE_SECONDS)
                    workers[index] = start()

    try:
        workers = [start() for _ in range(count)]
        stop_signals.run_until_signal(replace_dead_workers)
    finally:
        _stop_workers()


def _stop_workers() -> None:
    deadline = time.monotonic() + _STOP_SECONDS
    for worker in multiprocessing.active_children():
        worker.terminate()
    for worker in multiprocessing.active_children():
        worker.join(max(0, deadline - time.monotonic()))
        if worker.is_alive():
            log.error("Worker %s did not stop in time, so it is killed.", worker.pid)
            worker.kill()
            worker.join()


def _work(listener: socket.socket, lan_site: str | None) -> None:
    stop_signals.catch()
    start_log()
    Thread(target=_stop_with_parent, daemon=True).start()
    settings = Settings.read()
    try:
        app = create_app(settings)
        with database.closing(app):
            serve(app, listener, settings, lan_site)
    except CannotRun as error:
        sys.exit(f"clock-patience: {error}")


def _stop_with_parent() -> None:
    """Stop this worker when its parent dies, or it would keep the port open."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def start_log() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")


def _connection_limit() -> int:
    """Raise the limit on open files if possible, and return how many connections it allows."""
    if sys.platform == "win32":
        return 500  # select() on Windows can watch no more than 512 sockets.
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return most - 64
