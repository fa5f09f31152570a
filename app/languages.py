"""A language is its one file of texts. English comes first, as the default."""

from . import folders

LANGUAGES = ("en", *sorted({file.stem for file in folders.TEXTS.glob("*.toml")} - {"en"}))
