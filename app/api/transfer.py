"""Export and import, which move a player's games to another browser or server."""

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
    added: int = Field(description="How many of those games are new to this player.")
    updated: int = Field(description="How many existing games changed step or ended.")
    settings: int = Field(description="How many settings have changed.")


@Operation("GET", "/export", {200: ExportFile})
def export_games() -> Response:
    """Download the player's settings and the games that they have begun, as one JSON file."""
    file = ExportFile(format=export_file.FORMAT, version=export_file.VERSION, games=[])
    lines: list[str] = []
    with reading() as connection:
        if player := known_player(connection):
            file.settings = Settings.of(player.settings).chosen()
            # Serialise the games one at a time. As objects they would take ten times the memory.
            begun = games.latest(connection, player.id, games.Filter(begun=True))
            exported = (model_from(ExportedGame, game, deal=game.deal.name) for game in begun)
            lines = [f"\n{game.model_dump_json()}" for game in exported]
    # The JSON ends with an empty list of games. Insert the games into it, one on each line.
    opening = file.model_dump_json().removesuffix("]}")
    text = opening + ",".join(lines) + "\n]}\n"
    response = Response(text, mimetype="application/json")
    name = f"clock-patience-{players.today()}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@Operation("POST", "/import", {200: Imported}, body=ExportFile)
def import_games() -> Response:
    """Merge an exported file into the player's games. If any game is invalid, none is imported."""
    settings, copies = export_file.read(read_bytes(export_file.MAX_FILE_BYTES))
    with writing(prepare=partial(importing.stage, copies=copies)) as connection:
        player = known_or_new_player(connection)
        added, updated = importing.merge_staged(connection, player.id)
        chosen = Settings.of(player.settings).chosen()
        changes = {name: value for name, value in settings.items() if value != chosen.get(name)}
        # Keep a rule that the player has chosen, or the import would switch them to another game.
        if "rule" in chosen:
            changes.pop("rule", None)
        players.choose(connection, player, changes)
    return reply(Imported(games=len(copies), added=added, updated=updated, settings=len(changes)))
