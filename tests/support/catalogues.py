"""A store with no service: its rows and files are made directly."""

from honestone.readers.load import load_pairs
from honestone_app.store import TenantStore
from honestone_app.store.requests import Requester


def add_graph(store, name, parent=None, tenant="default"):
    TenantStore(store, tenant).graphs.begin(name, name, Requester(), parent)
    store.files.write_graph(name, load_pairs([("a", "b")]).graph)
    store.graphs.publish(name, {})


def add_job(store, requester=None, graph="graph", alias=None, memory=0, **params):
    return store.jobs.add(graph, "embed", params, requester or Requester(), alias, memory)


def claim(store, job, worker="worker"):
    return store.jobs.claim(store.jobs.get(job.id), worker)


def write(store, attempt):
    """The store does not look into a result, so a graph stands in for one."""
    store.files.write_result(attempt.last_attempt, load_pairs([("a", "b")]).graph, None)
    return attempt


def finish(store, job):
    attempt = write(store, claim(store, job))
    assert store.jobs.publish(attempt, {}, [], {})
    return attempt
