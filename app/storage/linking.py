"""Making two players one, and one player two: a few statements each, however many the games."""

from sqlalchemy import Connection, func, literal, select

from . import players, sql_merge
from .database import new_id
from .players import Player, hash_of
from .tables import EPOCH, browsers, games, link_codes
from .tables import players as players_table

_copy = games.alias("copy")


def link(connection: Connection, guest: Player, host_id: str) -> int:
    """The guest's browsers and games become the host's, whose own settings stand.

    The caller has locked both. Returns how many games it moved or merged.
    """
    is_host = players_table.c.id == host_id
    chosen = connection.scalars(select(players_table.c.settings).where(is_host)).one()
    run = connection.execute
    run(players_table.update().where(is_host).values(settings=guest.shared_settings | chosen))
    run(browsers.update().where(browsers.c.player_id == guest.id).values(player_id=host_id))

    hosts, guests = games.c.player_id == host_id, games.c.player_id == guest.id
    merged = sql_merge.merge_twins(connection, _copy, hosts, _copy.c.player_id == guest.id)
    has_twin = (
        select(_copy.c.id).where(_copy.c.player_id == host_id, sql_merge.is_twin(_copy)).exists()
    )
    moved = run(games.update().where(guests, ~has_twin).values(player_id=host_id))
    run(players_table.delete().where(players_table.c.id == guest.id))
    # A deal with no moves must not displace the one that the other browser has in progress.
    unplayed = (games.c.moves == 0) & (games.c.chosen_at > EPOCH)
    run(games.update().where(hosts, unplayed).values(chosen_at=EPOCH))
    return merged + moved.rowcount


def unlink(connection: Connection, player: Player, *, others: bool) -> int:
    """This browser, or else each of the others, becomes a player with a copy of the games.

    The caller has locked the player. Returns how many games it copied.
    """
    own = hash_of(player.token)
    linked = select(browsers.c.token_hash).where(browsers.c.player_id == player.id)
    rest = [token_hash for token_hash in connection.scalars(linked) if token_hash != own]
    if not rest:
        return 0
    # A code that is still good would let a browser that has left come back.
    connection.execute(link_codes.delete().where(link_codes.c.player_id == player.id))
    copied = 0
    for token_hash in rest if others else [own]:
        player_id = players.add(connection, player.shared_settings)
        # The two databases have no random function in common, so an id gets a new beginning.
        game_id = literal(new_id()[:8]) + func.substr(games.c.id, 9)
        columns = {**games.c, "id": game_id, "player_id": literal(player_id)}
        copies = select(*columns.values()).where(games.c.player_id == player.id)
        insert = games.insert().from_select(list(columns), copies)
        copied += connection.execute(insert.execution_options(preserve_rowcount=True)).rowcount
        leaving = browsers.c.token_hash == token_hash
        connection.execute(browsers.update().where(leaving).values(player_id=player_id))
    return copied
