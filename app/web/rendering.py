"""Turning a template into a reply."""

from flask import Response, render_template, request

from ..api.addresses import site
from ..engine import Rule, odds
from ..engine.cards import RANKS
from ..languages import LANGUAGES
from ..page_address import LESSON_SWITCHES
from .compression import compress_once


def render(template: str, language: str, **values: object) -> str:
    values |= {"ranks": RANKS, "rules": list(Rule), "odds": odds}
    return render_template(template, language=language, site=site(), **values)


def cacheable(content: str, media_type: str = "text/html") -> Response:
    """Build a reply that is the same for everyone, which a browser revalidates by its ETag."""
    response = Response(content, mimetype=media_type, headers={"Cache-Control": "no-cache"})
    response.add_etag(weak=True)
    compress_once(response).make_conditional(request)
    return response


def error_page(cause: str, status: int, line: str, quote: str = "") -> Response:
    """Render an error page. `line` is the key of its explanation, which may include `quote`."""
    named = request.path.split("/")[1]
    language = named if named in LANGUAGES else preferred_language()
    is_for_lesson = any(word in request.full_path for word in ("/learn", *LESSON_SWITCHES))
    template = "learn/error.html" if is_for_lesson else "error.html"
    return Response(render(template, language, cause=cause, line=line, quote=quote), status)


def preferred_language() -> str:
    # Werkzeug's `best_match` would rank an exact "en" above an earlier "ja-JP".
    asked = sorted(request.accept_languages, key=lambda choice: -choice[1])
    primaries = (tag.split("-")[0].lower() for tag, quality in asked if quality)
    return next((primary for primary in primaries if primary in LANGUAGES), LANGUAGES[0])
