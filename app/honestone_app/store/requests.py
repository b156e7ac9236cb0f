"""Who asked for a graph or a job, and how to know the same request when it comes again."""

import hashlib
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Engine, RowMapping, Table, insert, select
from sqlalchemy.exc import IntegrityError

from honestone.errors import InputError
from honestone_app.store.database import fetch


@dataclass(frozen=True, kw_only=True)
class Requester:
    created_by: str | None = None  # an API key's name
    retry_key: str | None = None
    request_digest: str | None = None

    @classmethod
    def by(cls, name: str | None, idempotency_key: str, request: str) -> Self:
        """Each API key has idempotency keys of its own."""
        key, digest = (hashlib.sha256(text.encode()).hexdigest() for text in (f"{name}:{idempotency_key}", request))
        return cls(created_by=name, retry_key=key, request_digest=digest)

    def earlier(self, engine: Engine, table: Table) -> RowMapping | None:
        for row in fetch(engine, select(table).filter_by(retry_key=self.retry_key)) if self.retry_key else ():
            if row["request_digest"] != self.request_digest:
                raise InputError(f"This `Idempotency-Key` made {row['id']}, from a different request. Use a new key.")
            return row
        return None

    def insert_once(self, engine: Engine, table: Table, **values: Any) -> RowMapping:
        """The new row, or the one that a retry racing with this has made."""
        try:
            with engine.begin() as connection:
                return connection.execute(insert(table).values(values | vars(self)).returning(table)).mappings().one()
        except IntegrityError:
            if row := self.earlier(engine, table):
                return row
            raise
