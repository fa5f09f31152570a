"""Linking: the codes, the wrong guesses at them, and moving browsers between players."""

import secrets
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import Connection, delete, func, insert, select, update

from . import games, players
from .database import new_id
from .game import merge, now
from .players import Player, hash_of
from .tables import browsers, link_codes, link_guesses
from .tables import players as players_table

# With no vowels a code spells nothing, and has no O or I to mistake for a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8
LIFETIME = timedelta(minutes=10)
# Wrong guesses within that time. The second holds a guesser who has many addresses.
MAX_GUESSES_PER_ADDRESS = 10
MAX_GUESSES = 10_000


def new_code(connection: Connection, player: Player) -> str:
    """It replaces any that the player had."""
    code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    is_spent = (link_codes.c.player_id == player.id) | (link_codes.c.lapses_at <= now())
    connection.execute(delete(link_codes).where(is_spent))
    row = {"code_hash": hash_of(code), "player_id": player.id, "lapses_at": now() + LIFETIME}
    connection.execute(insert(link_codes), row)
    return code


def use_code(connection: Connection, code: str) -> str | None:
    """The player whose code it was, if it was good."""
    is_this = link_codes.c.code_hash == hash_of(code)
    good = select(link_codes.c.player_id).where(is_this, link_codes.c.lapses_at > now())
    player_id: str | None = connection.scalar(good.with_for_update())
    connection.execute(delete(link_codes).where(is_this))
    return player_id


def add_guess(connection: Connection, address: str) -> str | None:
    """Counts a guess as wrong until it is deleted. None if there have been too many."""
    if connection.dialect.name == "postgresql":
        # Guesses made at once must count each other. On SQLite every write takes its turn anyway.
        connection.exec_driver_sql("LOCK TABLE link_guesses IN EXCLUSIVE MODE")
    connection.execute(delete(link_guesses).where(link_guesses.c.lapses_at <= now()))
    from_here = func.count().filter(link_guesses.c.address_hash == hash_of(address))
    own, in_all = connection.execute(select(from_here, func.count(link_guesses.c.id))).one()
    if own >= MAX_GUESSES_PER_ADDRESS or in_all >= MAX_GUESSES:
        return None
    guess = new_id()
    row = {"id": guess, "address_hash": hash_of(address), "lapses_at": now() + LIFETIME}
    connection.execute(insert(link_guesses), row)
    return guess


def delete_guess(connection: Connection, guess: str) -> None:
    connection.execute(delete(link_guesses).where(link_guesses.c.id == guess))


def link(connection: Connection, guest: Player, host_id: str) -> None:
    """The guest's browsers and games become the host's. The host's own settings stand."""
    if guest.id == host_id:
        return
    is_host = players_table.c.id == host_id
    chosen = connection.scalars(select(players_table.c.settings).where(is_host).with_for_update())
    settings = guest.shared_settings | chosen.one()
    connection.execute(update(players_table).where(is_host).values(settings=settings))
    theirs = list(games.latest(connection, guest.id, games.Filter()))
    guests = browsers.c.player_id == guest.id
    connection.execute(update(browsers).where(guests).values(player_id=host_id))
    # The guest goes first, so that their games may keep their ids.
    connection.execute(delete(players_table).where(players_table.c.id == guest.id))
    games.upsert_many(connection, host_id, theirs, merge)


def unlink(connection: Connection, player: Player, *, others: bool) -> None:
    """This browser, or else each of the others, becomes a player with a copy of the games."""
    own = hash_of(player.token)
    linked = select(browsers.c.token_hash).where(browsers.c.player_id == player.id)
    rest = [token_hash for token_hash in connection.scalars(linked) if token_hash != own]
    if not rest:
        return
    # A code that is still good would let a browser that has left come back.
    connection.execute(delete(link_codes).where(link_codes.c.player_id == player.id))
    kept = list(games.latest(connection, player.id, games.Filter()))
    for token_hash in rest if others else [own]:
        player_id = players.add(connection, player.shared_settings)
        games.upsert_many(connection, player_id, [replace(g, id=new_id()) for g in kept], merge)
        leaving = browsers.c.token_hash == token_hash
        connection.execute(update(browsers).where(leaving).values(player_id=player_id))
