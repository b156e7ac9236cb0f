"""Run statements on the catalogue.

Outside a `transaction`, each statement commits by itself. A process that is stopped then holds no lock in PostgreSQL.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from enum import IntEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Delete, Engine, Insert, RowMapping, Select, Table, Update, select
from sqlalchemy.dialects import postgresql, sqlite

from honestone_app.store.sqlite import with_room


class Lock(IntEnum):
    """Any numbers that other users of a PostgreSQL database are unlikely to pick."""

    SET_UP = 0x686F6E65  # every release must take this one to migrate
    ADMISSION = 0x686F6E66


@contextmanager
def transaction(engine: Engine, lock: Lock | None = None) -> Iterator[Connection]:
    """Transactions with the same `lock` run one at a time. In SQLite, all do."""
    with engine.connect() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            # Whatever the server's default, a statement must see what was committed during the wait for the lock.
            connection.exec_driver_sql("BEGIN ISOLATION LEVEL READ COMMITTED")
            if lock:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({lock:d})")
        yield connection
        connection.commit()


def fetch(engine: Engine, query: Select[*tuple[Any, ...]]) -> Sequence[RowMapping]:
    with engine.connect() as connection:
        return connection.execute(query).mappings().all()


def change(
    engine: Engine,
    statement: Insert | Update | Delete,
    before_commit: Callable[[Connection], None] | None = None,
    lock: Lock | None = None,
) -> int:
    """Run one statement, and count the rows that it changed. If there are any, `before_commit` runs under `lock`."""

    def run() -> int:
        with transaction(engine, lock) if before_commit else engine.connect() as connection:
            changed = connection.execute(statement, execution_options={"preserve_rowcount": True}).rowcount
            if changed and before_commit:
                before_commit(connection)
        return changed

    return with_room(engine, run, may_use_all=isinstance(statement, Delete))


def upserting(engine: Engine, table: Table, values: dict[str, Any], where: ColumnElement[bool] | None = None) -> Insert:
    """A statement that inserts a row, or else updates the row with its key, if that row meets `where`."""
    insert = postgresql.insert if engine.dialect.name == "postgresql" else sqlite.insert
    return (
        insert(table).values(values).on_conflict_do_update(index_elements=table.primary_key, set_=values, where=where)
    )


def unless_locked(table: Table, condition: ColumnElement[bool]) -> ColumnElement[bool]:
    """The same condition, but it passes over a row that another transaction holds, where it would wait for it."""
    return table.c.id.in_(select(table.c.id).where(condition).with_for_update(skip_locked=True).correlate(None))


def newest_first(table: Table, limit: int, before: int | None) -> Select[Any]:
    """One page of a table: the rows whose `number` is below `before`."""
    query = select(table).order_by(table.c.number.desc()).limit(limit)
    return query if before is None else query.where(table.c.number < before)
