"""Carrying a player's deals to another browser or address."""

from typing import Literal

from flask import Response
from pydantic import BaseModel, Field

from ..player_settings import Settings
from ..storage import games, players
from ..storage.database import reading, writing
from ..storage.game import merge
from . import export_file, legacy
from .cookie import known_or_new_player, known_player
from .export_file import ExportedGame, ExportFile
from .routing import Operation, read_bytes, read_query, reply
from .shapes import shaped

_WAYS = {"here": legacy.keep_here, "later": legacy.keep_later, "moves": merge}


class ImportQuery(BaseModel):
    keep: Literal["here", "later", "moves"] = Field(
        "here",
        description="Whose step stands when a game has been played on both sides: the one `here`, "
        "the one played `later`, or the one with more `moves`. With the last two the file's "
        "settings stand too, but for the rule.",
    )


class Imported(BaseModel):
    games: int = Field(description="How many games the file holds.")
    added: int = Field(description="How many of them were not here before.")
    updated: int = Field(description="How many were here, and have moved or ended.")
    settings: int = Field(description="How many settings have changed.")


@Operation("GET", "/export", {200: ExportFile})
def export_games() -> Response:
    """The player's settings, and the deals that they have begun, as one versioned file."""
    file, lines = ExportFile(format=export_file.FORMAT, version=export_file.VERSION, games=[]), []
    with reading() as connection:
        if player := known_player(connection):
            file.settings = Settings.of(player.settings).chosen()
            # Each is written and let go in turn: as objects they would be ten times the size.
            begun = games.latest(connection, player.id, games.Filter(begun=True))
            exported = (shaped(ExportedGame, game, deal=game.deal.name) for game in begun)
            lines = [f"\n{game.model_dump_json()}" for game in exported]
    text = file.model_dump_json().removesuffix("]}") + ",".join(lines) + "\n]}\n"
    response = Response(text, mimetype="application/json")
    name = f"clock-patience-{players.today()}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@Operation("POST", "/import", {200: Imported}, body=ExportFile, query=ImportQuery)
def import_games() -> Response:
    """Merge an exported file into the player's games, whole or not at all."""
    keep = read_query(ImportQuery).keep
    content = read_bytes(export_file.MAX_FILE_BYTES)
    settings, copies = export_file.read(content)
    with writing() as connection:
        player = known_or_new_player(connection)
        kept = games.upsert_many(connection, player.id, copies, _WAYS[keep])
        chosen = Settings.of(player.settings).chosen()
        changes = {
            name: value
            for name, value in settings.items()
            if name not in chosen or (keep != "here" and name != "rule" and value != chosen[name])
        }
        players.choose(connection, player, changes)
    added = sum(before is None for before, _ in kept)
    updated = sum((old.step, old.result) != (new.step, new.result) for old, new in kept if old)
    return reply(Imported(games=len(copies), added=added, updated=updated, settings=len(changes)))
