"""A stand-in for a school's course page: another site that shows our pages in a frame."""

from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread


@contextmanager
def course_page(url):
    """Serves the site and yields its URL. /plain/PATH and /sandboxed/PATH frame `url`/PATH."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            sandbox, _, path = self.path[1:].partition("/")
            rights = 'sandbox="allow-scripts"' if sandbox == "sandboxed" else ""
            frame = f'<iframe {rights} width="1000" height="700" src="{url}/{path}"></iframe>'
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(f"{frame}<input>".encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        Thread(target=site.serve_forever, args=[0.02]).start()
        try:
            yield f"http://localhost:{site.server_port}"
        finally:
            site.shutdown()
