"""Declares a player's settings, from which the page's defaults and Settings dialog are built."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .engine import Rule
from .languages import LANGUAGES

# The colour scheme of the table's felt and the card backs.
Look = Literal["green", "blue", "red", "grey"]


def _setting(
    default: object, *, owner: str = "player", switch: bool = False, link: bool = False
) -> Any:
    """Declare a setting, which has the value `default` until the player chooses one.

    `owner` is "player" if linked browsers share the setting, and "browser" if each has its own.
    `switch` shows it as a checkbox in the Settings dialog. `link` lets a URL parameter set it.
    """
    attributes = {"unchosen": default, "owner": owner, "switch": switch, "link": link}
    extra: dict[str, Any] = {f"x-{name}": value for name, value in attributes.items()}
    return Field(None, json_schema_extra=extra)


class Settings(BaseModel):
    """A player's settings. Each is null until the player has chosen a value.

    Settings whose `x-owner` is `browser` are not shared between linked browsers.
    """

    model_config = ConfigDict(strict=True, extra="forbid")

    rule: Rule | None = _setting(Rule.CLASSIC)
    language: Literal[LANGUAGES] | None = _setting(None)  # type: ignore[valid-type]
    theme: Literal["device", "light", "dark"] | None = _setting("device")
    look: Look | None = _setting("green")
    one_tap: bool | None = _setting(False, switch=True, link=True)
    large_print: bool | None = _setting(False, owner="browser", switch=True, link=True)
    voice: bool | None = _setting(False, owner="browser", switch=True, link=True)
    sound: bool | None = _setting(False, owner="browser", switch=True)
    letter_keys: bool | None = _setting(True, switch=True)

    @classmethod
    def of(cls, written: dict[str, Any]) -> "Settings":
        """Build from stored or imported values, skipping any that this release does not know."""
        known = {}
        for name, value in written.items():
            with suppress(ValidationError):
                known[name] = getattr(cls.model_validate({name: value}, strict=False), name)
        return cls(**known)

    @classmethod
    def having(cls, attribute: str, value: object) -> list[str]:
        """Return the names of the settings whose `attribute`, such as "owner", equals `value`."""
        attributes: dict[str, Any] = {
            name: f.json_schema_extra for name, f in cls.model_fields.items()
        }
        return [name for name in attributes if attributes[name][f"x-{attribute}"] == value]

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)
