"""Linking browsers, so that they are one player."""

import unicodedata
from datetime import datetime
from typing import Literal

import segno
from flask import Response, g
from pydantic import BaseModel, Field

from ..languages import LANGUAGES
from ..storage import codes, linking, players
from ..storage.database import reading, writing
from .addresses import client_address, site_for_other_devices
from .cookie import answer_as, ids_of, known_or_new_player, known_player
from .problems import Problem
from .routing import Input, Operation, read_body, read_query, reply

_SECONDS = int(codes.LIFETIME.total_seconds())


class CodeExpiry(BaseModel):
    expires_at: datetime | None = Field(description="Null if the player has no code that is good.")


class QrCode(BaseModel):
    url: str = Field(description="At the address by which another device can reach the game.")
    qr: list[str] = Field(description="The QR code of `url`, by rows. A 1 is a dark square.")

    @classmethod
    def of(cls, path: str) -> "QrCode":
        url = site_for_other_devices() + path
        squares = segno.make(url, micro=False).matrix
        return cls(url=url, qr=["".join(map(str, row)) for row in squares])


class LinkCode(CodeExpiry, QrCode):
    """Its `url` opens the game with the code filled in, and links nothing itself."""

    code: str
    expires_in: int = Field(description="In seconds.")


class CodeQuery(BaseModel):
    language: Literal[LANGUAGES] = LANGUAGES[0]  # type: ignore[valid-type]


class Page(Input):
    path: str = Field(pattern="^/[!-~]{0,500}$", description="With its query.")


class Link(Input):
    code: str = Field(
        max_length=500, description="Or its whole link. Case and hyphens do not matter."
    )


class Linked(BaseModel):
    id: str = Field(description="The player that this browser now is.")
    browsers: int
    joined: bool = Field(
        description="False if it was that player already. The code is then unspent."
    )


class UnlinkQuery(BaseModel):
    which: Literal["this", "others"] = "this"


@Operation("POST", "/link-codes", {201: LinkCode}, query=CodeQuery)
def make_link_code() -> Response:
    """A code with which one other browser can become this player. It replaces any earlier one."""
    language = read_query(CodeQuery).language
    with writing() as connection:
        player = known_or_new_player(connection)
        code, expiry = codes.create(connection, player), codes.expiry(connection, player)
    # It names the language, because iOS 15 and 16 lose a fragment on the worker's redirect.
    page = QrCode.of(f"/{language}/#link={code}")
    return reply(LinkCode(code=code, expires_at=expiry, expires_in=_SECONDS, **dict(page)), 201)


@Operation("GET", "/link-codes", {200: CodeExpiry})
def get_code_expiry() -> Response:
    """When the player's code lapses. It changes once that code is used or replaced."""
    with reading() as connection:
        player = known_player(connection)
        return reply(CodeExpiry(expires_at=player and codes.expiry(connection, player)))


@Operation("POST", "/qr-codes", {200: QrCode}, body=Page)
def make_qr_code() -> Response:
    """The link to one of the game's pages, and its QR code. It changes nothing."""
    return reply(QrCode.of(read_body(Page).path))


@Operation("POST", "/links", {200: Linked}, body=Link)
def link() -> Response:
    """Make this browser, and any linked to it, the code's player, with the games of both."""
    typed = unicodedata.normalize("NFKC", read_body(Link).code).upper().rpartition("LINK=")[2]
    # Japanese input makes a long vowel mark of a hyphen.
    code = "".join(letter for letter in typed if letter.isalnum() and letter != "ー")
    with writing() as connection:
        if not codes.allow_guess(connection, code, client_address()):
            raise Problem(429, "too_many_guesses", "Too many wrong codes.", retry_after=_SECONDS)
    with writing() as connection:
        players.lock(
            connection, lambda: ids_of(known_player(connection), codes.owner(connection, code))
        )
        host_id = codes.owner(connection, code)
        if host_id is None:
            raise Problem(400, "bad_code", "The code is wrong, used or lapsed.", field="code")
        guest = known_or_new_player(connection)
        if joined := guest.id != host_id:
            codes.consume(connection, code)
            g.games_handled = linking.link(connection, guest, host_id)
        linked = guest._replace(id=host_id)
        count = players.count_browsers(connection, linked)
    answer_as(linked)
    return reply(Linked(id=host_id, browsers=count, joined=joined))


@Operation("DELETE", "/links", {204: None}, query=UnlinkQuery)
def unlink() -> Response:
    """Unlink this browser, or all the others. Each keeps the games so far, and goes on apart."""
    which = read_query(UnlinkQuery).which
    with writing() as connection:
        if player := known_player(connection, lock=True):
            g.games_handled = linking.unlink(connection, player, others=which == "others")
            known_player(connection)
    return Response(status=204)
