"""Alembic's entry point. `pegboard.store.upgrade` supplies the connection."""

from alembic import context

from pegboard.store.schema import metadata

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=metadata,
    render_as_batch=True,
    transactional_ddl=True,
)
with context.begin_transaction():
    context.run_migrations()
