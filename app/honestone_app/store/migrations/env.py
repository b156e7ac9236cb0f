"""Alembic's entry point. `database.migrate` supplies the connection, already locked, and the version's table."""

from alembic import context

context.configure(**context.config.attributes, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
