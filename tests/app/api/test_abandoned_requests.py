"""Polls and downloads whose clients are many, stop reading or go away."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import httpx
import pytest
from sqlalchemy import event

from honestone.errors import InputError
from honestone_app.api import jobs, streaming
from honestone_app.store.requests import Requester
from tests.support.client import refusal
from tests.support.in_process import InProcessService
from tests.support.servers import eventually


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with InProcessService(tmp_path_factory.mktemp("abandoned"), max_parallel_downloads=2) as service:
        yield service


@pytest.fixture
def reads(service):
    """The queries about graphs by id: those of a request for `one`, and those of the watcher for `all`."""
    counts = SimpleNamespace(one=0, all=0)

    def count(connection, cursor, statement, *_):
        counts.one += statement.startswith("SELECT") and "WHERE graphs.id = " in statement
        counts.all += "WHERE graphs.id IN " in statement

    event.listen(service.store.engine, "before_cursor_execute", count)
    yield counts
    event.remove(service.store.engine, "before_cursor_execute", count)


@pytest.fixture(scope="module")
def table(api):
    return f"/jobs/{api.run(api.graph('a-b'))}/files/embeddings.csv"


@pytest.fixture
def endless(monkeypatch):
    """Makes every download go on for ever. This is the set of those that are being made."""
    being_made = set()

    def export(*arguments):
        being_made.add(this := object())
        try:
            while True:
                yield bytes(1 << 20)
        finally:
            being_made.remove(this)

    monkeypatch.setattr(jobs, "export", export)
    yield being_made
    eventually(lambda: not being_made, 5)


def test_waiters_share_one_query_and_end_with_their_connections(service, api, reads):
    for number in range(5):
        service.store.graphs.begin(f"loading-{number}", "never read", Requester())
    with ExitStack() as connections:
        for number in range(50):
            connections.enter_context(api.unread(f"/graphs/loading-{number % 5}?wait=3600"))
        eventually(lambda: reads.one == 50)
        eventually(lambda so_far=reads.all: reads.all > so_far + 5)
        assert reads.one == 50

    def is_quiet():
        before = reads.all
        time.sleep(0.3)
        return reads.all == before

    eventually(is_quiet, 5)
    assert reads.one == 50


def test_each_waiter_gets_its_own_answer(service, api, reads):
    for graph in ("deleted", "slow"):
        service.store.graphs.begin(graph, "never read", Requester())
    with ThreadPoolExecutor() as pool:
        patient = [pool.submit(api.http.get, "/graphs/deleted?wait=3600") for _ in range(2)]
        eventually(lambda: reads.one == 2)
        for graph in ("deleted", "slow"):
            assert api.get(f"/graphs/{graph}", wait=0.05)["status"] == "loading"
        api.call("DELETE", "/graphs/deleted")
        assert [waiter.result(5).status_code for waiter in patient] == [404, 404]


def test_an_ended_graph_is_read_once_for_all_of_its_waiters(service, api, reads):
    service.store.graphs.begin("failing", "never read", Requester())
    with ThreadPoolExecutor(5) as pool:
        waiters = [pool.submit(api.get, "/graphs/failing", wait=3600) for _ in range(5)]
        eventually(lambda: reads.one == 5)
        eventually(lambda so_far=reads.all: reads.all > so_far + 5)
        service.store.graphs.fail("failing", InputError("No."))
        assert ([waiter.result(5)["error"] for waiter in waiters], reads.one) == (["No."] * 5, 6)


def test_downloads_past_the_limit_wait_for_one_to_be_abandoned(api, table, endless, monkeypatch):
    with api.unread(table) as first, api.unread(table):
        eventually(lambda: len(endless) == 2)
        with monkeypatch.context() as impatient:
            impatient.setattr(streaming, "TURN_SECONDS", 0.05)
            assert "max_parallel_downloads" in refusal(api.http.get(table), 503, "unavailable")
            assert api.http.head(table).status_code == 200
        with api.unread(table) as third:
            first.close()
            assert third.getresponse().status == 200


def test_a_stalled_download_is_dropped_and_does_not_look_whole(api, table, endless, monkeypatch):
    monkeypatch.setattr(streaming, "STALL_SECONDS", 0.2)
    with api.http.stream("GET", table) as download:
        eventually(lambda: endless, 5)
        eventually(lambda: not endless, 5)
        with pytest.raises(httpx.RemoteProtocolError, match="incomplete"):
            download.read()
