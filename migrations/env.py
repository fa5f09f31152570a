"""Runs the migrations inside the locked transaction that `app.storage.startup` has opened."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
context.run_migrations()
