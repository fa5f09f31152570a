"""Many requests at once, against a real server."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Thread

import pytest
from werkzeug.serving import make_server

from app.storage import codes, write_lock
from tests.support.api import actions_for, saved_game
from tests.support.remote import Remote

LINK_REPEATS = 9


def race(request):
    with ThreadPoolExecutor(16) as pool:
        return sorted(pool.map(lambda _: request().status_code, range(16)))


@pytest.fixture
def remote(app, monkeypatch):
    """A client of a server with a thread for every request. The real server has only eight."""
    # On a busy machine any write could seem long, and the writes behind it would get 429.
    monkeypatch.setattr(write_lock, "SHORT_WRITE_SECONDS", 60)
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


def test_racing_saves_of_a_new_game_make_one_with_the_most_moves(remote):
    remote.start(1)
    steps = iter(range(1, 17))

    def save():
        return remote.call("POST", "/saves", {"games": [saved_game(next(steps))]})

    assert race(save) == [200] * 16
    assert remote.start(617)["position"]["step"] == 16


def test_racing_starts_make_one_game(remote):
    remote.start(1)
    body = {"rule": "classic", "deal": 617}
    assert race(lambda: remote.call("POST", "/games", body)) == [200] * 15 + [201]


def together(*requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return [reply.status_code for reply in pool.map(lambda request: request(), requests)]


def players(remote, count):
    made = [Remote(remote.url) for _ in range(count)]
    for deal, each in enumerate(made, 1):
        each.play(deal)
    return made


def linker(guest, host):
    code = host.call("POST", "/link-codes").json()["code"]
    return partial(guest.call, "POST", "/links", {"code": code})


def saver(remote, step):
    body = {"games": [saved_game(step)], "changes": {"after": 0, "through": step}}
    return partial(remote.call, "POST", "/saves", body)


def test_concurrent_valid_codes_do_not_count_as_wrong_guesses(remote, monkeypatch):
    monkeypatch.setattr(codes, "MAX_GUESSES_PER_ADDRESS", 10)
    for _ in range(8):
        remote.call("POST", "/links", {"code": "B"})
    hosts = [Remote(remote.url) for _ in range(12)]
    assert together(*(linker(Remote(remote.url), host) for host in hosts)) == [200] * 12


def test_an_erase_and_a_linked_browsers_saves_do_not_deadlock(remote):
    for _ in range(12):
        one, other = players(remote, 2)
        linker(other, one)()
        racing = [saver(other, 1), partial(one.call, "DELETE", "/player"), saver(other, 2)]
        assert together(*racing) == [200, 204, 200]
        assert one.finished() == 0


def test_two_players_who_link_to_each_other_at_once_become_one(remote):
    for _ in range(LINK_REPEATS):
        one, other = players(remote, 2)
        statuses = together(linker(one, other), linker(other, one), saver(one, 3), saver(other, 5))
        # The first link deletes the guest's code, so the second link may get 400.
        assert (sorted(statuses)[:3], max(statuses) <= 400) == ([200] * 3, True)
        assert [each.finished() for each in (one, other)] == [2, 2]
        assert [each.start(617)["position"]["step"] for each in (one, other)] == [5, 5]


def test_linking_unlinking_and_saving_at_once_lose_no_move(remote):
    for _ in range(LINK_REPEATS):
        first, second, third = players(remote, 3)
        linker(second, first)()
        unlink = partial(second.call, "DELETE", "/links")
        statuses = together(linker(third, first), unlink, saver(second, 7), saver(third, 9))
        # An unlink withdraws the code.
        assert statuses[0] in {200, 400}
        assert statuses[1:] == [204, 200, 200]
        assert second.start(617)["position"]["step"] >= 7
        assert third.start(617)["position"]["step"] == 9
