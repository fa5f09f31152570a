"""The export file: its format, and reading one back after an editor has had it."""

import json
import time
from dataclasses import replace
from typing import Any, Final, Literal, cast

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from ..engine import BadDeal, Rule, read_deal
from ..engine.records import Result
from ..engine.timeline import ending
from ..storage import games
from ..storage.database import new_id
from ..storage.tables import EPOCH
from .problems import Problem
from .shapes import DealName

FORMAT: Final = "clock-patience"
VERSION: Final = 1
MOST_GAMES = 25_000
LARGEST_FILE = 16 * 1024 * 1024
# A game has six values. Counting commas refuses a flood of tiny ones before they are parsed.
_MOST_VALUES = 10 * MOST_GAMES


class ExportedGame(BaseModel):
    rule: Rule
    deal: DealName
    origin: games.Origin
    step: int = Field(ge=0)
    ended: bool = Field(description="Whether the deal has ever ended, whatever its step now.")
    played_at: AwareDatetime

    @classmethod
    def of(cls, game: games.Game) -> "ExportedGame":
        return cls(
            rule=game.rule,
            deal=game.deal.name,
            origin=game.origin,
            step=game.step,
            ended=game.result is not None,
            played_at=game.played_at,
        )


class ExportFile(BaseModel):
    format: Literal["clock-patience"]
    version: Literal[1]
    games: list[ExportedGame]


def read(content: bytes) -> list[games.Game]:
    """The games in a file, each with the result that the engine finds. Refuses a file whole."""
    entries = _entries(_document(content))
    found: dict[object, games.Game] = {}
    # Each entry is checked and let go in turn, so that a large file is not in memory twice.
    entries.reverse()
    for index in range(len(entries)):
        game = _checked(entries.pop(), f"games.{index}")
        first = found.setdefault((game.rule, game.deal), game)
        if game.result and not first.result:
            found[game.rule, game.deal] = replace(first, result=game.result)
        # Hand the interpreter to any other player's request that is waiting for it.
        time.sleep(0)
    return list(found.values())


def _document(content: bytes) -> dict[str, Any]:
    too_many = Problem(413, "too_large", f"A file holds at most {MOST_GAMES:,} deals.")
    foreign = Problem(400, "file_foreign", "This is not a file that Clock Patience exported.")
    if sum(map(content.count, (b",", b"[", b"{"))) > _MOST_VALUES:
        raise too_many
    try:
        # Given bytes, `json` detects UTF-8, -16 and -32, with or without a BOM.
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        if FORMAT.encode() not in content.replace(b"\0", b""):
            raise foreign from None
        raise Problem(400, "file_damaged", f"The file is not valid JSON: {error}.") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise foreign
    version, listed = document.get("version"), document.get("games")
    if isinstance(version, int) and version > VERSION:
        detail = "The file is from a newer release. Upgrade Clock Patience to import it."
        raise Problem(400, "file_newer", detail, field="version")
    if isinstance(listed, list) and len(listed) > MOST_GAMES:
        raise too_many
    return document


def _entries(document: dict[str, Any]) -> list[object]:
    """The file's games, not yet checked. All the rest of it has been."""
    listed = document.get("games")
    try:
        ExportFile.model_validate(
            document | {"games": []} if isinstance(listed, list) else document
        )
    except ValidationError as error:
        raise Problem.from_validation(error, "file_damaged") from None
    return cast("list[object]", listed)


def _checked(written: object, field: str) -> games.Game:
    try:
        entry = ExportedGame.model_validate(written)
        deal = read_deal(entry.deal)
    except ValidationError as error:
        raise Problem.from_validation(error, "file_damaged", within=(field,)) from None
    except BadDeal as error:
        raise Problem(
            400, "file_damaged", f"{field}.deal: {error}", field=f"{field}.deal"
        ) from None
    end = ending(deal, entry.rule)
    if entry.step > end.step:
        detail = f"{field}.step: This deal has only {end.step} steps."
        raise Problem(400, "file_damaged", detail, field=f"{field}.step")
    return games.Game(
        id=new_id(),
        deal=deal,
        rule=entry.rule,
        origin=entry.origin,
        step=entry.step,
        revision=0,
        # A date in the future would keep a game current whatever is played after it.
        played_at=min(max(entry.played_at, EPOCH), games.now()),
        result=Result.of(end) if entry.ended or entry.step == end.step else None,
    )
