"""A player's settings. The page has the defaults, in static/js/sync/settings.js."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import ValidationError

from ..engine import Rule
from .routing import Input

Look = Literal["green", "blue", "red", "grey"]


class Settings(Input):
    """Null where the player has made no choice."""

    rule: Rule | None = None
    language: Literal["en", "ja"] | None = None
    theme: Literal["device", "light", "dark"] | None = None
    sound: bool | None = None
    letter_keys: bool | None = None
    one_tap: bool | None = None
    find_hour: bool | None = None
    bare_clock: bool | None = None
    voice: bool | None = None
    large_print: bool | None = None
    look: Look | None = None

    @classmethod
    def of(cls, written: dict[str, Any]) -> "Settings":
        """Those that this release knows. Another release may have written more."""
        known = {}
        for name, value in written.items():
            with suppress(ValidationError):
                known[name] = getattr(cls.model_validate({name: value}, strict=False), name)
        return cls(**known)

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)
