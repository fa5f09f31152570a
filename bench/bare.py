"""The yardstick: a bare Flask route that updates one row, on the same server and database."""

import sys

from flask import Flask
from sqlalchemy import update

from app.cli import server
from app.settings import Settings
from app.storage import database
from app.storage.tables import games

app = Flask(__name__)
database.init_app(app, Settings.read())


@app.post("/api/v1/games/<game_id>/actions")
def save(game_id: str) -> dict[str, object]:
    with database.writing() as connection:
        connection.execute(
            update(games).where(games.c.id == game_id).values(revision=games.c.revision + 1)
        )
    return {"id": game_id, "revision": 0}


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", int(sys.argv[-1]))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    server.run(app, listener)
