"""How long an API process trusts its memory of which result a query means."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from honestone_app.jobs.result_cache import COMMIT_SECONDS, FRESH_SECONDS, ResultCache
from honestone_app.settings import Settings
from honestone_app.store import Store, TenantStore
from honestone_app.store.changes import LEASE_SECONDS, CatalogueChanges
from honestone_app.store.database import migrate

QUERY = ("embed",), "hone-role", None


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=100.0, monotonic=lambda: clock.now)
    monkeypatch.setattr("honestone_app.jobs.result_cache.time", clock)
    return clock


@pytest.fixture
def results(tmp_path, clock):
    shutil.unpack_archive(Path(__file__).parents[2] / "stored" / "format-1.tar.xz", tmp_path)
    store = Store(Settings(data=tmp_path / "data"))
    migrate(store.engine)
    results = ResultCache(TenantStore(store, "default"))
    results.notice_changes()
    clock.now += 2 * COMMIT_SECONDS
    yield results
    store.engine.dispose()


def test_one_caller_renews_an_answer_while_the_others_use_it(results, clock):
    finished = results.find(*QUERY)
    assert results.recent(*QUERY) is finished
    clock.now += 0.6 * FRESH_SECONDS
    assert [results.recent(*QUERY) is finished for _ in range(3)] == [False, True, True]
    clock.now += 0.6 * FRESH_SECONDS
    assert results.recent(*QUERY) is None


def test_nothing_is_remembered_until_an_announced_change_has_had_time_to_commit(results, clock, tmp_path):
    results.find(*QUERY)
    os.utime(tmp_path / "data" / "graphs", (1, 1))
    assert results.recent(*QUERY) is None
    results.find(*QUERY)
    assert results.recent(*QUERY) is None
    clock.now += 1.1 * COMMIT_SECONDS
    finished = results.find(*QUERY)
    assert results.recent(*QUERY) is finished


def test_a_change_waits_until_no_machine_trusts_its_reading_of_the_catalogue(store, clock, monkeypatch):
    monkeypatch.setattr("honestone_app.store.changes.time", clock)
    clock.sleep = lambda seconds: setattr(clock, "now", clock.now + seconds)
    reader, writer = CatalogueChanges(store.engine), CatalogueChanges(store.engine)
    reader.look()
    assert not reader.needs_look()
    clock.now += 0.6 * LEASE_SECONDS
    assert [reader.needs_look() for _ in range(3)] == [True, False, False]
    reader.look()
    with writer.announced():
        assert [reader.needs_look() for _ in range(3)] == [True] * 3
        reader.look()
        assert reader.last_seen() == 1
