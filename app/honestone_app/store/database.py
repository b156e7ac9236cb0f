"""Connect to the catalogue, and bring it up to this release's schema."""

import secrets
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, inspect, make_url
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError

from honestone.errors import HonestoneError, InputError, NewerFormatError, OptionError
from honestone_app.errors import DiskFullError, UnavailableError
from honestone_app.store import sqlite
from honestone_app.store.schema import metadata
from honestone_app.store.statements import Lock, transaction

ENGINE_OPTIONS = {"isolation_level": "AUTOCOMMIT", "max_overflow": -1}  # no thread waits for a free connection
FIRST_TABLES = {"graphs", "jobs", "aliases", "workers"}  # every release's catalogue has these
# Released programs look for the first. The second is for a database in which another program has taken that name.
USUAL_VERSION_TABLE, OWN_VERSION_TABLE = "alembic_version", "honestone_version"
READ_ONLY, DISK_FULL, NO_PRIVILEGE = "25006", "53100", "42501"  # PostgreSQL's codes


def parse_url(address: str) -> URL:
    """No error quotes the address, since any part of a misread one may be part of its password."""
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    if not address.startswith(("postgres", "sqlite")) or "://" not in address:
        raise OptionError("`database_url` must begin with postgresql:// or sqlite://.")
    if url is None or (url.password is not None and address.count("@") > 1 + (url.username or "").count("@")):
        raise OptionError(
            "`database_url` must look like postgresql://USER:PASSWORD@HOST:PORT/NAME. "
            "In the password, write @ as %40 and / as %2F."
        )
    return url


def connect(url: URL, timeout: float) -> Engine:
    if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
        return sqlite.new_engine(url, timeout, **ENGINE_OPTIONS)
    if url.get_backend_name() not in ("postgres", "postgresql"):
        raise OptionError("`database_url` must name a PostgreSQL database or an SQLite file.")
    try:
        from honestone_app.store import postgresql
    except ImportError:
        raise InputError("PostgreSQL needs its driver: pip install 'honestone[postgres]'.") from None
    return postgresql.new_engine(url, timeout, **ENGINE_OPTIONS)


def explained(error: OperationalError) -> HonestoneError:
    """What to tell a client when the catalogue cannot be used."""
    if sqlite.is_full(error) or _code(error) == DISK_FULL:
        return DiskFullError("The catalogue's disk is full. Delete graphs or jobs, or enlarge it.")
    if _code(error) == READ_ONLY:
        return UnavailableError("The catalogue's database is read-only, so nothing can be changed. Try again later.")
    return UnavailableError("The catalogue's database is not answering. Try again shortly.")


def reason(error: DatabaseError) -> str:
    """The database's own words, in one line, for a log."""
    return str(error.orig).strip().partition("\n")[0].rstrip(".")


def migrate(engine: Engine) -> None:
    """Safe when several processes start at once: one migrates, and the others wait and find nothing to do."""
    try:
        sqlite.with_room(engine, lambda: _migrate(engine), may_use_all=True)
    except OperationalError:
        raise  # it may pass
    except DatabaseError as error:
        remedy = "Grant its user CREATE on the schema" if _code(error) == NO_PRIVILEGE else "Check `database_url`"
        raise InputError(f"The catalogue cannot be set up: {reason(error)}. {remedy}.") from None


def _migrate(engine: Engine) -> None:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))  # ConfigParser expands a single %
    revisions = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with transaction(engine, Lock.SET_UP) as connection:
        version_table = _version_table(connection)
        stored = MigrationContext.configure(connection, opts={"version_table": version_table}).get_current_revision()
        if stored is None:
            _check_suitable(connection)
        elif stored not in revisions:
            raise NewerFormatError(
                f"The catalogue is at version {stored}, from a newer release of honestone. It has not been changed. "
                "Upgrade, or restore a backup."
            )
        if stored != revisions[0]:
            config.attributes.update(connection=connection, version_table=version_table)
            with _time_to_migrate(connection):
                command.upgrade(config, "head")
    if engine.dialect.name == "sqlite":  # last, so that a file that is refused is left as it was
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode = WAL")


def _version_table(connection: Connection) -> str:
    tables = set(inspect(connection).get_table_names())
    is_taken = USUAL_VERSION_TABLE in tables and not tables >= FIRST_TABLES
    return OWN_VERSION_TABLE if is_taken or OWN_VERSION_TABLE in tables else USUAL_VERSION_TABLE


def _check_suitable(connection: Connection) -> None:
    """For a database that has no catalogue yet."""
    if taken := sorted(metadata.tables.keys() & inspect(connection).get_table_names()):
        raise InputError(
            f"The database has another program's table `{taken[0]}`. Give honestone a database or a schema of its own."
        )
    is_postgresql = connection.dialect.name == "postgresql"
    if is_postgresql and (encoding := connection.exec_driver_sql("SHOW server_encoding").scalar()) != "UTF8":
        raise InputError(f"The catalogue's database has the encoding {encoding}. Create it with ENCODING 'UTF8'.")


def _time_to_migrate(connection: Connection) -> AbstractContextManager[None]:
    if connection.dialect.name == "sqlite":
        return nullcontext()
    from honestone_app.store import postgresql

    return postgresql.migrating(connection)


def _code(error: DatabaseError) -> str | None:
    return getattr(error.orig, "sqlstate", None)


def new_id(prefix: str) -> str:
    return f"{prefix}_{secrets.token_hex(8)}"
