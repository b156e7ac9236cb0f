"""The catalogue's rules, on SQLite and on a real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from multiprocessing import get_context

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text
from sqlalchemy.exc import DatabaseError

from honestone.errors import InputError, NewerFormatError
from honestone.readers.load import load_pairs
from honestone_app.errors import ConflictError, NotFoundError, WorkerLostError
from honestone_app.jobs.pruning import prune_versions
from honestone_app.settings import Settings
from honestone_app.store import Store
from honestone_app.store.database import connect, migrate
from honestone_app.store.requests import Requester
from honestone_app.store.schema import metadata


@pytest.fixture(params=["sqlite", "postgresql"])
def address(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/catalogue.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(address, tmp_path):
    store = Store(Settings(data=tmp_path, database_url=address))
    migrate(store.engine)
    store.graphs.begin("graph", "a graph", Requester())
    yield store
    store.engine.dispose()


def add_job(store, requester=None, **params):
    return store.jobs.add("graph", "embed", params, requester or Requester())


def at_once(action, times=8):
    with ThreadPoolExecutor(times) as pool:
        return list(pool.map(action, range(times)))


def test_migrations_make_the_schema(store):
    with store.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


@pytest.mark.filterwarnings("ignore:.*fork")
def test_processes_that_start_at_once_all_migrate(address):
    context = get_context("fork")
    together = context.Barrier(6)
    processes = [context.Process(target=lambda: (together.wait(), migrate(connect(address)))) for _ in range(6)]
    for process in processes:
        process.start()
    assert [process.join(60) or process.exitcode for process in processes] == [0] * 6


def test_a_newer_catalogue_is_refused_untouched(store):
    with store.engine.begin() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '999'"))
    with pytest.raises(NewerFormatError, match="999"):
        migrate(store.engine)
    with store.engine.connect() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "999"
    assert store.graphs.ids() == {"graph"}


def test_one_of_many_workers_claims_a_job(store):
    job = add_job(store)
    assert sum(claim is not None for claim in at_once(lambda worker: store.jobs.claim(job.id, str(worker)))) == 1


def test_only_the_attempt_that_holds_the_claim_publishes(store):
    job = add_job(store)
    first = store.jobs.claim(job.id, "slow")
    store.jobs.lose(first, WorkerLostError())
    second = store.jobs.claim(job.id, "quick")
    assert (store.jobs.beat(first, None, {}), store.jobs.publish(first, {}, [], {})) == (False, False)
    assert [store.jobs.publish(second, {}, [], {}) for _ in range(2)] == [True, False]
    assert store.jobs.live_attempts() == {(job.id, 2)}


def test_a_job_is_tried_three_times(store):
    job, statuses = add_job(store), []
    for _ in range(3):
        store.jobs.lose(store.jobs.claim(job.id, "worker"), WorkerLostError("It died."))
        statuses.append(store.jobs.get(job.id).status)
    assert statuses == ["queued", "queued", "failed"]
    assert store.jobs.get(job.id).error == "Gave up after 3 attempts. It died."


def test_racing_retries_make_one_job(store):
    assert len({job.id for job in at_once(lambda _: add_job(store, Requester.by("ann", "key", "request")))}) == 1
    with pytest.raises(InputError, match="different request"):
        add_job(store, Requester.by("ann", "key", "another"))
    add_job(store, Requester.by("bo", "key", "another"))
    assert store.jobs.counts() == {("queued", "embed"): 2}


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
    return store.jobs.claim(store.jobs.add("graph", "embed", {}, Requester(), "live").id, "worker")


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
    def add_version(name, parent):
        store.graphs.begin(name, name, Requester(), parent)
        store.files.write_graph(name, load_pairs([("a", "b")]).graph)
        store.graphs.publish(name, {})

    names = ["unneeded", "aliased", "has-a-job", "has-a-model", "has-an-upload", "recent", "newest"]
    for parent, name in pairwise([None, *names]):
        add_version(name, parent)
    store.aliases.put("live", store.jobs.add("aliased", "embed", {}, Requester()).id)
    store.jobs.cancel(store.jobs.get("live").id)
    model = store.jobs.claim(store.jobs.add("has-a-model", "embed", {}, Requester()).id, "worker")
    store.jobs.publish(model, {}, [], {})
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
