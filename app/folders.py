"""Where the files that are not Python lie: inside `app` once installed, beside it in a clone."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_HOME = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

STATIC = _HOME / "static"
TEMPLATES = _HOME / "templates"
MIGRATIONS = _HOME / "migrations"
TEXTS = _PACKAGE / "texts"
