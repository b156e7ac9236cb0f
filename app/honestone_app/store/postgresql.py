"""Connections to PostgreSQL, on which nothing waits for ever.

Three timeouts nest. The server ends a transaction whose client has gone quiet, which frees its locks. A statement may
take longer than that, so it outlasts such a lock. The client waits longest, for a server that is itself frozen: its
kernel still acknowledges packets, so TCP notices nothing.
"""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import psycopg
from psycopg.errors import ConnectionTimeout, IdleInTransactionSessionTimeout, ReadOnlySqlTransaction
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import OperationalError

from honestone.errors import InputError

# A machine that has vanished without closing its connections must be noticed in seconds. The URL's own values win.
NETWORK_TIMEOUTS = {
    "connect_timeout": "2",
    "tcp_user_timeout": "5000",
    "keepalives_idle": "5",
    "keepalives_interval": "1",
}
IDLE_SHARE, STATEMENT_SHARE = 0.5, 0.8  # of the time that the client waits
MIGRATION_SECONDS = 600
PAUSE_SECONDS = 0.5  # between tries at a silent server


def new_engine(url: URL, timeout: float, **options: Any) -> Engine:
    url = url.set(drivername="postgresql+psycopg", query={**NETWORK_TIMEOUTS, **url.query})
    engine = create_engine(url, pool_pre_ping=True, **options)
    event.listen(engine, "do_connect", partial(_connect, _Breaker(), timeout))
    event.listen(engine, "handle_error", _as_operational)
    return engine


@contextmanager
def migrating(connection: Connection) -> Iterator[None]:
    """Within a transaction, give statements the time to rewrite a table. The wait for a lock stays short."""
    driver = cast(_Connection, connection.connection.driver_connection)
    connection.exec_driver_sql(f"SET LOCAL statement_timeout = '{MIGRATION_SECONDS}s'")
    usual, driver.timeout = driver.timeout, MIGRATION_SECONDS
    try:
        yield
    finally:
        driver.timeout = usual


class _Breaker:
    """While the server is silent, one thread at a time tries it and the rest fail at once, so none pile up."""

    def __init__(self) -> None:
        self._next_try_at = 0.0  # zero while the server answers

    def trip(self) -> None:
        self._next_try_at = time.monotonic() + PAUSE_SECONDS

    @contextmanager
    def trying(self) -> Iterator[None]:
        if time.monotonic() < self._next_try_at:
            raise psycopg.OperationalError("the server has not answered since it timed out")
        if self._next_try_at:
            self._next_try_at = math.inf
        try:
            yield
        except ConnectionTimeout:
            self.trip()
            raise
        finally:
            if self._next_try_at == math.inf:
                self._next_try_at = 0.0


class _Connection(psycopg.Connection[Any]):
    breaker: _Breaker
    timeout: float

    def wait(self, *args: Any, **kwargs: Any) -> Any:
        """psycopg passes every exchange with the server through here."""
        deadline, kwargs["timeout"] = time.monotonic() + self.timeout, self.timeout
        try:
            return super().wait(*args, **kwargs)
        except psycopg.OperationalError:
            if time.monotonic() < deadline:
                raise
            self.close()  # or a late reply would be taken for the next statement's
            self.breaker.trip()
            raise psycopg.OperationalError(f"the server did not answer within {self.timeout:g} s") from None


def _connect(
    breaker: _Breaker, timeout: float, dialect: object, record: object, args: list[Any], options: dict[str, Any]
) -> _Connection:
    with breaker.trying():
        connection = _Connection.connect(*args, **options, autocommit=True)
    connection.breaker, connection.timeout = breaker, timeout
    if connection.info.parameter_status("client_encoding") == "SQL_ASCII":
        connection.close()
        raise InputError("The catalogue's database has the encoding SQL_ASCII. Create it with ENCODING 'UTF8'.")
    # Not as options of the connection, which would replace the URL's own, and which PgBouncer refuses.
    idle_ms, statement_ms = (math.ceil(1000 * timeout * share) for share in (IDLE_SHARE, STATEMENT_SHARE))
    connection.execute(
        f"SET idle_in_transaction_session_timeout = {idle_ms}; "
        f"SET statement_timeout = {statement_ms}; SET lock_timeout = {statement_ms}"
    )
    return connection


def _as_operational(context: ExceptionContext) -> OperationalError | None:
    """psycopg counts these as internal errors, but they pass, as an outage does."""
    if not isinstance(context.original_exception, ReadOnlySqlTransaction | IdleInTransactionSessionTimeout):
        return None
    context.is_disconnect = True  # after a failover, only a new connection reaches the server that takes writes
    return OperationalError(context.statement, None, context.original_exception)
