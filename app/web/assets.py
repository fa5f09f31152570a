"""Static files, served under the hash of the whole release so that they can be cached for good.

One hash for all, and not one a file, lets modules import each other by their plain names.
"""

import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort

from .. import __version__, folders

# Stated here because Windows takes these from its registry, where .js is often wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

# Each kind of page fetches its style in one request, since nothing is painted until it has come.
_STYLESHEETS = {
    "play.css": ("base", "table", "cloth", "play", "result", "dialogs", "maps", "records"),
    "reading.css": ("base", "table", "reading"),
}
# Comments would be much of the download. Line numbers stay, so a stack trace still reads true.
# This would also eat the indent of a string that spans lines; the scripts have none.
_SOURCES = (".js", ".css")
_COMMENT_OR_INDENT = re.compile(rb"(?s:(?:^ */\*|/\*\*).*?\*/)|^ *//.*|^ +", re.MULTILINE)

blueprint = Blueprint("assets", __name__)


def _read(folder: Path) -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def files() -> dict[str, bytes]:
    found = _read(folders.STATIC)
    for name, parts in _STYLESHEETS.items():
        found[name] = b"".join(found[f"css/{part}.css"] for part in parts)
    return {
        name: _COMMENT_OR_INDENT.sub(_line_breaks, content) if name.endswith(_SOURCES) else content
        for name, content in found.items()
        if PurePosixPath(name).suffix in _MEDIA_TYPES and not name.startswith("css/")
    }


def _line_breaks(comment: re.Match[bytes]) -> bytes:
    return b"\n" * comment[0].count(b"\n")


@cache
def release() -> str:
    """Changes whenever anything that a browser keeps does."""
    digest = hashlib.sha256(__version__.encode())
    for name, content in (files() | _read(folders.TEMPLATES) | _read(folders.TEXTS)).items():
        digest.update(name.encode() + content)
    return digest.hexdigest()[:12]


@blueprint.app_template_global()
def asset(name: str) -> str:
    if name not in files():
        raise FileNotFoundError(name)
    return f"/static/{release()}/{name}"


@blueprint.app_template_global()
def play_modules() -> list[str]:
    """The modules that a first move needs. The page asks for all at once, not import by import."""
    later = ("js/extras/", "js/worker/", "js/types.js")
    return [name for name in files() if name.startswith("js/") and not name.startswith(later)]


@blueprint.get("/static/<version>/<path:name>")
def serve(version: str, name: str) -> Response:
    # Another release's address must fail, or a browser would keep a mixture of the two.
    if version != release() or name not in files():
        abort(404)
    response = Response(files()[name], mimetype=_MEDIA_TYPES[PurePosixPath(name).suffix])
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return response
