from functools import partialmethod
from types import SimpleNamespace

from redis import Redis

from honestone_app.jobs.delivery import Delivery
from honestone_workers import rq_loop
from tests.support.servers import Deployment, eventually


def test_a_stop_that_rq_did_not_see_still_ends_the_loop(tmp_path, monkeypatch):
    """As when the signal comes between two jobs. Nor is there a listener for the exit to wait on."""
    service, ran = Deployment(tmp_path, redis=True), []

    def run(job_id):
        ran.append((job_id, Redis.from_url(url).pubsub_channels()))
        supervisor.stopping = True

    supervisor = SimpleNamespace(stopping=False, run=run, report_alive=lambda: None)
    monkeypatch.setattr(rq_loop._Worker, "_install_signal_handlers", lambda worker: None)
    monkeypatch.setattr(rq_loop._Worker, "work", partialmethod(rq_loop._Worker.work, burst=True))
    service.start_redis()
    try:
        delivery = Delivery(url := service.environment["HONESTONE_REDIS_URL"])
        eventually(delivery.is_up)
        delivery.send([SimpleNamespace(id=name, attempt=0) for name in ("first", "second")])
        rq_loop.work(supervisor, url)
    finally:
        service.close()
    assert ran == [("first", [])]
