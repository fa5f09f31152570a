"""Serving with Uvicorn, to which a connection that is idle or stalled costs nothing."""

import asyncio
import errno
import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
from collections.abc import Callable
from threading import Thread

import h11
from uvicorn import Config, Server
from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.supervisors import Multiprocess

from ..errors import CannotRun
from ..factory import create_app
from ..settings import Settings
from .gateway import LARGEST_HEAD, Gateway, refusal

_IDLE_SECONDS = 30
# The most that macOS allows. It starts a process with 256.
_OPEN_FILES = 10_240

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


def run(make_gateway: Callable[[], Gateway], listener: socket.socket, workers: int = 1) -> None:
    """Serve until Ctrl-C or SIGTERM."""
    _prepare_process()
    config = Config(
        make_gateway,
        factory=True,
        workers=workers,
        http=_Connection,
        ws="none",
        lifespan="off",
        # The application decides whether to trust them.
        proxy_headers=False,
        server_header=False,
        log_config=None,
        log_level="error",
        access_log=False,
        # It accepts this many at a time, each with a file of its own.
        backlog=_allow_open_files() // 5,
        timeout_keep_alive=_IDLE_SECONDS,
        timeout_graceful_shutdown=5,
        # Long enough for a worker to start. One that dies may go unnoticed for as long.
        timeout_worker_healthcheck=15,
        h11_max_incomplete_event_size=LARGEST_HEAD,
    )
    if workers == 1:
        Server(config).run([listener])
    else:
        _Workers(config, [listener]).run()


def in_a_worker() -> Gateway:
    _prepare_process()
    Thread(target=_stop_with_parent, daemon=True).start()
    settings = Settings.read()
    return Gateway(create_app(settings), settings)


def _prepare_process() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    # A save waits this long for a busy thread after each of its queries. The default is 5 ms.
    sys.setswitchinterval(0.0001)
    # The libraries stay for good, and each search of them for garbage stalls all requests.
    gc.freeze()


def _allow_open_files() -> int:
    """Raises the limit on them as far as is useful and allowed, and returns it."""
    if sys.platform == "win32":
        return _OPEN_FILES
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    most = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, _OPEN_FILES)
    if 0 <= soft < most:
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    return most


def _stop_with_parent() -> None:
    """A worker left behind by a killed server would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


class _Workers(Multiprocess):
    def keep_subprocess_alive(self) -> None:
        before = list(self.processes)
        super().keep_subprocess_alive()
        for gone in (worker for worker in before if worker not in self.processes):
            code = gone.exitcode or 0
            cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
            log.error("Worker %s ended with %s. Another has taken its place.", gone.pid, cause)


class _Connection(H11Protocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._close_if_silent()
        # Well short of the limit on open files, the connection that has been idle longest goes.
        if len(self.connections) > 2.5 * self.config.backlog:
            waiting = [
                (timer.when(), id(each), each)
                for each in self.connections
                if (timer := getattr(each, "timeout_keep_alive_task", None))
            ]
            if waiting:
                oldest = min(waiting)[2]
                self.connections.discard(oldest)
                oldest.transport.close()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        self._close_if_silent()

    def _close_if_silent(self) -> None:
        """Uvicorn times a connection only after a reply, not before or during a request."""
        if self.conn.their_state in {h11.IDLE, h11.SEND_BODY} and not self.timeout_keep_alive_task:
            self.timeout_keep_alive_task = self.loop.call_later(_IDLE_SECONDS, self.transport.close)

    def send_400_response(self, msg: str) -> None:
        is_long = getattr(sys.exception(), "error_status_hint", 0) == 431
        status, headers, body = refusal(431 if is_long else 400, msg)
        head = h11.Response(status_code=status, headers=headers)
        for event in (head, h11.Data(data=body), h11.EndOfMessage()):
            self.transport.write(self.conn.send(event) or b"")
        self.transport.close()
