from contextvars import copy_context
from functools import partialmethod
from types import SimpleNamespace

import pytest
from redis import Redis

from honestone_app.jobs.delivery import QUEUE, Delivery
from honestone_workers import rq_loop
from tests.support.servers import Deployment, eventually


@pytest.fixture
def url(tmp_path, monkeypatch):
    """Of a Redis whose workers run in this thread, and return when the queue is empty."""
    monkeypatch.setattr(rq_loop._Worker, "_install_signal_handlers", lambda worker: None)
    monkeypatch.setattr(rq_loop._Worker, "work", partialmethod(rq_loop._Worker.work, burst=True))
    service = Deployment(tmp_path, redis=True)
    service.start_redis()
    try:
        eventually(Delivery(url := service.environment["HONESTONE_REDIS_URL"]).is_up)
        yield url
    finally:
        service.close()


def work_once(url, action):
    def run_jobs():
        action()
        supervisor.stopping = True

    supervisor = SimpleNamespace(stopping=False, run_jobs=run_jobs, report_alive=lambda: None)
    rq_loop.work(supervisor, url)


def errors_in(caplog):
    return [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]


def test_a_stop_that_rq_did_not_see_still_ends_the_loop(url):
    """Nor is there a listener for the exit to wait on, and the queue holds no more entries than were asked for."""
    listeners, redis = [], Redis.from_url(url)
    for _ in range(3):
        Delivery(url).wake(2)
    work_once(url, lambda: listeners.append(redis.pubsub_channels()))
    assert (listeners, redis.llen(f"rq:queue:{QUEUE}")) == ([[]], 1)


def test_an_entry_that_is_sent_again_and_ends_first_upsets_nothing(url, caplog):
    """Recovery cannot see an entry that a worker has just taken, so it sends another, which a second worker takes."""
    delivery, turns = Delivery(url), []

    def be_overtaken():
        delivery.wake(1)
        copy_context().run(work_once, url, lambda: turns.append("second"))
        turns.append("first")

    delivery.wake(1)
    work_once(url, be_overtaken)
    assert turns == ["second", "first"]
    assert errors_in(caplog) == []
    redis = Redis.from_url(url)
    assert [redis.ttl(key) > 0 for key in redis.keys("rq:job:*")] == [True, True]


def test_an_entry_that_redis_forgets_while_it_runs_upsets_nothing(url, caplog):
    Delivery(url).wake(1)
    work_once(url, Redis.from_url(url).flushall)
    assert errors_in(caplog) == []
