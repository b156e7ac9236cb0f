"""Connect to the catalogue, and bring it up to this release's schema."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import (
    ColumnElement,
    Connection,
    Delete,
    Engine,
    Insert,
    RowMapping,
    Select,
    Table,
    Update,
    create_engine,
    event,
    make_url,
    select,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError

from honestone.errors import InputError, NewerFormatError, OptionError

MIGRATION_LOCK = 0x686F6E65  # any number that other users of a PostgreSQL database are unlikely to pick
# A server that has vanished without closing its connections must be noticed in seconds.
POSTGRESQL_TIMEOUTS = {"connect_timeout": 2, "tcp_user_timeout": 5000, "keepalives_idle": 5, "keepalives_interval": 1}
SQLITE_LOCK_SECONDS = 10  # how long to wait for another writer
UNLIMITED = -1


def connect(address: str) -> Engine:
    try:
        url = make_url(address)
        if url.get_backend_name() in ("postgres", "postgresql"):
            url = url.set(drivername="postgresql+psycopg")
            return create_engine(url, connect_args=POSTGRESQL_TIMEOUTS, pool_pre_ping=True, max_overflow=UNLIMITED)
        if url.get_backend_name() != "sqlite":
            raise ArgumentError
    except ArgumentError:
        raise OptionError("`database_url` must begin with postgresql:// or sqlite://.") from None
    except ImportError:
        raise InputError("PostgreSQL needs its driver: pip install 'honestone[postgres]'.") from None
    engine = create_engine(url, connect_args={"timeout": SQLITE_LOCK_SECONDS}, max_overflow=UNLIMITED)
    event.listen(engine, "connect", lambda connection, record: connection.execute("PRAGMA foreign_keys = ON"))
    return engine


def migrate(engine: Engine) -> None:
    """Safe when several processes start at once: one migrates, and the others wait and find nothing to do."""
    config = Config()
    scripts = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", scripts.replace("%", "%%"))  # ConfigParser expands a single %
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})")
        _refuse_newer(connection, config)
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()


def _refuse_newer(connection: Connection, config: Config) -> None:
    stored = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    if stored is not None and stored not in known:
        raise NewerFormatError(
            f"The catalogue is at version {stored}, from a newer release of honestone. It has not been changed. "
            "Upgrade, or restore a backup."
        )


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"


def fetch(engine: Engine, query: Select[*tuple[Any, ...]]) -> Sequence[RowMapping]:
    with engine.connect() as connection:
        return connection.execute(query).mappings().all()


def change(engine: Engine, statement: Insert | Update | Delete) -> int:
    """Run one statement as a transaction of its own, and count the rows that it changed."""
    with engine.begin() as connection:
        return int(connection.execute(statement).rowcount)


def upsert(engine: Engine, table: Table, **values: Any) -> None:
    change(engine, upserting(engine, table, values))


def upserting(engine: Engine, table: Table, values: dict[str, Any], where: ColumnElement[bool] | None = None) -> Insert:
    """A statement that inserts a row, or else updates the row with its key, if that row meets `where`."""
    insert = postgresql.insert if engine.dialect.name == "postgresql" else sqlite.insert
    return (
        insert(table).values(values).on_conflict_do_update(index_elements=table.primary_key, set_=values, where=where)
    )


def newest_first(table: Table, limit: int, before: int | None) -> Select[Any]:
    """One page of a table: the rows whose `seq` is below `before`."""
    query = select(table).order_by(table.c.seq.desc()).limit(limit)
    return query if before is None else query.where(table.c.seq < before)
