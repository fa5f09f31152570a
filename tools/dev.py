"""`make dev`: an edit rebuilds the page, restarts the server and reloads the browser."""

import secrets
import subprocess
import sys

from flask import Flask, Response, abort, request
from werkzeug.serving import is_running_from_reloader, run_simple

from .server import ROOT

_WATCHED = ("static/js", "static/css", "static/images", "templates", "app/texts")
_RELOADER = """
setInterval(async () => {{
  const now = await fetch("/dev.js").then((reply) => reply.text(), () => "{run}");
  if (!now.includes("{run}")) location.reload();
}}, 500);
"""


def create_app() -> Flask:
    subprocess.run(["node", "tools/build.js"], cwd=ROOT, check=False)
    # Import after the build, because the application reads the built files when it is imported.
    from app import factory

    app, script = factory.create_app(), _RELOADER.format(run=secrets.token_hex())
    app.add_url_rule("/dev.js", "dev", lambda: Response(script, mimetype="text/javascript"))
    # A service worker would go on serving the release before the edit.
    app.view_functions["installable.service_worker"] = lambda: abort(404)

    @app.before_request
    def ask_for_plain_text() -> None:
        request.environ.pop("HTTP_ACCEPT_ENCODING", None)

    @app.after_request
    def add_reloader(response: Response) -> Response:
        if request.blueprint == "pages" and response.mimetype == "text/html":
            response.data += b'<script src="/dev.js"></script>'
            response.cache_control.no_store = True
        return response

    return app


if __name__ == "__main__":
    run_simple(
        "127.0.0.1",
        # Avoid port 8000, where the browser may already have the game's service worker.
        int(sys.argv[1]) if sys.argv[1:] else 8001,
        create_app() if is_running_from_reloader() else Flask("watcher"),
        use_reloader=True,
        threaded=True,
        extra_files=[str(path) for folder in _WATCHED for path in (ROOT / folder).rglob("*.*")],
    )
