"""The pages that people open."""

from contextlib import suppress
from functools import lru_cache
from typing import get_args

from flask import Blueprint, Response, redirect, request, url_for
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.wrappers import Response as AnyResponse

from ..api import export_file
from ..api.addresses import site
from ..api.cookie import known_player, tokens
from ..engine import BadDeal, read_deal
from ..engine.links import read_rule
from ..player_settings import Look, Settings
from ..storage.database import reading
from .rendering import cacheable, error_page, preferred_language, render
from .texts import IN_A_LANGUAGE

# The refusals of a link that have words of their own.
_EXPLAINED = {"several_deals", "no_such_day", "ambiguous_day", "unknown_month", "wrong_weekday"}
_WAYS = Settings.having("link", True)
_SWITCHED = {"1": "1", "true": "1", "on": "1", "0": "0", "false": "0", "off": "0"}

blueprint = Blueprint("pages", __name__)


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
        cause = error.code if error.code in {"bad_rule", "bad_way"} else "bad_deal"
        return error_page(cause, 400, error.code if error.code in _EXPLAINED else "")
    # The page takes the parameters as they stand, so any others are put right first.
    if any(request.args.get(name) != value for name, value in link.items()):
        return redirect(url_for(".play", language=language, **link))  # type: ignore[arg-type]
    return cacheable(_rendered("play.html", language, site()))


@blueprint.get(f"{IN_A_LANGUAGE}/how-to-play")
def how_to_play(language: str) -> Response:
    return cacheable(_rendered("how-to-play.html", language, site()))


@lru_cache(maxsize=32)
def _rendered(template: str, language: str, _site: str) -> str:
    looks = get_args(Look)
    return render(template, language, export_file=export_file, looks=looks, settings=Settings)


@blueprint.get("/robots.txt")
def robots() -> Response:
    return cacheable("User-agent: *\nDisallow: /api/\n", "text/plain")


def _read_link() -> dict[str, str]:
    """The deal, rule and ways to play that the address names, as the page would write them."""
    query, link = f"?{request.query_string.decode(errors='replace')}", {}
    given = {name.lower().removeprefix("amp;"): value for name, value in request.args.items()}
    if "deal" in given:
        link["deal"] = str(read_deal(query).name).replace(" ", "")
    if "rule=" in query.lower() and (rule := read_rule(query)):
        link["rule"] = rule.value
    for way in filter(given.__contains__, _WAYS):
        # Prose may have left its full stop or bracket on the end.
        value = given[way].lower().rstrip(".,;!?)。")
        if value not in _SWITCHED:
            raise BadDeal("bad_way", f"{way} is 1 or 0.")
        link[way] = _SWITCHED[value]
    return link


def _saved_language() -> str | None:
    """The game must open even when the database fails."""
    if tokens():
        with suppress(SQLAlchemyError), reading() as connection:
            if player := known_player(connection):
                return Settings.of(player.settings).language
    return None
