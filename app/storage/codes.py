"""One-time codes that link two browsers to one player, and the limits on guessing them."""

import hmac
import secrets
from datetime import datetime, timedelta

from sqlalchemy import Connection, delete, func, insert, select

from .database import new_id
from .game import now
from .players import Player, hash_of
from .tables import link_codes, link_guesses

# With no vowels a code spells nothing, and has no O or I to mistake for a digit.
_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"
_LENGTH = 8
LIFETIME = timedelta(minutes=10)
# The most wrong guesses from one IP address within `LIFETIME`. It is generous because a whole
# school may share an address and mistype many codes.
MAX_GUESSES_PER_ADDRESS = 300
# The limit for all addresses together, which stops a guesser who has many addresses.
MAX_GUESSES = 10_000
# A plain hash of an IP address could be reversed by trying every address, so addresses are hashed
# with a key that exists only in this process's memory. As a result, each process counts an
# address's guesses separately.
_ADDRESS_KEY = secrets.token_bytes(32)


def create(connection: Connection, player: Player) -> str:
    """Create and return a code for the player, replacing any earlier one."""
    code = "".join(secrets.choice(_LETTERS) for _ in range(_LENGTH))
    is_obsolete = (link_codes.c.player_id == player.id) | (link_codes.c.lapses_at <= now())
    connection.execute(delete(link_codes).where(is_obsolete))
    row = {"code_hash": hash_of(code), "player_id": player.id, "lapses_at": now() + LIFETIME}
    connection.execute(insert(link_codes), row)
    return code


def owner(connection: Connection, code: str) -> str | None:
    """Return the id of the player who created the code, or None if it is unknown or expired."""
    is_valid = (link_codes.c.code_hash == hash_of(code)) & (link_codes.c.lapses_at > now())
    return connection.scalars(select(link_codes.c.player_id).where(is_valid)).first()


def expiry(connection: Connection, player: Player) -> datetime | None:
    is_valid = (link_codes.c.player_id == player.id) & (link_codes.c.lapses_at > now())
    return connection.scalars(select(link_codes.c.lapses_at).where(is_valid)).first()


def consume(connection: Connection, code: str) -> None:
    connection.execute(delete(link_codes).where(link_codes.c.code_hash == hash_of(code)))


def allow_guess(connection: Connection, code: str, address: str) -> bool:
    """Return False if a limit on wrong guesses is reached. Otherwise record this one if wrong."""
    if connection.dialect.name == "postgresql":
        # Without the lock, concurrent guesses could all pass the limit. SQLite needs no such lock,
        # because it runs one write at a time.
        connection.exec_driver_sql("LOCK TABLE link_guesses IN EXCLUSIVE MODE")
    connection.execute(delete(link_guesses).where(link_guesses.c.lapses_at <= now()))
    address_hash = hmac.new(_ADDRESS_KEY, address.encode(), "sha256").hexdigest()
    from_here = func.count().filter(link_guesses.c.address_hash == address_hash)
    own, in_all = connection.execute(select(from_here, func.count(link_guesses.c.id))).one()
    if own >= MAX_GUESSES_PER_ADDRESS or in_all >= MAX_GUESSES:
        return False
    if owner(connection, code) is None:
        row = {"id": new_id(), "address_hash": address_hash, "lapses_at": now() + LIFETIME}
        connection.execute(insert(link_guesses), row)
    return True
