"""Carrying a player's deals to another browser or address."""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

from flask import Response
from pydantic import BaseModel, Field

from ..storage import games, players
from ..storage.database import reading, writing
from . import export_file
from .cookie import known_or_new_player, known_player
from .export_file import ExportedGame, ExportFile
from .problems import Problem
from .routing import LARGEST_BODY, Routes, read_bytes, reply

routes = Routes("transfer")
_large_import = Lock()


class Imported(BaseModel):
    games: int = Field(description="How many games the file holds.")
    added: int = Field(description="How many of them were not here before.")


@routes.operation("GET", "/export", {200: ExportFile})
def export_games() -> Response:
    """The player's deals as one versioned file."""
    with reading() as connection:
        player = known_player(connection)
        listed = list(map(ExportedGame.of, games.latest(connection, player))) if player else []
    response = reply(
        ExportFile(format=export_file.FORMAT, version=export_file.VERSION, games=listed), indent=1
    )
    name = f"clock-patience-{players.today()}.json"
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


@routes.operation("POST", "/import", {200: Imported}, body=ExportFile)
def import_games() -> Response:
    """Merge an exported file into the player's games, whole or not at all."""
    content = read_bytes(export_file.LARGEST_FILE)
    with _turn_for(content):
        incoming = export_file.read(content)
        with writing() as connection:
            added = games.merge(connection, known_or_new_player(connection), incoming)
    return reply(Imported(games=len(incoming), added=added))


@contextmanager
def _turn_for(content: bytes) -> Iterator[None]:
    """Large files go one at a time, so that they cannot take every thread from the players."""
    if len(content) <= LARGEST_BODY:
        yield
        return
    if not _large_import.acquire(blocking=False):
        raise Problem(429, "import_busy", "Another large import is under way.", retry_after=5)
    try:
        yield
    finally:
        _large_import.release()
