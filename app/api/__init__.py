"""The JSON API. Each module holds the routes and the schemas of one resource."""

from flask import Flask

from . import cookie, deals, games, health, links, openapi, player, records, saves, transfer
from .routing import AnyText


def init_app(app: Flask) -> None:
    app.url_map.converters["any_text"] = AnyText
    app.after_request(cookie.name_the_player)
    for module in (games, saves, deals, records, player, links, transfer, health, openapi):
        app.register_blueprint(module.routes.blueprint)
