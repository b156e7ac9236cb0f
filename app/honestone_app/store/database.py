"""Connect to the catalogue, and bring it up to this release's schema."""

import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from sqlalchemy import Engine, RowMapping, Select, Table, create_engine, event, select
from sqlalchemy.dialects import postgresql, sqlite

MIGRATION_LOCK = 0x686F6E65  # any number that other users of a PostgreSQL database are unlikely to pick


def connect(url: str) -> Engine:
    engine = create_engine(url, connect_args={"timeout": 30})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, record: Any) -> None:
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def migrate(engine: Engine) -> None:
    """Safe when several processes start at once: one migrates, and the others wait and find nothing to do."""
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    with engine.connect() as connection:
        connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        connection.exec_driver_sql("BEGIN IMMEDIATE")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        connection.commit()


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"


def fetch(engine: Engine, query: Select[Any]) -> Sequence[RowMapping]:
    with engine.connect() as connection:
        return connection.execute(query).mappings().all()


def change(engine: Engine, statement: Any) -> int:
    """Run one statement as a transaction of its own, and count the rows that it changed."""
    with engine.begin() as connection:
        return int(connection.execute(statement).rowcount)


def upsert(engine: Engine, table: Table, **values: Any) -> None:
    insert = postgresql.insert if engine.dialect.name == "postgresql" else sqlite.insert
    change(engine, insert(table).values(values).on_conflict_do_update(index_elements=table.primary_key, set_=values))


def newest(table: Table, limit: int, before: int | None) -> Select[Any]:
    """One page of a table, newest first."""
    query = select(table).order_by(table.c.seq.desc()).limit(limit)
    return query if before is None else query.where(table.c.seq < before)
