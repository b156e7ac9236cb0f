"""A store with no service: its rows and files are made directly."""

import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

from honestone.readers.load import load_pairs
from honestone_app.store import TenantStore
from honestone_app.store.database import connect, migrate, parse_url
from honestone_app.store.requests import Requester


def skip_migrating(store):
    """Give a store that would make a new SQLite catalogue a copy of a migrated one, which is far quicker."""
    if store.engine.dialect.name == "sqlite" and not (file := Path(store.engine.url.database)).exists():
        file.write_bytes(_migrated_catalogue())


@cache
def _migrated_catalogue():
    with tempfile.TemporaryDirectory() as folder:
        migrate(engine := connect(parse_url(f"sqlite:///{folder}/catalogue"), 60))
        engine.dispose()
        return Path(folder, "catalogue").read_bytes()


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


@contextmanager
def dying_after_each_commit(store):
    """Publishing and deleting then leave the files as they were."""
    with patch.multiple(store.files, **dict.fromkeys(("unmark_draft", "remove_job", "remove_graph"), lambda *_: None)):
        yield
