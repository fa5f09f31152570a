"""Serves the web app manifest and the service worker, for installing and for offline play."""

import json

from flask import Blueprint, Response, url_for

from ..languages import LANGUAGES
from ..page_address import LESSON_SWITCHES
from . import assets
from .rendering import cacheable
from .texts import LANGUAGE_PREFIX, catalogue

_ICONS = [(192, "any"), (512, "any"), (512, "maskable")]
_CACHED_OFFLINE = (
    *("main.js", "dialogs.js", "sound.js", "dialog-contents.css", "play.css"),
    *("lesson.js", "lesson.css", "reading.css", "images/icon.svg"),
)

blueprint = Blueprint("installable", __name__)


@blueprint.get(f"{LANGUAGE_PREFIX}/manifest.webmanifest")
def manifest(language: str) -> Response:
    words, colour = catalogue(language)["site"], assets.colours("dial")[0]
    content = {
        "id": "/",
        "name": words["name"],
        "short_name": words["short_name"],
        "description": words["description"],
        "lang": language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": colour,
        "theme_color": colour,
        "icons": [
            {
                "src": assets.asset(f"images/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size, purpose in _ICONS
        ],
    }
    response = cacheable(json.dumps(content), "application/manifest+json")
    response.headers["Cache-Control"] = "public, max-age=86400"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """Serve the service worker, preceded by a constant that lists this release's files."""
    release = {
        "name": assets.release(),
        "languages": LANGUAGES,
        "pages": [
            url_for(page, language=language)
            for language in LANGUAGES
            for page in ("pages.play", "pages.learn", "pages.how_to_play")
        ],
        "assets": list(map(assets.asset, _CACHED_OFFLINE)),
        "lessonSwitches": LESSON_SWITCHES,
    }
    source = assets.files()["service-worker.js"].decode()
    return cacheable(f"const RELEASE = {json.dumps(release)};\n{source}", "text/javascript")
