"""Static files, served under the hash of the whole release so that they can be cached for good."""

import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort

from .. import __version__, folders
from .compression import FILE_QUALITY, compress_once

# Stated here because Windows takes these from its registry, where .js is often wrong.
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}

blueprint = Blueprint("assets", __name__)


def _read(folder: Path, prefix: str = "") -> dict[str, bytes]:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {prefix + path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@cache
def files() -> dict[str, bytes]:
    """What `make build` made of the scripts and styles, and the images."""
    found = _read(folders.STATIC / "dist") | _read(folders.STATIC / "images", "images/")
    return {name: found[name] for name in found if PurePosixPath(name).suffix in _MEDIA_TYPES}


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
def head_script() -> str:
    """On one line, because a checkout's line endings would change its hash."""
    return " ".join(files()["head.js"].decode().splitlines())


@blueprint.app_template_global()
@cache
def colours(token: str) -> list[str]:
    """A colour from the stylesheet's tokens, for what cannot read one: light, then any dark."""
    declared = re.search(f"--{token}:([^;]+)", files()["play.css"].decode())
    return re.findall("#[0-9a-f]+", declared[1] if declared else "")


@blueprint.get("/static/<version>/<path:name>")
def serve(version: str, name: str) -> Response:
    # Another release's script must fail, or a browser would keep a mixture of the two. Its images
    # must not: chats and installed apps hold on to their addresses.
    if name not in files() or (version != release() and not name.startswith("images/")):
        abort(404)
    response = Response(files()[name], mimetype=_MEDIA_TYPES[PurePosixPath(name).suffix])
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return compress_once(response, FILE_QUALITY)
