"""The pages that people open."""

from contextlib import suppress
from functools import lru_cache
from typing import get_args
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request, url_for
from sqlalchemy.exc import SQLAlchemyError
from werkzeug.wrappers import Response as AnyResponse

from ..api import export_file
from ..api.addresses import site
from ..api.cookie import known_player, tokens
from ..engine import BadDeal
from ..page_address import Address, read_address
from ..player_settings import Look, Settings
from ..storage.database import reading
from .rendering import cacheable, error_page, preferred_language, render
from .texts import LANGUAGE_PREFIX

# These error codes have their own error page in the `error` section of the texts.
_CAUSES = {"bad_rule", "bad_way", "bad_name"}
# These use the general page for a bad deal, with an explanation from the `bad_deal` section.
_EXPLAINED = {
    *("several_deals", "no_such_day", "ambiguous_day", "unknown_month", "wrong_weekday"),
    "deck_by_pile",
}

blueprint = Blueprint("pages", __name__)


@blueprint.errorhandler(BadDeal)
def refuse_link(error: BadDeal) -> Response:
    cause = error.code if error.code in _CAUSES else "bad_deal"
    line = f"bad_deal.{error.code}" if error.code in _EXPLAINED else f"error.{cause}_line"
    return error_page(cause, 400, line, quote=", ".join(error.unreadable))


@blueprint.get("/")
def choose_language() -> AnyResponse:
    response = _to_language(".play", _saved_language() or preferred_language())
    response.vary.add("Cookie")
    return response


@blueprint.get("/learn", strict_slashes=False)
def choose_lessons_language() -> AnyResponse:
    return _to_language(".learn", preferred_language())


def _to_language(page: str, language: str) -> AnyResponse:
    query = request.query_string.decode("ascii", "replace")
    address = url_for(page, language=language)
    response = redirect(f"{address}?{query}" if query and query.isprintable() else address)
    response.vary.add("Accept-Language")
    return response


@blueprint.get(f"{LANGUAGE_PREFIX}/")
def play(language: str) -> AnyResponse:
    address = _address()
    if address.is_lesson:
        return _redirect(".learn", language, address.parameters)
    return _page(".play", "play.html", language, address.parameters)


@blueprint.get(f"{LANGUAGE_PREFIX}/learn")
def learn(language: str) -> AnyResponse:
    return _page(".learn", "learn.html", language, _address().parameters)


@blueprint.get(f"{LANGUAGE_PREFIX}/learn/")
def learn_with_a_slash(language: str) -> AnyResponse:
    return _to_language(".learn", language)


def _address() -> Address:
    return read_address(request.path, request.query_string.decode(errors="replace"))


def _page(page: str, template: str, language: str, parameters: dict[str, str]) -> AnyResponse:
    """Return the page, or a redirect if its parameters are not in canonical form."""
    if any(request.args.get(name) != value for name, value in parameters.items()):
        return _redirect(page, language, parameters)
    return cacheable(_rendered(template, language, site()))


def _redirect(page: str, language: str, parameters: dict[str, str]) -> AnyResponse:
    return redirect(f"{url_for(page, language=language)}?{urlencode(parameters)}")


@blueprint.get(f"{LANGUAGE_PREFIX}/how-to-play")
def how_to_play(language: str) -> Response:
    return cacheable(_rendered("how-to-play.html", language, site()))


@lru_cache(maxsize=32)
def _rendered(template: str, language: str, _site: str) -> str:
    looks = get_args(Look)
    return render(template, language, export_file=export_file, looks=looks, settings=Settings)


@blueprint.get("/robots.txt")
def robots() -> Response:
    return cacheable("User-agent: *\nDisallow: /api/\n", "text/plain")


def _saved_language() -> str | None:
    """Return the player's chosen language. A database error is ignored, so the game still opens."""
    if tokens():
        with suppress(SQLAlchemyError), reading() as connection:
            if player := known_player(connection):
                return Settings.of(player.settings).language
    return None
