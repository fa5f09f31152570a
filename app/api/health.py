"""Liveness, for load balancers and container checks."""

from typing import Literal

from flask import Response
from pydantic import BaseModel
from sqlalchemy import select

from ..storage.database import reading
from ..storage.tables import players
from .routing import Routes, reply

routes = Routes("health", prefix="")


class Health(BaseModel):
    status: Literal["ok"]


@routes.operation("GET", "/healthz", {200: Health})
def get_health() -> Response:
    """200 while the database answers, and 503 when it does not."""
    with reading() as connection:
        connection.execute(select(players.c.id).limit(1)).all()
    return reply(Health(status="ok"))
