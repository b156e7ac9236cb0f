"""Which files recovery clears, and which it must keep."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from typer.testing import CliRunner

from honestone.readers.load import load_pairs
from honestone_app.cli import app
from honestone_app.jobs.pruning import prune_versions
from honestone_app.jobs.recovery import Recovery
from honestone_app.store.requests import Requester
from tests.support.catalogues import add_graph, add_job, claim, dying_after_each_commit, finish, write

pytestmark = pytest.mark.parametrize("address", ["sqlite"], indirect=True)


def contents(folder):
    return {path: path.read_bytes() for path in folder.glob("graphs/*/*/*")}


def leftovers(data, address, *flags):
    return CliRunner().invoke(app, ["leftovers", "--data", str(data), *flags], env={"HONESTONE_DATABASE_URL": address})


def test_an_older_catalogue_deletes_nothing_that_was_published(store, open_store, tmp_path):
    add_graph(store, "next", parent="graph")
    known, queued, running = finish(store, add_job(store)), add_job(store), claim(store, add_job(store))
    store.graphs.begin("loading", "loading", Requester())
    with closing(sqlite3.connect(tmp_path / "catalogue.sqlite")) as catalogue:
        catalogue.execute("VACUUM INTO ?", [str(tmp_path / "older.sqlite")])
    finish(store, queued)
    store.jobs.publish(write(store, running), {}, [], {})
    newer = finish(store, add_job(store))
    store.files.write_graph("loading", load_pairs([("a", "b")]).graph)
    store.graphs.publish("loading", {})
    add_graph(store, "newer")
    published = contents(data := tmp_path / "data")

    older = open_store(address := f"sqlite:///{tmp_path}/older.sqlite")
    older.set_up()
    recovery = Recovery(older, None, lost_after_seconds=1e-9)
    for _ in range(3):
        recovery.sweep()
    assert older.graphs.get("loading").status == "failed"
    assert [finish(older, job).attempt for job in (queued, running)] == [2, 2]
    recovery.sweep()
    prune_versions(older, keep=1)
    assert published.items() <= contents(data).items()

    listed = {line.split("/graphs/")[1] for line in leftovers(data, address).output.splitlines()[:-1]}
    assert listed == {"loading", "newer", *(f"graph/{job.id}.1" for job in (queued, running, newer))}
    assert published.items() <= contents(data).items()
    assert "deleted" in leftovers(data, address, "--delete").output
    assert "knows every graph and result" in leftovers(data, address).output
    assert older.files.graph_ids() == {"graph", "next"}
    assert {attempt[1:] for attempt in older.files.attempts()} == {(known.id, 1), (queued.id, 2), (running.id, 2)}


def test_nothing_is_deleted_on_the_word_of_a_catalogue_that_is_not_the_folders(store, tmp_path):
    ended = leftovers(tmp_path / "data", "", "--delete")  # as when the setting is forgotten
    assert (ended.exit_code, ended.output.count("\n"), store.files.graph_ids()) == (1, 1, {"graph"})


def test_what_a_crash_leaves_is_cleared(store, tmp_path):
    add_graph(store, "half-deleted")
    cancelled, running, published = (write(store, claim(store, add_job(store))) for _ in range(3))
    half_deleted = finish(store, add_job(store))
    for job in (cancelled, running):
        Path(store.files.scratch_url(job.last_attempt), "parts").mkdir(parents=True)
    store.jobs.cancel(cancelled.id)
    (tmp_path / "data" / "graphs" / "graph" / f"{published.id}.7").mkdir()
    with dying_after_each_commit(store):
        store.jobs.publish(published, {}, [], {})
        store.jobs.delete(half_deleted)
        store.graphs.delete("half-deleted")

    store.leftovers.clear_abandoned()
    left = {path.name for path in tmp_path.glob("data/graphs/*/*")}
    assert left == {"graph", f"{published.id}.1", f"{running.id}.1", f"draft.{running.id}.1"}
    assert [path.name for path in tmp_path.glob("data/scratch/*")] == [f"graph.{running.id}.1"]
