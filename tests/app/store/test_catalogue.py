"""The catalogue's rules, on SQLite and on a real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import pairwise
from threading import Barrier

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from honestone.errors import InputError
from honestone_app.errors import BusyError, ConflictError, NotFoundError, WorkerLostError
from honestone_app.jobs import recovery
from honestone_app.jobs.pruning import prune_versions
from honestone_app.store.requests import Requester
from tests.support.catalogues import add_graph, add_job, claim, finish


def at_once(action, times=8):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(action, range(times)))


def test_one_of_many_workers_claims_a_job(store):
    job = add_job(store)
    assert sum(won is not None for won in at_once(lambda worker: store.jobs.claim(job, str(worker)))) == 1


def test_only_the_attempt_that_holds_the_claim_publishes(store):
    job = add_job(store)
    first = claim(store, job, "slow")
    store.jobs.lose(first, WorkerLostError())
    second = claim(store, job, "quick")
    assert (store.jobs.beat(first, None, {}), store.jobs.publish(first, {}, [], {})) == (False, False)
    assert [store.jobs.publish(second, {}, [], {}) for _ in range(2)] == [True, False]
    assert store.jobs.live_attempts() == {("graph", job.id, 2)}


def test_a_job_is_tried_three_times(store):
    job, statuses = add_job(store), []
    for _ in range(3):
        store.jobs.lose(claim(store, job, "worker"), WorkerLostError("It died."))
        statuses.append(store.jobs.get(job.id).status)
    assert statuses == ["queued", "queued", "failed"]
    assert store.jobs.get(job.id).error == "Gave up after 3 attempts. It died."


def test_racing_retries_make_one_job(store):
    assert len({job.id for job in at_once(lambda _: add_job(store, Requester.by("ann", "key", "request")))}) == 1
    with pytest.raises(InputError, match="different request"):
        add_job(store, Requester.by("ann", "key", "another"))
    add_job(store, Requester.by("bo", "key", "another"))
    assert store.jobs.counts() == {("queued", "embed"): 2}


def test_the_queues_limit_holds_when_thirty_submit_at_once(store, open_store, address):
    together, limited = Barrier(30), open_store(address, max_queued_jobs=3)

    def submit(number):
        requester = Requester.by("ann", str(number), "request")
        together.wait()
        with suppress(BusyError):
            return requester, add_job(limited, requester)

    accepted = list(filter(None, at_once(submit, 30)))
    assert (len(accepted), store.jobs.counts()) == (3, {("queued", "embed"): 3})
    retry, job = accepted[0]
    assert add_job(limited, retry) == job


def test_a_job_that_fits_no_worker_waits_for_one_and_then_fails(store, monkeypatch):
    monkeypatch.setattr(recovery, "LARGER_WORKER_SECONDS", 0)
    sweeper = recovery.Recovery(store, None, lost_after_seconds=60)
    large, small = add_job(store, memory=3 * 10**9), add_job(store, memory=10**9)
    sweeper.sweep()  # with no worker at all, any size may come
    store.workers.report("worker", 2 * 10**9)
    sweeper.sweep()
    assert store.jobs.counts() == {("queued", "embed"): 2}
    sweeper.sweep()
    assert "about 3.00 GB of memory, and the largest worker has 2.00 GB" in store.jobs.get(large.id).error
    assert store.jobs.get(small.id).status == "queued"


def test_an_alias_keeps_its_job_and_graph(store):
    job = add_job(store)
    store.aliases.put("live", job.id)
    for delete in (lambda: store.jobs.delete(job), lambda: store.graphs.delete("graph")):
        with pytest.raises(ConflictError, match="live"):
            delete()
    store.aliases.delete("live")
    store.graphs.delete("graph")
    with pytest.raises(NotFoundError):
        store.jobs.get(job.id)


def claimed_with_alias(store):
    return claim(store, add_job(store, alias="live"))


def test_only_a_published_job_takes_its_alias(store):
    published, failed, cancelled, running = (claimed_with_alias(store) for _ in range(4))
    assert store.aliases.page(10, None) == []
    store.jobs.publish(published, {}, [], {})
    store.jobs.fail(failed, InputError("No."), {})
    store.jobs.cancel(cancelled.id)
    store.jobs.publish(cancelled, {}, [], {})
    assert store.jobs.get("live").id == published.id
    store.jobs.publish(running, {}, [], {})
    assert store.jobs.get("live").id == running.id


def test_an_older_job_that_ends_late_leaves_the_alias(store):
    older, newer = claimed_with_alias(store), claimed_with_alias(store)
    store.aliases.put("other", add_job(store).id)
    assert [store.jobs.publish(job, {}, [], {}) for job in (newer, older)] == [True, True]
    assert store.jobs.get("live").id == newer.id

    racing = [claimed_with_alias(store) for _ in range(8)][::-1]
    assert all(at_once(lambda number: store.jobs.publish(racing[number], {}, [], {})))
    assert store.jobs.get("live").id == racing[0].id


def test_a_job_whose_alias_cannot_be_written_is_not_published(store):
    job = claimed_with_alias(store)
    with store.engine.begin() as connection:
        connection.execute(text("DROP TABLE aliases"))
    with pytest.raises(DatabaseError):
        store.jobs.publish(job, {}, [], {})
    assert store.jobs.counts() == {("running", "embed"): 1}


def test_pruning_spares_what_is_recent_aliased_or_in_use(store):
    names = ["unneeded", "aliased", "has-a-job", "has-a-model", "has-an-upload", "recent", "newest"]
    for parent, name in pairwise([None, *names]):
        add_graph(store, name, parent)
    store.aliases.put("live", store.jobs.add("aliased", "embed", {}, Requester()).id)
    store.jobs.cancel(store.jobs.get("live").id)
    model = finish(store, add_job(store, graph="has-a-model"))
    waiting = store.jobs.add("has-a-job", "embed", {"model": model.id}, Requester())
    store.graphs.begin("loading", None, Requester(), "has-an-upload")
    store.graphs.begin("loading-next", None, Requester(), "newest")

    prune_versions(store, keep=2)
    assert store.graphs.ids() == {"graph", "loading", "loading-next", *names[1:]}
    store.jobs.cancel(waiting.id)
    store.graphs.delete("loading")
    prune_versions(store, keep=2)
    assert store.graphs.ids() == {"graph", "loading-next", "aliased", "recent", "newest"}


def test_times_and_large_numbers_come_back_exactly(store):
    store.workers.report("worker", 2**40)
    job = add_job(store, delta=2**62 + 1)
    assert store.workers.memories() == [2**40]
    assert store.jobs.get(job.id) == job
    assert job.params == {"delta": 2**62 + 1}
