"""The yardstick: a bare Flask route that updates one row, on the same server and database."""

import sys

from flask import Flask, request
from sqlalchemy import update

from app.cli import server
from app.cli.gateway import Gateway
from app.settings import Settings
from app.storage import database
from app.storage.players import hash_of
from app.storage.tables import players

app = Flask(__name__)
database.init_app(app, Settings.read())


@app.post("/api/v1/saves")
def save() -> dict[str, object]:
    with database.writing() as connection:
        mine = players.c.token_hash == hash_of(request.cookies["clock_player"])
        connection.execute(
            update(players).where(mine).values(saved_through=request.json["through"])
        )
    return {}


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", int(sys.argv[-1]))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    server.run(lambda: Gateway(app, Settings.read()), listener)
