"""A player's settings, each declared once. The page and its Settings dialog are made from these."""

from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from .engine import Rule
from .languages import LANGUAGES

Look = Literal["green", "blue", "red", "grey"]


def _setting(
    default: object, *, owner: str = "player", switch: bool = False, link: bool = False
) -> Any:
    """`unchosen` holds until a choice is made.

    A setting's `owner` is the player or one browser. A `switch` is shown as one in Settings, and
    `link` lets a page's address set it.
    """
    attributes = {"unchosen": default, "owner": owner, "switch": switch, "link": link}
    extra: dict[str, Any] = {f"x-{name}": value for name, value in attributes.items()}
    return Field(None, json_schema_extra=extra)


class Settings(BaseModel):
    """Null where the player has made no choice. A browser's own do not follow to a linked one."""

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
        """Those that this release knows. Another release may have written more."""
        known = {}
        for name, value in written.items():
            with suppress(ValidationError):
                known[name] = getattr(cls.model_validate({name: value}, strict=False), name)
        return cls(**known)

    @classmethod
    def having(cls, attribute: str, value: object) -> list[str]:
        attributes: dict[str, Any] = {
            name: f.json_schema_extra for name, f in cls.model_fields.items()
        }
        return [name for name in attributes if attributes[name][f"x-{attribute}"] == value]

    def chosen(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)
