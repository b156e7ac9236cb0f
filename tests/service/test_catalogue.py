from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import migrate
from honestone_app.store.schema import metadata


def test_migrations_make_the_schema(tmp_path):
    store = Store(Settings(data=tmp_path))
    migrate(store.engine)
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
