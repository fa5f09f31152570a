"""Liveness, for load balancers and container checks."""

from typing import Literal

from flask import Response
from pydantic import BaseModel
from sqlalchemy import select

from ..storage.database import reading
from ..storage.tables import players
from .routing import Operation, reply


class Health(BaseModel):
    status: Literal["ok"]


@Operation("GET", "/healthz", {200: Health}, prefix="")
def get_health() -> Response:
    """Return 200 while the database answers, and 503 when it does not."""
    with reading() as connection:
        connection.execute(select(players.c.id).limit(1)).all()
    return reply(Health(status="ok"))
