"""A reply reflects one snapshot of the database, even if a write comes between its queries."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from threading import get_ident

import pytest
from sqlalchemy import event

from tests.support.api import Player

WRITES = {
    "link": lambda linked, host: linked.link_to(host),
    "unlink": lambda linked, _host: linked.client.delete("/api/v1/links?which=others"),
    "erase": lambda linked, _host: linked.client.delete("/api/v1/player"),
}


def read_across(engine, read, write, query_number):
    """Run `write` just before the read's nth query. Return None if the read has fewer queries."""
    reader, numbers, writes = get_ident(), count(1), []

    def interrupt(_connection, _cursor, statement, *_rest):
        is_readers_query = get_ident() == reader and statement.startswith("SELECT")
        if is_readers_query and next(numbers) == query_number:
            with ThreadPoolExecutor(1) as pool:
                writes.append(pool.submit(write).result())

    event.listen(engine, "before_cursor_execute", interrupt)
    try:
        reply = read()
    finally:
        event.remove(engine, "before_cursor_execute", interrupt)
    assert all(written.status_code < 300 for written in writes)
    return reply if writes else None


@pytest.mark.parametrize("write", WRITES)
@pytest.mark.parametrize("path", ["/export", "/records", "/player", "/games", "/games/{id}"])
def test_a_read_that_overlaps_a_write_sees_none_of_it(app, engine, path, write):
    for query_number in count(2):
        player, linked, host = (Player(app.test_client()) for _ in range(3))
        address = path.format(**player.play(617))
        player.play(1, "full-practice")
        linked.link_to(player)
        before = player.get(address).json
        reply = read_across(
            engine, partial(player.get, address), partial(WRITES[write], linked, host), query_number
        )
        if reply is None:
            break
        assert reply.json == before
    assert query_number > 2
