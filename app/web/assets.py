"""Serves static files. Each URL contains a hash of the release, so it can be cached forever."""

import hashlib
import re
from functools import cache
from pathlib import Path, PurePosixPath

from flask import Blueprint, Response, abort

from .. import __version__, folders
from .compression import FILE_QUALITY, compress_once

# Python's `mimetypes` is not used, because on Windows it reads the registry, where the type of .js
# is often wrong.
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
    """Return the built scripts and stylesheets, and the images, by name."""
    found = _read(folders.STATIC / "dist") | _read(folders.STATIC / "images", "images/")
    return {name: found[name] for name in found if PurePosixPath(name).suffix in _MEDIA_TYPES}


@cache
def release() -> str:
    """Return a hash that changes with the version and with any static file, template or text."""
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
    """Return the inline script on one line, so that line endings cannot change its CSP hash."""
    return " ".join(files()["head.js"].decode().splitlines())


@blueprint.app_template_global()
@cache
def colours(token: str) -> list[str]:
    """Return a CSS variable's light colour and any dark one, for the manifest and meta tags."""
    declared = re.search(f"--{token}:([^;]+)", files()["play.css"].decode())
    return re.findall("#[0-9a-f]+", declared[1] if declared else "")


@blueprint.get("/static/<version>/<path:name>")
def serve(version: str, name: str) -> Response:
    # A request for another release's script must fail, or a browser would cache a mixture of two
    # releases. Images are served under any release, because chat previews and installed apps keep
    # their old URLs.
    if name not in files() or (version != release() and not name.startswith("images/")):
        abort(404)
    response = Response(files()[name], mimetype=_MEDIA_TYPES[PurePosixPath(name).suffix])
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable"
    return compress_once(response, FILE_QUALITY)
