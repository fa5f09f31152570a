"""An unreliable network: a proxy on loopback that a test tells how to fail."""

import http.client
import threading
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Network:
    """`faults` lists what happens to the next saves: "late request" or "late reply".

    A late message is held back until `release` is set.
    """

    def __init__(self, server):
        self.server = server
        self.down = False
        # The status to answer with while `down` is set. With None, the connection just closes.
        self.status_when_down = None
        # Replies by path while `down` is set, to simulate another site at the game's address.
        self.pages_when_down = {}
        self.changes_host = False
        self.faults = []
        self.requests = []
        self.release = threading.Event()

    def __enter__(self):
        self._proxy = ThreadingHTTPServer(("127.0.0.1", 0), _Relay)
        self._proxy.network = self
        self._proxy.socket.listen(128)
        threading.Thread(target=self._proxy.serve_forever, args=[0.02], daemon=True).start()
        self.url = f"http://127.0.0.1:{self._proxy.server_port}"
        return self

    def __exit__(self, *_error):
        self.release.set()
        self._proxy.shutdown()
        self._proxy.server_close()

    @property
    def saves(self):
        return [path for _, path in self.requests if path.endswith("/saves")]


class _Relay(BaseHTTPRequestHandler):
    def relay(self):
        network = self.server.network
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if network.down:
            if self.path in network.pages_when_down:
                self._answer(*network.pages_when_down[self.path])
            elif network.status_when_down:
                self._answer(network.status_when_down, [], b"No such route")
            return
        is_save = self.path.endswith("/saves")
        fault = network.faults.pop(0) if is_save and network.faults else None
        network.requests.append((self.command, self.path))
        with suppress(OSError):
            if fault == "late request":
                network.release.wait()
            reply = self._forward(body)
            if fault == "late reply":
                network.release.wait()
            self._answer(*reply)

    do_GET = do_POST = do_PATCH = do_DELETE = relay  # noqa: N815

    def _forward(self, body):
        port = self.server.network.server.port
        headers = dict(self.headers)
        if self.server.network.changes_host:
            headers |= {"Host": f"127.0.0.1:{port}", "X-Forwarded-Host": headers["Host"]}
        with closing(http.client.HTTPConnection("127.0.0.1", port)) as connection:
            connection.request(self.command, self.path, body, headers)
            reply = connection.getresponse()
            return reply.status, reply.getheaders(), reply.read()

    def _answer(self, status, headers, body):
        self.send_response_only(status)
        for name, value in headers:
            if name != "Connection":
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_arguments):
        pass
