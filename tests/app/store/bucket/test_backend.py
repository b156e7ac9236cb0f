"""A store whose files are in a bucket: what it sends, fetches, clears and refuses."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from pyarrow import fs
from pydantic import ValidationError

from honestone.data.graph import Graph
from honestone.data.storage import MANIFEST
from honestone.errors import InputError
from honestone.motifs.census import count_orbits
from honestone_app.errors import BucketError, BucketUnreachableError, NotFoundError, WorkerLostError
from honestone_app.settings import Settings
from honestone_app.store.bucket import client, requests
from honestone_app.store.requests import Requester
from tests.support.catalogues import add_graph, add_job, claim, dying_after_each_commit, finish, write
from tests.support.graphs import numbered, random_edges
from tests.support.servers import small_disk


@pytest.fixture
def url(object_store, monkeypatch):
    monkeypatch.setattr("honestone_app.store.changes.LEASE_SECONDS", 0)  # no API process is listening
    monkeypatch.setattr(client, "PAUSE_SECONDS", 0)
    return object_store.new_url()


@pytest.fixture
def machine(open_store, url, tmp_path):
    """Opens the one catalogue and bucket with a data folder of this name."""
    address = f"sqlite:///{tmp_path}/catalogue.sqlite"
    return lambda name, **settings: open_store(address, tmp_path / name, store_url=url, **settings)


@pytest.fixture
def store(machine):
    store = machine("first")
    store.set_up()
    add_graph(store, "graph")
    return store


@pytest.fixture
def folders(object_store, url):
    """Those in the bucket that have an object, and the marks."""
    keys = lambda: [key for key in object_store.sizes(url) if "paired." not in key and "/" in key]  # noqa: E731
    return lambda: {key if key.startswith("marks/") else key.rpartition("/")[0] for key in keys()}


def failing_uploads(monkeypatch, fails):
    """Sends one file of each upload for which `fails()` is true, and loses the connection."""
    upload = requests.upload

    def flaky(s3, path, folder, names):
        will_fail = fails()
        upload(s3, path, folder, names[:1] if will_fail else names)
        if will_fail:
            raise ConnectionError("reset")

    monkeypatch.setattr(requests, "upload", flaky)


@pytest.mark.parametrize(
    "given", ["bucket/prefix", "gs://b/p", "s3://", "s3://key:hunter2@b", "s3://b?x=1", "s3://b/../c"]
)
def test_an_address_that_is_not_a_buckets_is_refused_unquoted(given):
    with pytest.raises(ValidationError, match="must look like s3://bucket/prefix") as refused:
        Settings(store_url=given)
    assert "hunter2" not in str(refused.value)


def test_another_machine_reads_the_same_graph_counts_and_secret(store, machine, object_store, url, monkeypatch):
    monkeypatch.setattr(requests, "CHUNK_BYTES", 1000)
    graph, other = numbered(random_edges(200)), machine("second")
    store.graphs.begin("large", "large", Requester())
    store.files.write_graph("large", graph)
    store.graphs.publish("large", {})
    assert np.array_equal(other.graphs.open("large").degrees, graph.degrees)
    assert store.graphs.get("large").stored_bytes == sum(object_store.sizes(f"{url}/graphs/large").values())

    assert other.files.read_counts("large") is None
    census = count_orbits(graph)
    store.files.write_counts(claim(store, add_job(store, graph="large")).last_attempt, census)
    assert np.array_equal(other.files.read_counts("large").counts(slice(None)), census.counts(slice(None)))
    other.set_up()
    assert other.digest_secret == store.digest_secret == object_store.get(f"{url}/digest.secret").decode().strip()
    assert len(other.digest_secret) == 32


def test_threads_that_need_one_folder_fetch_it_once(store, machine, monkeypatch):
    download, fetched, other, together = requests.download, [], machine("second"), threading.Barrier(4)
    monkeypatch.setattr(requests, "download", lambda *arguments: fetched.append(download(*arguments)))

    def read(_):
        together.wait()
        return other.files.read_graph("graph", is_patient=True).node_count

    with ThreadPoolExecutor(4) as pool:
        assert (list(pool.map(read, range(4))), len(fetched)) == ([2] * 4, 1)


@pytest.mark.parametrize("harm", ["cut array", "cut manifest", "delete array", "zero header"])
def test_a_damaged_copy_is_fetched_again(store, harm):
    folder = store.files.graph_folder("graph")
    file = folder / MANIFEST if "manifest" in harm else max(folder.glob("*.npy"), key=os.path.getsize)
    whole = file.read_bytes()
    file.unlink()
    if "delete" not in harm:
        file.write_bytes(whole[:-1] if "cut" in harm else bytes(len(whole)))
    assert list(store.files.read_graph("graph").ids) == ["a", "b"]
    assert file.read_bytes() == whole


def test_damage_in_the_bucket_is_an_error_until_it_is_mended(store, machine, object_store, url):
    sizes = object_store.sizes(f"{url}/graphs/graph/graph")
    key = f"{url}/graphs/graph/graph/{max(sizes.keys() - {MANIFEST}, key=sizes.get)}"
    whole, other = object_store.get(key), machine("second")
    object_store.put(key, whole[:-1])
    with pytest.raises(BucketError, match="graphs/graph/graph are damaged"):
        other.files.read_graph("graph")
    object_store.put(key, whole)
    assert other.files.read_graph("graph").node_count == 2


def test_a_result_is_sent_again_after_a_short_outage(store, machine, monkeypatch):
    failing_uploads(monkeypatch, iter([True, True, False, False]).__next__)
    attempt = finish(store, add_job(store)).last_attempt
    assert machine("second").files.read_result(attempt, Graph, None).node_count == 2


def test_a_result_that_was_sent_in_part_is_never_read_and_is_cleared(store, machine, folders, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE_IN_TIMEOUTS", 0)
    failing_uploads(monkeypatch, lambda: True)
    job = claim(store, add_job(store))
    with pytest.raises(BucketUnreachableError):
        write(store, job)
    assert f"graphs/graph/{job.id}.1" in folders()
    for name in ("first", "second"):
        with pytest.raises(NotFoundError):
            machine(name).files.read_result(job.last_attempt, Graph, None)
    store.jobs.lose(job, WorkerLostError())
    assert folders() == {"graphs/graph/graph"}

    with pytest.raises(BucketUnreachableError):
        add_graph(store, "half")
    assert "graphs/half/graph" in folders()
    store.graphs.lose("half", WorkerLostError())
    assert folders() == {"graphs/graph/graph"}


def test_another_machine_clears_what_a_crash_leaves(store, machine, folders):
    add_graph(store, "half-deleted")
    cancelled, running, published = (write(store, claim(store, add_job(store))) for _ in range(3))
    half_deleted = finish(store, add_job(store))
    for job in (cancelled, running):
        filesystem, path = fs.FileSystem.from_uri(store.files.scratch_url(job.last_attempt))
        filesystem.open_output_stream(f"{path}/part").close()
    store.jobs.cancel(cancelled.id)
    with dying_after_each_commit(store):
        store.jobs.publish(published, {}, [], {})
        store.jobs.delete(half_deleted)
        store.graphs.delete("half-deleted")

    machine("second").leftovers.clear_abandoned()
    kept = {"graph", f"{published.id}.1", f"{running.id}.1"}
    marks_and_scratch = {f"marks/graph.draft.{running.id}.1", f"scratch/graph.{running.id}.1"}
    assert folders() == {f"graphs/graph/{name}" for name in kept} | marks_and_scratch
    store.leftovers.tidy_cache()
    assert {place.flat for place in store.files.bucket.cache.places()} == {f"graph.{name}" for name in kept}


def test_what_a_job_sends_after_its_graph_is_deleted_is_cleared(store, folders):
    stopped, crashed = (claim(store, add_job(store)) for _ in range(2))
    census = count_orbits(store.graphs.open("graph"))
    store.graphs.delete("graph")
    store.files.write_counts(stopped.last_attempt, census)
    assert folders() == set()
    write(store, crashed)
    store.leftovers.clear_abandoned()
    assert folders() == set()


def test_an_array_of_several_parts_comes_back_whole(store, machine):
    attempt, array = claim(store, add_job(store)).last_attempt, np.arange(requests.CHUNK_BYTES // 8 + 1000)
    store.files.write_result(attempt, array, None)
    assert np.array_equal(machine("second").files.read_result(attempt, np.ndarray, None), array)


def test_over_a_thousand_objects_are_listed_counted_and_removed(store, object_store, url, folders):
    keys = [f"{url}/graphs/lost/job_{number:04}.1/{MANIFEST}" for number in range(1001)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(object_store.put, [*keys, f"{url}/graphs/lost/graph/{MANIFEST}"], [b"{}"] * 1002))
    assert len(store.files.attempts("lost")) == len(store.files.attempts()) == 1001
    assert store.leftovers.unknown() == ["lost"]
    assert store.files.location_and_bytes("lost") == (f"{url}/graphs/lost", 2004)
    store.leftovers.remove("lost")
    assert folders() == {"graphs/graph/graph"}


def test_a_bucket_and_a_catalogue_that_are_not_a_pair_are_refused(store, open_store, object_store, url, tmp_path):
    with pytest.raises(InputError, match="belongs to another catalogue"):  # as when HONESTONE_DATABASE_URL is forgotten
        open_store(data=tmp_path / "second", store_url=url).set_up()
    with pytest.raises(InputError, match=r"has none of the catalogue's graphs.*honestone move"):
        open_store(str(store.engine.url), store_url=object_store.new_url()).set_up()
    store.check()


def test_an_aliased_result_is_evicted_last(store, machine):
    aliased, _ = (finish(store, add_job(store, alias=alias)) for alias in ("live", None))
    needed = store.files.graph_bytes("graph") + store.files.result_bytes(aliased.last_attempt)
    assert machine("first", max_cache_bytes=needed).leftovers.tidy_cache()
    assert {place.name for place in store.files.bucket.cache.places()} == {"graph", f"{aliased.id}.1"}


def test_a_full_disk_gives_up_its_copies_for_a_new_result(store, machine, tmp_path):
    (tmp_path / "small").mkdir()
    with small_disk(tmp_path / "small", 3 * 10**6):
        small = machine("small")
        attempts = [claim(store, add_job(store)).last_attempt for _ in range(2)]
        for attempt in attempts:
            small.files.write_result(attempt, np.ones(2 * 10**6, np.uint8), None)
        assert small.files.bucket.cache.places() == [attempts[1].place]
    assert [store.files.read_result(attempt, np.ndarray, None).sum() for attempt in attempts] == [2 * 10**6] * 2


def test_a_wrong_key_is_named_as_such(store, open_store, monkeypatch):
    monkeypatch.setenv("AWS_SECRET_ACCESS_KEY", "wrong")
    settings = {"store_url": store.quotas.settings.store_url, "store_timeout_seconds": 4.25}  # so it has a new client
    with pytest.raises(BucketError, match="ACCESS_DENIED"):
        open_store(str(store.engine.url), **settings).check()
