"""The pages, and what makes them an installable app."""

import json
from contextlib import suppress

from flask import Blueprint, Response, redirect, render_template, request, url_for
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.wrappers import Response as AnyResponse

from ..api import export_file
from ..api.cookie import known_player
from ..api.player_settings import Settings
from ..engine import BadDeal, Rule, odds, read_deal
from ..engine.cards import RANKS
from ..storage.database import reading
from . import assets
from .texts import LANGUAGES, catalogue

_LANGUAGE = f"/<any({', '.join(LANGUAGES)}):language>"

blueprint = Blueprint("pages", __name__)


@blueprint.get("/")
def door() -> AnyResponse:
    query = request.query_string.decode("ascii", "replace")
    address = url_for(".play", language=_saved_language() or _preferred_language())
    response = redirect(f"{address}?{query}" if query and query.isprintable() else address)
    response.vary.update(["Accept-Language", "Cookie"])
    return response


@blueprint.get(f"{_LANGUAGE}/")
def play(language: str) -> Response:
    if request.args.get("rule", Rule.CLASSIC) not in set(Rule):
        return error_page("bad_rule", 400)
    try:
        if "deal" in request.args:
            read_deal(request.args["deal"])
    except BadDeal:
        return error_page("bad_deal", 400)
    return _shared(_render("play.html", language, export_file=export_file))


@blueprint.get(f"{_LANGUAGE}/how-to-play")
def how_to_play(language: str) -> Response:
    chances = {
        "classic": f"{float(odds.chance_complete(Rule.CLASSIC)):.1%}",
        "one_restart": f"{float(odds.chance_complete(Rule.ONE_RESTART)):.1%}",
        "restarts": f"{float(odds.mean(Rule.FULL_PRACTICE)):.1f}",
    }
    return _shared(_render("how-to-play.html", language, chances=chances))


@blueprint.get(f"{_LANGUAGE}/manifest.webmanifest")
def manifest(language: str) -> Response:
    words = catalogue(language)["site"]
    icons = [(192, "any"), (512, "any"), (512, "maskable")]
    content = {
        "id": "/",
        "name": words["name"],
        "short_name": words["short_name"],
        "description": words["description"],
        "lang": language,
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#123f38",
        "theme_color": "#123f38",
        "icons": [
            {
                "src": assets.asset(f"images/icon-{size}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for size, purpose in icons
        ],
    }
    response = _shared(json.dumps(content), "application/manifest+json")
    response.headers["Cache-Control"] = "public, max-age=86400"
    return response


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """The worker's source, after the list of what this release is made of."""
    release = {
        "name": assets.release(),
        "languages": LANGUAGES,
        "pages": [
            url_for(page, language=language)
            for language in LANGUAGES
            for page in (".play", ".how_to_play")
        ],
        "assets": [assets.asset(name) for name in assets.files() if not name.endswith(".png")],
    }
    source = assets.files()["js/worker/service-worker.js"].decode()
    return _shared(f"const RELEASE = {json.dumps(release)};\n{source}", "text/javascript")


@blueprint.get("/robots.txt")
def robots() -> Response:
    return _shared("User-agent: *\nDisallow: /api/\n", "text/plain")


def error_page(cause: str, status: int) -> Response:
    named = request.path.split("/")[1]
    language = named if named in LANGUAGES else _preferred_language()
    return Response(_render("error.html", language, cause=cause), status)


def _render(template: str, language: str, **values: object) -> str:
    return render_template(template, language=language, ranks=RANKS, rules=list(Rule), **values)


def _shared(content: str, media_type: str = "text/html") -> Response:
    """A reply that is the same for everyone. A browser may keep it, and asks if it has changed."""
    response = Response(content, mimetype=media_type, headers={"Cache-Control": "no-cache"})
    response.add_etag(weak=True)
    response.make_conditional(request)
    return response


def _saved_language() -> str | None:
    # The game must open even when the database does not.
    with suppress(SQLAlchemyError), reading() as connection:
        if player := known_player(connection):
            return Settings.of(player.settings).language
    return None


def _preferred_language() -> str:
    # Werkzeug's `best_match` would rank an exact "en" above an earlier "ja-JP".
    asked = sorted(request.accept_languages, key=lambda choice: -choice[1])
    primaries = (tag.split("-")[0].lower() for tag, quality in asked if quality)
    return next((primary for primary in primaries if primary in LANGUAGES), LANGUAGES[0])
