"""Paths of the static files, templates, migrations and texts.

An installed package has them all inside `app`. In a clone, all but the texts are beside it.
"""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

STATIC = _HOME / "static"
TEMPLATES = _HOME / "templates"
MIGRATIONS = _HOME / "migrations"
TEXTS = _PACKAGE / "texts"
