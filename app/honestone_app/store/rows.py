"""One tenant's rows of a table. Graphs, jobs and aliases are read and changed through this, which adds the tenant."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Delete, Engine, RowMapping, Select, Table, Update, func, insert, select
from sqlalchemy.exc import IntegrityError

from honestone.errors import OptionError
from honestone_app.auth.tenants import DEFAULT_TENANT
from honestone_app.store.requests import Requester
from honestone_app.store.statements import Lock, change, fetch, transaction

Statement = TypeVar("Statement", bound=Select[*tuple[Any, ...]] | Update | Delete)


@dataclass(frozen=True)
class Rows:
    engine: Engine
    table: Table
    tenant: str | None  # None shows every tenant's, as workers and recovery need

    @property
    def owner(self) -> str:
        """The tenant of a new row."""
        return self.tenant or DEFAULT_TENANT

    def fetch(self, query: Select[*tuple[Any, ...]]) -> Sequence[RowMapping]:
        return fetch(self.engine, self._narrowed(query))

    def has(self, row_id: str) -> bool:
        return bool(self.fetch(select(self.table.c.id).filter_by(id=row_id)))

    def change(
        self,
        statement: Update | Delete,
        before_commit: Callable[[Connection], None] | None = None,
        lock: Lock | None = None,
    ) -> int:
        return change(self.engine, self._narrowed(statement), before_commit, lock)

    def made_by(self, requester: Requester) -> RowMapping | None:
        """The row that was made with this request's idempotency key."""
        retry_key = requester.within(self.owner).retry_key
        return next(iter(self.fetch(select(self.table).filter_by(retry_key=retry_key))), None) if retry_key else None

    def earlier(self, requester: Requester) -> RowMapping | None:
        """The row that this request made before, if it is a retry."""
        row = self.made_by(requester)
        if row and row["request_digest"] != requester.request_digest:
            raise OptionError(f"This `Idempotency-Key` made {row['id']}, from a different request. Use a new key.")
        return row

    def insert_once(
        self, requester: Requester, values: dict[str, Any], admit: Callable[[Connection], None]
    ) -> RowMapping:
        """Insert a row and return it. If a concurrent retry has inserted it first, return that row.

        `admit` sees the table with the new row in it, one request at a time, and may raise to take the row out again.
        """
        last_number = select(func.coalesce(func.max(self.table.c.number), 0)).where(self.table.c.tenant == self.owner)
        place = {"tenant": self.owner, "number": last_number.scalar_subquery() + 1}
        statement = insert(self.table).values(values | vars(requester.within(self.owner)) | place)
        try:
            with transaction(self.engine, Lock.ADMISSION) as connection:
                row = connection.execute(statement.returning(self.table)).mappings().one()
                admit(connection)
            return row
        except IntegrityError:
            if earlier := self.earlier(requester):
                return earlier
            raise

    def _narrowed(self, statement: Statement) -> Statement:
        if self.tenant is None:
            return statement
        return cast(Statement, statement.where(self.table.c.tenant == self.tenant))
