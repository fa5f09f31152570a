"""`make migration`: drafts a migration for the changes made to app/storage/tables.py."""

import sys

from alembic import command
from alembic.script import ScriptDirectory
from sqlalchemy import create_engine

from app.storage.startup import alembic_config
from app.storage.tables import metadata

with create_engine("sqlite://").begin() as connection:
    config = alembic_config(connection)
    command.upgrade(config, "head")
    config.attributes["tables"] = metadata
    head = ScriptDirectory.from_config(config).get_current_head()
    command.revision(config, sys.argv[1], autogenerate=True, rev_id=f"{int(head or 0) + 1:04}")
