"""The pages that people open."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import get_args

from flask import Blueprint, Response, copy_current_request_context, redirect, request, url_for
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.wrappers import Response as AnyResponse

from ..api import export_file
from ..api.cookie import known_player, tokens
from ..api.player_settings import Look, Settings
from ..api.routing import site
from ..engine import BadDeal, Rule, odds, read_deal
from ..engine.reading import read_rule
from ..storage.database import reading
from .rendering import error_page, preferred_language, render, shared
from .texts import IN_A_LANGUAGE

# The refusals of a link that have words of their own.
_EXPLAINED = {"several_deals", "no_such_day", "ambiguous_day"}
_LOOKUP_SECONDS = 0.3

blueprint = Blueprint("pages", __name__)
_lookups = ThreadPoolExecutor(1)


@blueprint.get("/")
def choose_language() -> AnyResponse:
    query = request.query_string.decode("ascii", "replace")
    address = url_for(".play", language=_saved_language() or preferred_language())
    response = redirect(f"{address}?{query}" if query and query.isprintable() else address)
    response.vary.update(["Accept-Language", "Cookie"])
    return response


@blueprint.get(f"{IN_A_LANGUAGE}/")
def play(language: str) -> AnyResponse:
    try:
        link = _read_link()
    except BadDeal as error:
        cause = "bad_rule" if error.code == "bad_rule" else "bad_deal"
        return error_page(cause, 400, error.code if error.code in _EXPLAINED else "")
    # The page takes the parameters as they stand, so any others are put right first.
    if any(request.args.get(name) != value for name, value in link.items()):
        return redirect(url_for(".play", language=language, **link))  # type: ignore[arg-type]
    return shared(_play_page(language, site()))


@lru_cache(maxsize=16)
def _play_page(language: str, _site: str) -> str:
    return render("play.html", language, export_file=export_file, looks=get_args(Look))


@blueprint.get(f"{IN_A_LANGUAGE}/how-to-play")
def how_to_play(language: str) -> Response:
    return shared(_guide_page(language, site()))


@lru_cache(maxsize=16)
def _guide_page(language: str, _site: str) -> str:
    chances = {
        "classic": f"{float(odds.chance_complete(Rule.CLASSIC)):.1%}",
        "one_restart": f"{float(odds.chance_complete(Rule.ONE_RESTART)):.1%}",
        "restarts": f"{float(odds.mean(Rule.FULL_PRACTICE)):.1f}",
    }
    return render("how-to-play.html", language, chances=chances)


@blueprint.get("/robots.txt")
def robots() -> Response:
    return shared("User-agent: *\nDisallow: /api/\n", "text/plain")


def _read_link() -> dict[str, str]:
    """The deal and the rule that the address names, each as the page itself would write it."""
    query, link = f"?{request.query_string.decode(errors='replace')}", {}
    if any(name.lower().removeprefix("amp;") == "deal" for name in request.args):
        link["deal"] = str(read_deal(query).name).replace(" ", "")
    if "rule=" in query.lower() and (rule := read_rule(query)):
        link["rule"] = rule.value
    return link


def _saved_language() -> str | None:
    """The game must open even when the database fails or hangs, so this waits only briefly."""
    if not tokens():
        return None
    lookup = _lookups.submit(copy_current_request_context(_look_up_language))
    try:
        return lookup.result(_LOOKUP_SECONDS)
    except (SQLAlchemyError, TimeoutError):
        lookup.cancel()
        return None


def _look_up_language() -> str | None:
    with reading() as connection:
        player = known_player(connection)
    return Settings.of(player.settings).language if player else None
