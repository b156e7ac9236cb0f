"""Locks that are held, and databases that are frozen, read-only or out of room."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psycopg
import pytest
from sqlalchemy import event, text
from sqlalchemy.exc import OperationalError

from honestone_app.errors import DiskFullError
from honestone_app.jobs.recovery import Recovery
from honestone_app.store import sqlite
from honestone_app.store.database import explained
from honestone_app.store.statements import transaction
from tests.support.catalogues import add_graph, add_job, claim, finish
from tests.support.servers import eventually, fill_disk, small_disk

on_postgresql = pytest.mark.parametrize("address", ["postgresql"], indirect=True)


@pytest.fixture
def impatient(store, open_store, address):
    """A second process's view of the store."""
    return open_store(address, database_timeout_seconds=0.3)


def answers(store):
    with suppress(OperationalError):
        store.check()
        return True
    return False


def recover(store):
    recovery = Recovery(store, None, lost_after_seconds=1e-9)
    recovery.sweep()
    recovery.sweep()


@on_postgresql
def test_a_heartbeat_holds_no_lock_once_its_update_is_done(store, open_store, address):
    job, worker = claim(store, add_job(store)), open_store(address)
    event.listen(worker.engine, "after_cursor_execute", lambda *statement: recover(store))
    assert worker.jobs.beat(job, None, {})
    assert store.jobs.get(job.id).status == "queued"


@on_postgresql
def test_a_process_stopped_before_its_commit_loses_its_locks(store, impatient):
    job = claim(store, add_job(store))

    def stop_while_publishing():
        with transaction(impatient.engine) as connection:
            connection.execute(text("UPDATE jobs SET status = 'succeeded'"))
            store.jobs.cancel(job.id)  # which waits for the row

    with pytest.raises(OperationalError):
        stop_while_publishing()
    assert store.jobs.get(job.id).status == "cancelled"
    eventually(lambda: answers(impatient))


@on_postgresql
def test_rows_that_a_stranger_has_locked_hold_up_no_others(store, impatient, address):
    locked, silent = (claim(store, add_job(store)) for _ in range(2))
    first_in_line = add_job(store)
    with psycopg.connect(address) as stranger:
        stranger.execute("UPDATE jobs SET beats = beats + 1 WHERE id = ANY(%s)", [[locked.id, first_in_line.id]])
        recover(store)
        assert [store.jobs.get(job.id).status for job in (locked, silent)] == ["running", "queued"]
        assert store.jobs.claim(store.jobs.first_queued("seq", 0), "worker").id == silent.id
        assert store.jobs.first_queued("seq", 0) is None
        with pytest.raises(OperationalError):
            impatient.jobs.cancel(locked.id)
    recover(store)
    assert store.jobs.get(locked.id).status == "queued"


@pytest.mark.parametrize("address", ["sqlite"], indirect=True)
def test_a_locked_sqlite_can_be_read_and_loses_no_job(store, impatient):
    job = claim(store, add_job(store))
    with transaction(store.engine):
        with pytest.raises(OperationalError, match="locked"):
            Recovery(impatient, None, lost_after_seconds=1e-9).sweep()
        assert impatient.jobs.get(job.id).status == "running"
    assert answers(impatient)


@on_postgresql
def test_only_one_thread_at_a_time_waits_for_a_frozen_server(impatient, postgres):
    def complaint(thread):
        with pytest.raises(OperationalError) as caught:
            impatient.graphs.ids()
        return str(caught.value.orig)

    eventually(lambda: answers(impatient))
    with postgres.frozen(), ThreadPoolExecutor(8) as pool:
        assert "has not answered" in complaint(0)  # on a connection that was open already
        time.sleep(0.5)
        complaints = list(pool.map(complaint, range(8)))
    assert sorted(complaints) == ["connection timeout expired", *["the server has not answered since it timed out"] * 7]
    eventually(lambda: answers(impatient))


@pytest.fixture
def cramped(tmp_path, open_store):
    with small_disk(tmp_path, "16m"):
        store = open_store()
        store.set_up()
        for name in ("graph", "other"):
            add_graph(store, name)
        yield store


def test_on_a_wholly_full_disk_everything_can_be_deleted(cramped, tmp_path):
    store = cramped
    job, running = finish(store, add_job(store, alias="live")), claim(store, add_job(store))
    for _ in range(20):
        add_job(store, graph="other", labels="x" * 5000)
    store.engine.dispose()  # which removes SQLite's log, as when the service stops
    fill_disk(tmp_path)
    store.set_up()

    def submit_until_refused():
        while True:
            add_job(store, labels="x" * 5000)

    with pytest.raises(OperationalError) as caught:
        submit_until_refused()
    assert isinstance(explained(caught.value), DiskFullError)
    assert all(store.jobs.beat(running, None, {"stage": beat}) for beat in range(600))
    for delete, what in [(store.aliases.delete, "live"), (store.jobs.delete, job), (store.graphs.delete, "other")]:
        fill_disk(tmp_path)
        delete(what)
    assert (store.graphs.ids(), store.files.graph_ids(), store.files.attempts()) == ({"graph"}, {"graph"}, [])

    reserve = tmp_path / "data" / "catalogue.sqlite-reserve"
    assert reserve.stat().st_size < sqlite.RESERVE_BYTES
    (tmp_path / "filler").unlink()
    sqlite.refill_reserve(store.engine)
    assert reserve.stat().st_size == sqlite.RESERVE_BYTES
