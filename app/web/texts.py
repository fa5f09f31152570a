"""The texts of the pages and their scripts: one TOML catalogue for each language."""

import tomllib
from functools import cache
from typing import Any

from flask import Flask
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from .. import folders

# The first is the default.
LANGUAGES = ("en", "ja")


def init_app(app: Flask) -> None:
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    app.jinja_env.globals.update(t=_text, languages=LANGUAGES, catalogue=catalogue)


@cache
def catalogue(language: str) -> dict[str, Any]:
    return tomllib.loads((folders.TEXTS / f"{language}.toml").read_text(encoding="utf-8"))


@pass_context
def _text(context: Context, key: str, **values: object) -> str:
    """`t("section.name")` in a template: the text in the page's language."""
    section, name = key.split(".")
    text: str = catalogue(context["language"])[section][name]
    return text.format(**values)
