"""What each tenant holds, and how much it may.

A row's `stored_bytes` is a reservation while its graph loads or its job is unfinished, and then the size of its files.
A change that adds to them is checked inside its own transaction, under `Lock.ADMISSION`, so a race cannot pass a quota.
"""

from dataclasses import dataclass

from sqlalchemy import Connection, Engine, Table, bindparam, func, select, update

from honestone_app.errors import BusyError, OverQuotaError
from honestone_app.settings import Settings
from honestone_app.store.files import Attempt, Files
from honestone_app.store.schema import graphs, jobs
from honestone_app.store.sqlite import with_room
from honestone_app.store.statements import Lock, fetch, transaction


@dataclass(frozen=True)
class Usage:
    stored_bytes: int
    max_stored_bytes: int | None
    queued_jobs: int
    max_queued_jobs: int | None


@dataclass(frozen=True)
class Quotas:
    engine: Engine
    settings: Settings

    def usage(self, tenant: str) -> Usage:
        with self.engine.connect() as connection:
            return Usage(
                stored_bytes=_stored_bytes(connection, tenant),
                max_stored_bytes=self.settings.max_stored_bytes.of(tenant),
                queued_jobs=_queued_jobs(connection, tenant),
                max_queued_jobs=self.settings.max_queued_jobs.of(tenant),
            )

    def lock_for(self, tenant: str) -> Lock | None:
        """With no quota to check, publishing waits for nobody."""
        return None if self.settings.max_stored_bytes.of(tenant) is None else Lock.ADMISSION

    def check_room(self, tenant: str, what: str, size: int) -> None:
        """Refuse early what could not fit. This reserves nothing."""
        with self.engine.connect() as connection:
            self.check_bytes(connection, tenant, what, size, is_recorded=False)

    def check_bytes(self, connection: Connection, tenant: str, what: str, size: int, is_recorded: bool = True) -> None:
        """`what` takes `size` bytes, which the connection's transaction has usually just recorded."""
        if (quota := self.settings.max_stored_bytes.of(tenant)) is None:
            return
        others = _stored_bytes(connection, tenant) - (size if is_recorded else 0)
        if others + max(size, 1) > quota:  # nothing is stored in no bytes, even if its size is not known yet
            needed = f"{what} {size:,} bytes, and tenant" if size else "Tenant"
            raise OverQuotaError(
                f"{needed} {tenant!r} has {max(quota - others, 0):,} bytes left of its quota of {quota:,} "
                "(`max_stored_bytes`). Delete graphs or jobs, or ask for a larger quota."
            )

    def check_queue(self, connection: Connection, tenant: str) -> None:
        """Within the transaction that has just queued a job."""
        quota = self.settings.max_queued_jobs.of(tenant)
        if quota is not None and _queued_jobs(connection, tenant) > quota:
            raise BusyError(
                f"{quota} of your jobs are waiting, which is the limit (`max_queued_jobs`). Try again later."
            )

    def measure_earlier_data(self, files: Files) -> None:
        """Record the sizes of the graphs and results that were stored before the catalogue had sizes."""
        ready = select(graphs.c.id).filter_by(status="ready", stored_bytes=None)
        self._record(graphs, {row["id"]: files.graph_bytes(row["id"]) for row in fetch(self.engine, ready)})
        succeeded = select(jobs.c.graph, jobs.c.id, jobs.c.attempt).filter_by(status="succeeded", stored_bytes=None)
        attempts = [Attempt(*row.values()) for row in fetch(self.engine, succeeded)]
        self._record(jobs, {attempt.job: files.result_bytes(attempt) for attempt in attempts})

    def _record(self, table: Table, sizes: dict[str, int]) -> None:
        def write() -> None:
            statement = update(table).filter_by(id=bindparam("row")).values(stored_bytes=bindparam("size"))
            with transaction(self.engine) as connection:
                connection.execute(statement, [{"row": row, "size": size} for row, size in sizes.items()])

        if sizes:
            with_room(self.engine, write, may_use_all=True)


def _stored_bytes(connection: Connection, tenant: str) -> int:
    totals = (select(func.sum(table.c.stored_bytes)).where(table.c.tenant == tenant) for table in (graphs, jobs))
    return sum(int(connection.scalar(total) or 0) for total in totals)


def _queued_jobs(connection: Connection, tenant: str) -> int:
    queued = select(func.count()).where(jobs.c.tenant == tenant, jobs.c.status == "queued")
    return connection.execute(queued).scalar_one()
