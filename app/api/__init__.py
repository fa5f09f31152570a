"""The JSON API. Each module holds the routes and the schemas of one resource."""

# ruff: noqa: F401

from flask import Flask

# Importing each of these modules registers its routes.
from . import cookie, deals, games, health, links, openapi, player, records, saves, transfer
from .routing import AnyText, blueprint


def init_app(app: Flask) -> None:
    app.url_map.converters["any_text"] = AnyText
    app.register_blueprint(blueprint)
