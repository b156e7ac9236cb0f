"""Connecting and migrating: whatever is wrong with a setting or a database takes one line to say."""

import socket
import sys
import traceback
from multiprocessing import get_context
from pathlib import Path

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, inspect, text

from honestone.errors import InputError, NewerFormatError, OptionError
from honestone_app.service import Service
from honestone_app.settings import Settings
from honestone_app.store import database
from honestone_app.store.database import migrate
from honestone_app.store.schema import metadata
from tests.support.catalogues import add_graph

REFUSED_AS_NEWER = 3


def execute(store, *statements):
    with store.engine.connect() as connection:
        *_, last = [connection.execute(text(statement)) for statement in statements]
        return last.scalar() if last.returns_rows else None


def one_line_error(store):
    with pytest.raises(InputError) as caught:
        store.set_up()
    (line,) = str(caught.value).splitlines()
    return line


def migrate_as_the_first_release(address):
    """What release 0.1.0 does, which knows only the first migration. Returns whether it would go on to start."""
    config = Config()
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    engine = create_engine(address.replace("postgresql:", "postgresql+psycopg:"))
    with engine.connect() as connection:
        if engine.dialect.name == "postgresql":
            connection.exec_driver_sql("SELECT pg_advisory_xact_lock(1752133221)")
        else:
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        if is_known := MigrationContext.configure(connection).get_current_revision() in (None, "1"):
            config.attributes["connection"] = connection
            command.upgrade(config, "1")
            connection.commit()
    engine.dispose()
    return is_known


def differences_from_the_schema(store):
    with store.engine.connect() as connection:
        return compare_metadata(MigrationContext.configure(connection), metadata)


@pytest.mark.filterwarnings("ignore:.*fork")
@pytest.mark.parametrize("starts_empty", [True, False])
def test_processes_of_two_releases_start_at_once(address, open_store, tmp_path, starts_empty):
    def start(is_old):
        together.wait()
        if is_old:
            sys.exit(0 if migrate_as_the_first_release(address) else REFUSED_AS_NEWER)
        Service(Settings(data=tmp_path / "data", database_url=address)).set_up()

    if not starts_empty:
        migrate_as_the_first_release(address)
    context = get_context("fork")
    together = context.Barrier(6)
    processes = [context.Process(target=start, args=[is_old]) for is_old in [False] * 4 + [True] * 2]
    for process in processes:
        process.start()
    statuses = [process.join(60) or process.exitcode for process in processes]
    assert statuses[:4] == [0] * 4
    assert set(statuses[4:]) <= {0, REFUSED_AS_NEWER}

    store = open_store(address)
    assert differences_from_the_schema(store) == []
    assert [mark.name for mark in tmp_path.glob("data/graphs/*")] == [f"paired.{store.pairing.id()}"]
    assert not migrate_as_the_first_release(address)


def test_a_newer_catalogue_is_refused_untouched(store):
    execute(store, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(NewerFormatError, match="999"):
        migrate(store.engine)
    assert execute(store, "SELECT version_num FROM alembic_version") == "999"
    assert store.graphs.ids() == {"graph"}


@pytest.mark.parametrize("theirs", ["ae1027a6acf", "2"])
def test_another_programs_version_table_is_left_to_it(open_store, address, theirs):
    store = open_store(address)
    execute(
        store, "CREATE TABLE alembic_version (version_num TEXT)", f"INSERT INTO alembic_version VALUES ('{theirs}')"
    )
    store.set_up()
    add_graph(store, "graph")
    store.set_up()
    assert (store.graphs.ids(), execute(store, "SELECT version_num FROM alembic_version")) == ({"graph"}, theirs)


def test_another_programs_table_of_jobs_is_refused(open_store, address):
    store = open_store(address)
    execute(store, "CREATE TABLE jobs (title TEXT)")
    assert "another program's table `jobs`" in one_line_error(store)
    assert inspect(store.engine).get_table_names() == ["jobs"]


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_that_cannot_hold_all_text_is_refused(open_store, postgres, encoding):
    address = postgres.new_database(f"ENCODING '{encoding}' LOCALE 'C' TEMPLATE template0")
    assert f"encoding {encoding}. Create it with ENCODING 'UTF8'" in one_line_error(open_store(address))


def test_a_user_who_may_not_create_tables_is_told_so(open_store, postgres):
    postgres.execute("CREATE ROLE guest LOGIN")
    execute(open_store(address := postgres.empty_database()), "GRANT USAGE ON SCHEMA public TO guest")
    assert "Grant its user CREATE" in one_line_error(open_store(address.replace("test@", "guest@")))


def test_a_file_that_is_no_database_is_refused(open_store, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\n" * 100)
    assert "file is not a database" in one_line_error(open_store(f"sqlite:///{tmp_path}/edges.csv"))


def test_a_urls_own_options_win(open_store, postgres):
    def given_to_the_driver(query):
        with open_store(postgres.url("postgres").replace("@", ":pass/word@") + query).engine.connect() as connection:
            info = connection.connection.driver_connection.info
            return info.get_parameters()["connect_timeout"], info.password

    assert [given_to_the_driver(query) for query in ("", "?connect_timeout=9")] == [
        ("2", "pass/word"),
        ("9", "pass/word"),
    ]


@pytest.mark.parametrize(
    ("setting", "url", "advice"),
    [
        ("redis_url", "redis://:{first}/{second}@{server}", "%2F"),
        ("redis_url", "redis://{server}/{second}@{server}/0", "%2F"),  # its first part reads as a host and a port
        ("redis_url", "rediss://me:{first}#{second}@{server}", "%23"),
        ("redis_url", "redis://:{first}@{server}?{second}=1", "must look like"),
        ("redis_url", "{server}", "must begin with redis://"),
        ("redis_url", ":{first}/{second}@{server}", "must begin with redis://"),
        ("database_url", "postgresql://me:{first}@{server}/{second}@{server}/db", "%40"),
        ("database_url", "postgresql://me:{first}/{second}", "must look like"),
        ("database_url", "me:{first}/{second}@{server}/db", "must begin with postgresql://"),
        ("database_url", "sqlite://", "an SQLite file"),
    ],
)
def test_a_bad_url_is_refused_and_never_quoted(tmp_path, setting, url, advice):
    with socket.create_server(("127.0.0.1", 0)) as held:
        url = url.format(first="hunter", second="gatherer", server=f"127.0.0.1:{held.getsockname()[1]}")
        settings = Settings(data=tmp_path, **{setting: url})
        with pytest.raises(OptionError, match=advice) as caught:
            Service(settings)
    printed = "".join(traceback.format_exception(caught.value)) + repr(settings)
    assert [part for part in ("hunter", "gatherer") if part in printed] == []
    assert "\n" not in str(caught.value)


@pytest.mark.parametrize("name", ["why?mode=ro", "my%20data", "a#b [c]"])
def test_a_data_folder_may_have_any_name(open_store, tmp_path, name):
    store = open_store(data=tmp_path / name)
    store.set_up()
    add_graph(store, "graph")
    assert [path.name for path in tmp_path.iterdir()] == [name]
    assert (tmp_path / name / "catalogue.sqlite").exists()
    assert store.files.graph_ids() == {"graph"}
