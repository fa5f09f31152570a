"""The yardstick: a bare Flask route that updates one row, on the same server and database."""

import sys

from flask import Flask, request
from sqlalchemy import update

from app.cli import server
from app.settings import Settings
from app.storage import database
from app.storage.players import hash_of
from app.storage.tables import browsers

app = Flask(__name__)
database.init_app(app, Settings.read())


@app.post("/api/v1/saves")
def save() -> dict[str, object]:
    with database.writing() as connection:
        mine = browsers.c.token_hash == hash_of(request.cookies["clock_player"])
        connection.execute(
            update(browsers).where(mine).values(received=request.json["changes"]["through"])
        )
    return {}


if __name__ == "__main__":
    listener = server.listen("127.0.0.1", int(sys.argv[-1]))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/", flush=True)
    server.serve(app, listener, Settings.read())
