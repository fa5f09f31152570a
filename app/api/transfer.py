"""Carrying a player's deals to another browser or address."""

from functools import partial

from flask import Response
from pydantic import BaseModel, Field

from ..player_settings import Settings
from ..storage import games, importing, players
from ..storage.database import reading, writing
from . import export_file
from .cookie import known_or_new_player, known_player
from .export_file import ExportedGame, ExportFile
from .routing import Operation, read_bytes, reply
from .shapes import model_from


class Imported(BaseModel):
    games: int = Field(description="How many games the file holds.")
    added: int = Field(description="How many of them were not here before.")
    updated: int = Field(description="How many were here, and have moved or ended.")
    settings: int = Field(description="How many settings have changed.")


@Operation("GET", "/export", {200: ExportFile})
def export_games() -> Response:
    """The player's settings, and the deals that they have begun, as one versioned file."""
    file = ExportFile(format=export_file.FORMAT, version=export_file.VERSION, games=[])
    lines: list[str] = []
    with reading() as connection:
        if player := known_player(connection):
            file.settings = Settings.of(player.settings).chosen()
            # Each is written and let go in turn: as objects they would be ten times the size.
            begun = games.latest(connection, player.id, games.Filter(begun=True))
            exported = (model_from(ExportedGame, game, deal=game.deal.name) for game in begun)
            lines = [f"\n{game.model_dump_json()}" for game in exported]
    # The file's JSON ends with an empty list of games, which is opened to take one game a line.
    opening = file.model_dump_json().removesuffix("]}")
    text = opening + ",".join(lines) + "\n]}\n"
    response = Response(text, mimetype="application/json")
    name = f"clock-patience-{players.today()}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@Operation("POST", "/import", {200: Imported}, body=ExportFile)
def import_games() -> Response:
    """Merge an exported file into the player's games, whole or not at all."""
    settings, copies = export_file.read(read_bytes(export_file.MAX_FILE_BYTES))
    with writing(prepare=partial(importing.stage, copies=copies)) as connection:
        player = known_or_new_player(connection)
        added, updated = importing.merge_staged(connection, player.id)
        chosen = Settings.of(player.settings).chosen()
        changes = {name: value for name, value in settings.items() if value != chosen.get(name)}
        # Another rule would take the player away from the games that they are playing here.
        if "rule" in chosen:
            changes.pop("rule", None)
        players.choose(connection, player, changes)
    return reply(Imported(games=len(copies), added=added, updated=updated, settings=len(changes)))
