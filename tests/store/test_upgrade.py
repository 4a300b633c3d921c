from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from pegboard.store.engines import connect, database_url
from pegboard.store.schema import metadata
from pegboard.store.upgrade import upgrade


def test_the_migrations_make_the_schema_that_the_code_expects(database):
    engine = connect(database_url(database), writing=True)
    upgrade(engine)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()
