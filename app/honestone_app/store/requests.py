"""Who asked for a graph or a job, and how to recognise a retry of the same request."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Connection, Engine, RowMapping, Table, insert, select
from sqlalchemy.exc import IntegrityError

from honestone.errors import OptionError
from honestone_app.store.statements import Lock, fetch, transaction


@dataclass(frozen=True, kw_only=True)
class Requester:
    created_by: str | None = None  # an API key's name
    retry_key: str | None = None  # the digest of that name and the `Idempotency-Key`
    request_digest: str | None = None  # the digest of the request's content

    @classmethod
    def by(cls, key_name: str | None, idempotency_key: str, content: str) -> Self:
        """The API key's name is hashed in, so that two clients may choose the same idempotency key."""
        retry_key = _digest(f"{key_name}:{idempotency_key}")
        return cls(created_by=key_name, retry_key=retry_key, request_digest=_digest(content))

    def earlier(self, engine: Engine, table: Table) -> RowMapping | None:
        """The row that this request made before, if it is a retry."""
        if self.retry_key is None:
            return None
        rows = fetch(engine, select(table).filter_by(retry_key=self.retry_key))
        if not rows:
            return None
        (row,) = rows
        if row["request_digest"] != self.request_digest:
            raise OptionError(f"This `Idempotency-Key` made {row['id']}, from a different request. Use a new key.")
        return row

    def insert_once(
        self, engine: Engine, table: Table, values: dict[str, Any], admit: Callable[[Connection], None] | None = None
    ) -> RowMapping:
        """Insert a row and return it. If a concurrent retry has inserted it first, return that row.

        `admit` sees the table with the new row in it, one request at a time, and may raise to take the row out again.
        """
        try:
            with transaction(engine, Lock.ADMISSION if admit else None) as connection:
                row = connection.execute(insert(table).values(values | vars(self)).returning(table)).mappings().one()
                if admit:
                    admit(connection)
            return row
        except IntegrityError:
            if earlier := self.earlier(engine, table):
                return earlier
            raise


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
