"""Who asked for a graph or a job, and how to recognise a retry of the same request."""

import hashlib
from dataclasses import dataclass
from typing import Any, Self

from sqlalchemy import Engine, RowMapping, Table, insert, select
from sqlalchemy.exc import IntegrityError

from honestone.errors import OptionError
from honestone_app.store.database import fetch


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

    def insert_once(self, engine: Engine, table: Table, **values: Any) -> RowMapping:
        """Insert a row and return it. If a concurrent retry has inserted it first, return that row."""
        try:
            with engine.begin() as connection:
                return connection.execute(insert(table).values(values | vars(self)).returning(table)).mappings().one()
        except IntegrityError:
            if row := self.earlier(engine, table):
                return row
            raise


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
