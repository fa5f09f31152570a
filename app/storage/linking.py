"""Linking merges two players into one, and unlinking splits a browser off as a new player.

The host is the player who showed the link code, and the guest is the one who entered it. Each
operation runs a fixed number of statements, however many games there are.
"""

from dataclasses import replace

from sqlalchemy import Connection, func, literal, select

from . import games, players, sql_merge, tables
from .database import new_id
from .game import Game, now
from .players import Player, hash_of
from .tables import browsers, link_codes


def link(connection: Connection, guest: Player, host_id: str) -> int:
    """Move the guest's browsers and games to the host, and delete the guest.

    Where both have chosen a setting, the host's choice wins. The caller must have locked both
    players. Returns how many games the host gained or had changed.
    """
    current_games = games.current(connection, host_id) + games.current(connection, guest.id)
    _join_settings(connection, guest, host_id)
    guests_browsers = browsers.update().where(browsers.c.player_id == guest.id)
    connection.execute(guests_browsers.values(player_id=host_id))
    handled = _join_games(connection, guest.id, host_id)
    connection.execute(tables.players.delete().where(tables.players.c.id == guest.id))
    _prefer_part_played(connection, host_id, current_games)
    return handled


def _join_settings(connection: Connection, guest: Player, host_id: str) -> None:
    is_host = tables.players.c.id == host_id
    hosts = connection.scalars(select(tables.players.c.settings).where(is_host)).one()
    joined = guest.shared_settings | hosts
    connection.execute(tables.players.update().where(is_host).values(settings=joined))


def _join_games(connection: Connection, guest_id: str, host_id: str) -> int:
    """Merge the games that both players have, and move the guest's other games to the host."""
    rows, other = tables.games, tables.games.alias("other")
    merged = sql_merge.merge_matching(
        connection, other, rows.c.player_id == host_id, other.c.player_id == guest_id
    )
    hosts_match = select(other.c.id).where(
        other.c.player_id == host_id, sql_merge.is_same_game(other)
    )
    only_guests = rows.update().where(rows.c.player_id == guest_id, ~hosts_match.exists())
    return merged + connection.execute(only_guests.values(player_id=host_id)).rowcount


def _prefer_part_played(connection: Connection, player_id: str, current_games: list[Game]) -> None:
    """If the latest current game has no moves, make the latest part-played one current instead.

    Opening the page on a new device starts a deal, which should not displace a game in progress.
    """
    latest_first = sorted(current_games, key=lambda game: game.chosen_at, reverse=True)
    if not latest_first or latest_first[0].moves > 0:
        return
    for before in latest_first:
        [game] = games.latest(connection, player_id, games.Filter(before.rule, before.deal))
        if game.step > 0 and not game.position().ended:
            games.update_one(connection, replace(game, chosen_at=now()))
            return


def unlink(connection: Connection, player: Player, *, others: bool) -> int:
    """Make this browser, or with `others` each other browser, a new player with copied games.

    The caller must have locked the player. Returns how many games were copied.
    """
    own = hash_of(player.token)
    linked = select(browsers.c.token_hash).where(browsers.c.player_id == player.id)
    rest = [token_hash for token_hash in connection.scalars(linked) if token_hash != own]
    if not rest:
        return 0
    # An unexpired link code would let an unlinked browser link itself again.
    connection.execute(link_codes.delete().where(link_codes.c.player_id == player.id))
    copied = 0
    for token_hash in rest if others else [own]:
        new_player_id = players.add(connection, player.shared_settings)
        copied += _copy_games(connection, player.id, new_player_id)
        leaving = browsers.update().where(browsers.c.token_hash == token_hash)
        connection.execute(leaving.values(player_id=new_player_id))
    return copied


def _copy_games(connection: Connection, from_id: str, to_id: str) -> int:
    rows = tables.games
    # SQLite and PostgreSQL have no random function in common, so each copy's id is the original's
    # with its first eight characters replaced.
    game_id = literal(new_id()[:8]) + func.substr(rows.c.id, 9)
    columns = {**rows.c, "id": game_id, "player_id": literal(to_id)}
    copies = select(*columns.values()).where(rows.c.player_id == from_id)
    insert = rows.insert().from_select(list(columns), copies)
    return connection.execute(insert.execution_options(preserve_rowcount=True)).rowcount
