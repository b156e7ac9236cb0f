"""Lasting names for results. A foreign key stops an aliased job from being deleted, even by a concurrent request."""

import time
from dataclasses import dataclass

from sqlalchemy import Connection, delete, literal_column, select
from sqlalchemy.exc import IntegrityError

from honestone_app.errors import NotFoundError
from honestone_app.store.changes import Changes
from honestone_app.store.prefetches import Prefetches
from honestone_app.store.rows import Rows
from honestone_app.store.schema import aliases, jobs
from honestone_app.store.statements import change, upserting


@dataclass(frozen=True)
class AliasRecord:
    tenant: str
    name: str
    job: str
    updated_at: float


@dataclass(frozen=True)
class Aliases:
    rows: Rows
    changes: Changes
    prefetches: Prefetches | None

    def put(self, name: str, job_id: str) -> AliasRecord:
        """With an object store, this first waits until every API process has the result."""
        engine, missing = self.rows.engine, NotFoundError(f"Job {job_id} has been deleted.")
        if not Rows(engine, jobs, self.rows.owner).has(job_id):
            raise missing
        if self.prefetches:
            self.prefetches.wait_for(job_id)
        record = AliasRecord(self.rows.owner, name, job_id, time.time())
        try:
            with self.changes.announced() as announce:
                change(engine, upserting(engine, aliases, vars(record)), announce)
        except IntegrityError:
            raise missing from None
        return record

    def get(self, name: str) -> AliasRecord:
        for row in self.rows.fetch(select(aliases).where(aliases.c.name == name)):
            return AliasRecord(**row)
        raise NotFoundError(f"There is no alias {name!r}. GET /aliases lists them.")

    def page(self, limit: int, after: str | None) -> list[AliasRecord]:
        query = select(aliases).where(aliases.c.name > (after or "")).order_by(aliases.c.name).limit(limit)
        return [AliasRecord(**row) for row in self.rows.fetch(query)]

    def delete(self, name: str) -> None:
        self.get(name)
        with self.changes.announced() as announce:
            self.rows.change(delete(aliases).where(aliases.c.name == name), announce)


def advance(connection: Connection, tenant: str, name: str, job_id: str, job_seq: int) -> None:
    """Point an alias at a job within the caller's transaction, unless it leads to a job that was submitted later."""
    # SQLAlchemy does not correlate a subquery with the row of an ON CONFLICT clause, so that column is spelled out.
    holder_seq = select(jobs.c.seq).where(jobs.c.id == literal_column("aliases.job")).scalar_subquery()
    record = AliasRecord(tenant, name, job_id, time.time())
    connection.execute(upserting(connection.engine, aliases, vars(record), where=holder_seq < job_seq))
