"""The export file's format, and a reader that accepts a file which an editor has saved again."""

import json
from typing import Any, Final, Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from ..engine import BadDeal, IllegalAction
from ..player_settings import Settings
from ..storage.game import Game, merge, now
from ..storage.tables import EPOCH
from .copies import Copy
from .problems import Problem

FORMAT: Final = "clock-patience"
VERSION: Final = 1
MAX_GAMES = 100_000
MAX_FILE_BYTES = 40 * 1024 * 1024
# A game has eight JSON values. Counting commas and brackets rejects a file with millions of tiny
# values before parsing it uses up memory.
_MAX_VALUES = 12 * MAX_GAMES


class ExportedGame(Copy):
    step: int = Field(ge=0)
    moves: int = Field(
        0, ge=0, description="The move count. If absent or less than `step`, `step` is used."
    )
    played_at: AwareDatetime


class ExportFile(BaseModel):
    format: Literal["clock-patience"]
    version: Literal[1]
    settings: dict[str, Any] = Field(
        default={}, description="The settings that the player has chosen."
    )
    games: list[ExportedGame]


class _UncheckedFile(ExportFile):
    """A file whose games have yet to be checked."""

    games: list[Any]


def read(content: bytes) -> tuple[dict[str, Any], list[Game]]:
    """Return a file's settings and games. Raises `Problem` if any game is invalid."""
    file = _parse(content)
    entries = file.games
    found: dict[object, Game] = {}
    # Pop each entry as it is converted, so that a large file is not in memory twice.
    entries.reverse()
    for index in range(len(entries)):
        game = _validated_game(entries.pop(), f"games.{index}")
        found[game.rule, game.deal] = merge(found.get((game.rule, game.deal), game), game)
    return Settings.of(file.settings).chosen(), list(found.values())


def _parse(content: bytes) -> _UncheckedFile:
    too_many = Problem(413, "too_large", f"A file holds at most {MAX_GAMES:,} deals.")
    foreign = Problem(400, "file_foreign", "This is not a file that Clock Patience exported.")
    if sum(map(content.count, (b",", b"[", b"{"))) > _MAX_VALUES:
        raise too_many
    try:
        # Given bytes, `json` detects UTF-8, -16 and -32, with or without a BOM.
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in content:
            raise foreign from None
        raise Problem(400, "file_damaged", f"The file is not valid JSON: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    version, listed = document.get("version"), document.get("games")
    if isinstance(version, int) and version > VERSION:
        detail = "The file is from a newer release. Upgrade Clock Patience to import it."
        raise Problem(400, "file_newer", detail, field="version")
    if isinstance(listed, list) and len(listed) > MAX_GAMES:
        raise too_many
    try:
        return _UncheckedFile.model_validate(document)
    except ValidationError as error:
        raise Problem.from_validation(error, "file_damaged") from None


def _validated_game(written: object, field: str) -> Game:
    """Convert one entry. `chosen_at` is left unset, so an import displaces no current game."""
    try:
        entry = ExportedGame.model_validate(written)
        # A date in the future would outrank whatever is played after it.
        return entry.game(entry.moves, min(max(entry.played_at, EPOCH), now()))
    except ValidationError as error:
        raise Problem.from_validation(error, "file_damaged", within=(field,)) from None
    except (BadDeal, IllegalAction) as error:
        field += ".deal" if isinstance(error, BadDeal) else ".step"
        raise Problem(400, "file_damaged", f"{field}: {error}", field=field) from None
