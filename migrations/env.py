"""Runs the migrations inside the locked transaction that `app.storage.startup` has opened."""

from typing import Any, Literal

from alembic import context
from sqlalchemy import TypeDecorator


def _as_stored(kind: str, item: Any, _context: object) -> str | Literal[False]:
    """Write a custom column type as its stored type, so that migrations need not import `app`."""
    return f"sa.{item.impl!r}" if kind == "type" and isinstance(item, TypeDecorator) else False


given = context.config.attributes
context.configure(
    connection=given["connection"],
    target_metadata=given.get("tables"),
    transactional_ddl=True,
    render_item=_as_stored,
)
context.run_migrations()
