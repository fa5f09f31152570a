"""The supported languages, one for each file in `app/texts`. English is first, as the default."""

from . import folders

LANGUAGES = ("en", *sorted({file.stem for file in folders.TEXTS.glob("*.toml")} - {"en"}))
