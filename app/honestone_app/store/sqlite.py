"""Connections to SQLite, and the disk space that is held back for it.

SQLite must write to its log even to delete a row. So a file of zeros lies beside the catalogue, and is cut short
whenever the disk has no other room.
"""

import os
import shutil
import sqlite3
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import OperationalError

RESERVE_BYTES = 4 * 2**20
STEP_BYTES = 2**17
LOG_PAGES = 128  # the log is reused once it is this long, so heartbeats take little of the reserve
# The second is what opening the catalogue gives, when there is no room for the log's index.
FULL_DISK_CODES = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE)

T = TypeVar("T")


def new_engine(url: URL, timeout: float, **options: Any) -> Engine:
    # Twice as long as for PostgreSQL, since a writer holds the only lock while it syncs a disk that jobs keep busy.
    engine = create_engine(url, connect_args={"timeout": 2 * timeout}, **options)
    event.listen(engine, "connect", _configure)
    return engine


def _configure(connection: sqlite3.Connection, record: object) -> None:
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute(f"PRAGMA wal_autocheckpoint = {LOG_PAGES}")


def is_full(error: OperationalError) -> bool:
    return getattr(error.orig, "sqlite_errorcode", None) in FULL_DISK_CODES


def with_room(engine: Engine, write: Callable[[], T], *, may_use_all: bool) -> T:
    """While the disk is full, give up some of the reserve and write again. Unless all may go, half is spared."""
    while True:
        try:
            return write()
        except OperationalError as error:
            spared = 0 if may_use_all else RESERVE_BYTES // 2
            if not is_full(error) or (size := _size(_reserve(engine))) < spared + STEP_BYTES:
                raise
            os.truncate(_reserve(engine), size - STEP_BYTES)


def refill_reserve(engine: Engine) -> None:
    """Cheap to call often."""
    if engine.dialect.name == "sqlite" and _size(reserve := _reserve(engine)) < RESERVE_BYTES:
        with suppress(OSError):
            if shutil.disk_usage(reserve.parent).free > 2 * RESERVE_BYTES:
                reserve.write_bytes(bytes(RESERVE_BYTES))


def _reserve(engine: Engine) -> Path:
    return Path(f"{engine.url.database}-reserve")


def _size(file: Path) -> int:
    with suppress(FileNotFoundError):
        return file.stat().st_size
    return 0
