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
    expires_at: datetime | None = Field(
        description="Null if the player has no unused, unexpired code."
    )


class QrCode(BaseModel):
    url: str = Field(description="The page's URL, at an address that other devices can reach.")
    qr: list[str] = Field(description="The QR code of `url`, by rows. A 1 is a dark square.")

    @classmethod
    def of(cls, path: str) -> "QrCode":
        url = site_for_other_devices() + path
        squares = segno.make(url, micro=False).matrix
        return cls(url=url, qr=["".join(map(str, row)) for row in squares])


class LinkCode(CodeExpiry, QrCode):
    """A link code. Opening its `url` fills in the code, and the player must still confirm."""

    code: str
    expires_in: int = Field(description="Seconds until the code expires.")


class CodeQuery(BaseModel):
    language: Literal[LANGUAGES] = LANGUAGES[0]  # type: ignore[valid-type]


class Page(Input):
    path: str = Field(pattern="^/[!-~]{0,500}$", description="The page's path and query string.")


class Link(Input):
    code: str = Field(
        max_length=500,
        description="The code, or the URL that contains it. Case and hyphens are ignored.",
    )


class Linked(BaseModel):
    id: str = Field(description="The id of the player that this browser now belongs to.")
    browsers: int
    joined: bool = Field(
        description="False if the browser already belonged to that player. The code stays valid."
    )


class UnlinkQuery(BaseModel):
    which: Literal["this", "others"] = "this"


@Operation("POST", "/link-codes", {201: LinkCode}, query=CodeQuery)
def make_link_code() -> Response:
    """Create a code that links one other browser to this player. It replaces any earlier code."""
    language = read_query(CodeQuery).language
    with writing() as connection:
        player = known_or_new_player(connection)
        code, expiry = codes.create(connection, player), codes.expiry(connection, player)
    # The URL includes the language to avoid a redirect, because iOS 15 and 16 drop the fragment
    # when a service worker redirects.
    page = QrCode.of(f"/{language}/#link={code}")
    return reply(LinkCode(code=code, expires_at=expiry, expires_in=_SECONDS, **dict(page)), 201)


@Operation("GET", "/link-codes", {200: CodeExpiry})
def get_code_expiry() -> Response:
    """Return when the player's link code expires. Poll this to learn that the code was used."""
    with reading() as connection:
        player = known_player(connection)
        return reply(CodeExpiry(expires_at=player and codes.expiry(connection, player)))


@Operation("POST", "/qr-codes", {200: QrCode}, body=Page)
def make_qr_code() -> Response:
    """Return the full URL of one of the game's pages, and its QR code. Nothing is stored."""
    return reply(QrCode.of(read_body(Page).path))


@Operation("POST", "/links", {200: Linked}, body=Link)
def link() -> Response:
    """Link this browser, and any already linked to it, to the player who created the code.

    The two players' games are merged.
    """
    typed = unicodedata.normalize("NFKC", read_body(Link).code).upper().rpartition("LINK=")[2]
    # Japanese input methods turn a typed hyphen into the long vowel mark, which counts as a letter.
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
    """Unlink this browser, or all the others. Each becomes a player with a copy of the games."""
    which = read_query(UnlinkQuery).which
    with writing() as connection:
        if player := known_player(connection, lock=True):
            g.games_handled = linking.unlink(connection, player, others=which == "others")
            known_player(connection)
    return Response(status=204)
