"""Linking browsers, so that they are one player."""

import unicodedata
from datetime import datetime
from typing import Literal

import segno
from flask import Response, g, request
from pydantic import BaseModel, Field

from ..storage import codes, linking, players
from ..storage.database import reading, writing
from .cookie import answer_as, ids_of, known_or_new_player, known_player
from .problems import Problem
from .routing import Input, Operation, read_body, read_query, reply, site

_SECONDS = int(codes.LIFETIME.total_seconds())


class CodeExpiry(BaseModel):
    expires_at: datetime | None = Field(description="Null if the player has no code that is good.")


class LinkCode(CodeExpiry):
    code: str
    expires_in: int = Field(description="In seconds.")
    url: str = Field(description="Opens the game with the code filled in. It links nothing itself.")
    qr: list[str] = Field(description="The QR code of `url`, by rows. A 1 is a dark square.")


class QrText(Input):
    text: str = Field(pattern="^[!-~]{1,500}$")


class QrCode(BaseModel):
    qr: list[str] = Field(description="By rows. A 1 is a dark square.")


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


@Operation("POST", "/link-codes", {201: LinkCode})
def make_link_code() -> Response:
    """A code with which one other browser can become this player. It replaces any earlier one."""
    with writing() as connection:
        player = known_or_new_player(connection)
        code, expiry = codes.create(connection, player), codes.expiry(connection, player)
    url = f"{site()}/#link={code}"
    made = LinkCode(code=code, expires_at=expiry, expires_in=_SECONDS, url=url, qr=_qr_rows(url))
    return reply(made, 201)


@Operation("GET", "/link-codes", {200: CodeExpiry})
def get_code_expiry() -> Response:
    """When the player's code lapses. It changes once that code is used or replaced."""
    with reading() as connection:
        player = known_player(connection)
        return reply(CodeExpiry(expires_at=player and codes.expiry(connection, player)))


@Operation("POST", "/qr-codes", {200: QrCode}, body=QrText)
def make_qr_code() -> Response:
    """The QR code of a link. It changes nothing."""
    return reply(QrCode(qr=_qr_rows(read_body(QrText).text)))


def _qr_rows(text: str) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make(text, micro=False).matrix]


@Operation("POST", "/links", {200: Linked}, body=Link)
def link() -> Response:
    """Make this browser, and any linked to it, the code's player, with the games of both."""
    typed = unicodedata.normalize("NFKC", read_body(Link).code).upper().rpartition("LINK=")[2]
    # Japanese input makes a long vowel mark of a hyphen.
    code = "".join(letter for letter in typed if letter.isalnum() and letter != "ー")
    with writing() as connection:
        if not codes.allow_guess(connection, code, request.remote_addr or ""):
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
            codes.spend(connection, code)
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
