"""The texts of the pages and their scripts: one TOML catalogue for each language."""

import tomllib
from functools import cache
from typing import Any

from flask import Flask
from jinja2 import StrictUndefined, pass_context
from jinja2.runtime import Context

from .. import folders
from ..languages import LANGUAGES

LANGUAGE_PREFIX = f"/<any({', '.join(LANGUAGES)}):language>"
# The sections that only templates use. The rest are also written into a page for its scripts.
_NOT_FOR_SCRIPTS = {
    *("site", "rule_line", "rule_short", "button", "menu", "pause", "settings", "open"),
    *("tip", "figure", "look", "error", "guide"),
}


def init_app(app: Flask) -> None:
    app.jinja_env.undefined = StrictUndefined
    app.jinja_env.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    app.jinja_env.globals.update(
        t=_text,
        languages=LANGUAGES,
        catalogue=catalogue,
        game_texts=game_texts,
        lesson_texts=lesson_texts,
    )


@cache
def catalogue(language: str) -> dict[str, Any]:
    return tomllib.loads((folders.TEXTS / f"{language}.toml").read_text(encoding="utf-8"))


def game_texts(language: str) -> dict[str, Any]:
    return {
        name: texts
        for name, texts in catalogue(language).items()
        if name not in _NOT_FOR_SCRIPTS and not name.startswith("lesson")
    }


def lesson_texts(language: str) -> dict[str, Any]:
    return {
        name: texts
        for name, texts in catalogue(language).items()
        if name in {"card", "rank"} or name.startswith("lesson_")
    }


@pass_context
def _text(context: Context, key: str, **values: object) -> str:
    """Implement `t("section.name")` in templates, which gives a text in the page's language."""
    section, name = key.split(".")
    text: str = catalogue(context["language"])[section][name]
    return text.format(**values)
