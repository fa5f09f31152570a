"""Many requests at once, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from threading import Thread

import pytest
from werkzeug.serving import make_server

from tests.support.api import actions_for, save_of
from tests.support.remote import Remote


def race(request):
    with ThreadPoolExecutor(16) as pool:
        return sorted(pool.map(lambda _: request().status_code, range(16)))


@pytest.fixture
def remote(app):
    """Through a server that runs them all at once. The game's own runs eight."""
    server = make_server("127.0.0.1", 0, app, threaded=True)
    Thread(target=server.serve_forever, args=[0.02]).start()
    yield Remote(f"http://127.0.0.1:{server.port}")
    server.shutdown()


def test_racing_saves_lose_no_update(remote):
    game = remote.start(12)
    assert race(lambda: remote.act(game, "reveal", "place")) == [200] * 16
    game = remote.start(12)
    assert (game["revision"], game["position"]["step"]) == (16, 32)


def test_of_racing_saves_at_one_revision_exactly_one_wins(remote):
    game = remote.start(617)
    assert race(lambda: remote.act(game, *actions_for(617), revision=0)) == [200] + [409] * 15
    assert remote.finished() == 1


def test_racing_saves_of_a_new_game_make_one_at_the_highest_counter(remote):
    remote.start(1)
    counters = iter(range(1, 17))

    def save():
        counter = next(counters)
        return remote.call("POST", "/saves", {"games": [save_of(counter, step=counter)]})

    assert race(save) == [200] * 16
    assert remote.start(617)["position"]["step"] == 16


def test_racing_starts_make_one_game(remote):
    remote.start(1)
    body = {"rule": "classic", "deal": 617}
    assert race(lambda: remote.call("POST", "/games", body)) == [200] * 15 + [201]
