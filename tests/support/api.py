"""A test client for the API, with a method for each thing that a player does."""

from datetime import UTC, datetime, timedelta

from app.engine import Position, read_deal

LAST_PLAYED = datetime(2026, 1, 2, 3, 4, 5, tzinfo=UTC)


def actions_for(deal, rule="classic", steps=None):
    """Return the actions that play a deal from its start, for `steps` steps or to its end."""
    position, actions = Position.start(read_deal(deal), rule), []
    while not position.ended and position.step != steps:
        actions.append(position.phase.value)
        position = position.play_on(1)
    return actions


def export_of(*games):
    """Build an export file. Each game is a deal, or a dict that overrides the default fields.

    Each game was played a second before the one listed ahead of it. With equal times, the games'
    random ids would decide which one a page opens on.
    """
    usual = {"rule": "classic", "origin": "shuffled", "step": 0, "ended": True}
    listed = []
    for place, game in enumerate(games):
        played_at = LAST_PLAYED - timedelta(seconds=place)
        given = game if isinstance(game, dict) else {"deal": game}
        listed.append(usual | {"played_at": played_at.isoformat()} | given)
    return {"format": "clock-patience", "version": 1, "games": listed}


def saved_game(step, moves=None, **facts):
    usual = {"rule": "classic", "deal": 617, "origin": "picked", "ended": False}
    return usual | {"step": step, "moves": step if moves is None else moves} | facts


def problem(response):
    """Return an error reply's status, code and field."""
    assert response.mimetype == "application/problem+json"
    assert response.json["status"] == response.status_code
    return response.status_code, response.json["code"], response.json.get("field")


class Player:
    def __init__(self, client):
        self.client = client

    def get(self, path, **options):
        return self.client.get(f"/api/v1{path}", **options)

    def post(self, path, json=None, **options):
        return self.client.post(f"/api/v1{path}", json=json, **options)

    def start(self, deal=617, rule="classic", **more):
        return self.post("/games", {"rule": rule, "deal": deal, **more}).json

    def act(self, game, *actions, **more):
        listed = [{"type": each} if isinstance(each, str) else each for each in actions]
        return self.post(f"/games/{game['id']}/actions", {"actions": listed, **more})

    def play(self, deal=617, rule="classic", steps=None, **more):
        return self.act(self.start(deal, rule, **more), *actions_for(deal, rule, steps)).json

    def save(self, step=0, moves=None, **facts):
        """Save one game, and return the server's merged copy."""
        return self.save_games(saved_game(step, moves, **facts))["games"][0]

    def save_games(self, *games, **more):
        return self.post("/saves", {"games": games, **more}).json

    def link_to(self, host):
        return self.post("/links", {"code": host.post("/link-codes").json["code"]})

    def reload(self, game):
        return self.get(f"/games/{game['id']}").json

    def record(self, rule="classic"):
        return self.get("/records").json[rule]

    def choose(self, **settings):
        return self.client.patch("/api/v1/player/settings", json=settings)
