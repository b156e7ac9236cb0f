"""`uri` on `POST /graphs`, from this machine's disk and from a real object store."""

import gzip
import secrets
from concurrent.futures import ThreadPoolExecutor

import pandas as pd
import pytest

from honestone.readers import large
from honestone_app.errors import WorkerLostError
from honestone_app.store.requests import Requester
from honestone_client import Client
from honestone_client.errors import InputError
from tests.support.client import as_csv, refusal
from tests.support.in_process import InProcessService
from tests.support.reading import assert_same
from tests.support.servers import eventually
from tests.support.tenants import SETTINGS, client

ASYNC = {"Prefer": "respond-async"}
RING = [(node, (node + 1) % 1200) for node in range(1200)]


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    return tmp_path_factory.mktemp("imports")


@pytest.fixture(scope="module")
def service(root):
    """Its data folder lies under one of its prefixes, as it should not."""
    prefixes = f"{root.as_uri()}/lake,north:{root.as_uri()}/north"
    with InProcessService(root / "lake/service", import_prefixes=prefixes, **SETTINGS) as running:
        yield running


@pytest.fixture(scope="module")
def api(service):
    return client(service, "south")


@pytest.fixture
def folder(root):
    """Two parts of a path of four nodes, as Spark leaves them."""
    (folder := root / "lake" / f"edges {secrets.token_hex(4)}").mkdir(parents=True)
    (folder / "part-00000.csv.gz").write_bytes(gzip.compress(b"source,target,w\na,b,1\nb,c,2\n"))
    (folder / "part-00001.csv.gz").write_bytes(gzip.compress(b"source,target,w\nc,d,3\n"))
    for name in ("_SUCCESS", ".part-00000.csv.gz.crc"):
        (folder / name).write_bytes(b"\0")
    return folder


def try_import(api, uri, headers=None, **options):
    return api.http.post("/graphs", json={"uri": uri, **options}, headers=headers)


def files_of(service):
    return {path for name in ("graphs", "uploads", "imports") for path in service.data.glob(f"{name}/*")}


def test_an_import_equals_an_upload_of_the_same_rows(service, api, folder):
    tables = {"labels": ("labels.csv", "node,label\na,x\nd,y\n")}
    options = {"weight_column": "w", "directed": "true"}
    reply = api.http.post("/graphs", data={"uri": folder.as_uri(), **options}, files=tables)
    imported = reply.json()
    uploaded = api.upload("source,target,w\na,b,1\nb,c,2\nc,d,3\n", tables={"labels": tables["labels"][1]}, **options)

    assert (reply.status_code, imported["name"], imported["progress"]) == (201, folder.as_uri(), None)
    assert (imported["edges"], imported["labelled_nodes"], imported["read_as"]["parts"]) == (3, 2, 2)
    assert imported["stored_bytes"] == uploaded["stored_bytes"]
    assert_same(*(service.store.files.read_graph(graph["id"]) for graph in (imported, uploaded)))
    assert len(api.table(api.run(imported["id"], kind="motifs"), "node_orbits")) == 4
    assert [job["kind"] for job in api.get("/jobs", graph=imported["id"])["items"]] == ["motifs"]
    assert not (service.data / "graphs" / imported["id"] / "tables").exists()
    assert list(service.data.glob("imports/*")) == []


def test_a_version_a_log_and_a_file_in_another_format(api, folder):
    parent = api.upload("source,target\nd,e\ne,f\n", name="daily")["id"]
    data, files = {"uri": folder.as_uri(), "parent": parent}, {"remove": ("remove.csv", "source,target\ne,f\n")}
    version = api.call("POST", "/graphs", data=data, files=files)
    assert (version["name"], version["version"], version["edges"], version["changes"]["removed"]) == ("daily", 2, 4, 1)

    (folder / "log.csv").write_text("visit,ip\ns1,1.1.1.1\ns2,1.1.1.1\ns3,2.2.2.2\n")
    assert api.post("/graphs", uri=f"{folder.as_uri()}/log.csv", session_column="visit")["sessions"] == 3
    (folder / "graph.sif").write_text("a pp b c\n")
    assert api.post("/graphs", uri=f"{folder.as_uri()}/graph.sif")["read_as"]["format"] == "sif"


def test_a_failure_is_the_replys_or_else_the_graphs_and_leaves_no_files(service, api, folder):
    (folder / "part-00002.csv.gz").write_bytes(gzip.compress(b"target,source,w\nd,e,3\n"))
    graphs, files = api.get("/graphs")["items"], files_of(service)
    assert "In 'part-00002.csv.gz': Line 1 is a header" in refusal(try_import(api, folder.as_uri()), 422)
    assert "There is no object or folder" in refusal(try_import(api, f"{folder.as_uri()}/absent"), 422)
    assert api.get("/graphs")["items"] == graphs

    graph = api.get(f"/graphs/{try_import(api, folder.as_uri(), ASYNC).json()['id']}", wait=60)
    assert (graph["status"], graph["error_code"], graph["stored_bytes"]) == ("failed", "invalid_input", 0)
    eventually(lambda: files_of(service) == files)


@pytest.mark.parametrize(
    ("uri", "status", "message"),
    [
        ("{root}/lakes/edges.csv", 403, "under none of the prefixes"),
        ("{root}/north/edges.csv", 403, "under none of the prefixes"),
        ("{root}/lake/../north/edges.csv", 422, "write the path plainly"),
        ("{root}/lake/%2e%2e%2fnorth/edges.csv", 422, "write the path plainly"),
        ("{root}/lake/a%00.csv", 422, "write the path plainly"),
        ("{root}/lake/edges.csv?use_mmap", 422, "leave out the query"),
        ("/lake/edges.csv", 422, "write s3://BUCKET/KEY or file:///PATH"),
        ("{root}/lake/service/data/digest.secret", 403, "own data"),
        ("{root}/lake", 403, "own data"),
    ],
)
def test_only_what_is_under_the_tenants_prefixes_is_taken(root, api, uri, status, message):
    assert message in refusal(try_import(api, uri.format(root=root.as_uri()), ASYNC), status)


def test_a_link_is_followed_only_within_the_prefix(root, service, api, folder):
    (private := root / "north/edges.csv").parent.mkdir()
    private.write_text("source,target\np,q\n")
    assert client(service, "north").post("/graphs", uri=private.as_uri())["edges"] == 1

    (latest := root / "lake/latest").symlink_to(folder)
    assert api.post("/graphs", uri=latest.as_uri())["edges"] == 3
    link = folder / "part-00002.csv.gz"
    for target, status, message in [
        (private, 403, "leads out of the prefix"),
        (private.with_name("absent"), 403, "leads out of the prefix"),
        (service.data / "catalogue.sqlite", 403, "own data"),
        (folder / "absent", 422, "'part-00002.csv.gz' is a link that leads nowhere"),
        (folder, 422, "in a circle"),
    ]:
        link.symlink_to(target)
        assert message in refusal(try_import(api, folder.as_uri()), status)
        if status == 403:
            assert message in refusal(try_import(api, link.as_uri()), status)
        link.unlink()


def test_requests_that_make_no_sense(api, folder):
    assert "Give one of the two" in refusal(api.try_upload("a,b\n", uri=folder.as_uri()), 422)
    assert "`edges`: no such parameter" in refusal(try_import(api, folder.as_uri(), edges=[["a", "b"]]), 422)
    assert "`since` changes an earlier graph" in refusal(try_import(api, folder.as_uri(), since=2020), 422)
    assert "no preview" in refusal(api.http.post("/graphs/preview", json={"uri": folder.as_uri()}), 422)


def test_the_client_takes_a_uri(api, folder):
    with Client(api.address, "south-secret") as own:
        assert own.upload(folder.as_uri(), weight_column="w").edges == 3
        with pytest.raises(InputError, match="There is no column 'x'"):
            own.upload(uri=folder.as_uri(), weight_column="x")


def test_with_no_prefix_listed_it_is_refused(start_service, folder):
    reply = try_import(start_service(worker=False).api, folder.as_uri())
    assert "HONESTONE_IMPORT_PREFIXES lists nothing" in refusal(reply, 403, "forbidden")


def test_an_import_waits_in_the_queue_and_counts_against_it(start_service, folder):
    settings = {"import_prefixes": folder.as_uri(), "max_queued_jobs": 1, "lost_after_seconds": 0.01}
    service = start_service(worker=False, **settings)
    api, store, once = service.api, service.store, ASYNC | {"Idempotency-Key": "k"}
    reply = try_import(api, folder.as_uri(), once)
    graph = reply.json()
    assert (reply.status_code, graph["status"], graph["progress"]) == (202, "loading", {"stage": "queued", "done": 0})
    assert try_import(api, folder.as_uri(), once).json()["id"] == graph["id"]
    assert "1 of your jobs are waiting" in refusal(try_import(api, folder.as_uri(), ASYNC), 429)
    assert "still loading" in refusal(api.try_job(graph["id"]), 409)

    # An upload that is silent for as long is given up.
    store.graphs.begin("silent", "silent", Requester())
    eventually(lambda: store.graphs.get("silent").status == "failed")
    assert (api.get("/graphs")["items"][1:], api.get("/jobs")["items"]) == ([graph], [])

    for _ in range(3):
        [job] = store.jobs.with_status("queued")
        attempt = store.jobs.claim(job, "worker")
        store.jobs.lose(attempt, WorkerLostError("Gone."))
    store.imports.publish(attempt, {})  # too late
    failed = api.get(f"/graphs/{graph['id']}", wait=60)
    assert (failed["error_code"], failed["error"][:24]) == ("worker_lost", "Gave up after 3 attempts")
    eventually(lambda: not store.jobs.exists(job.id))


def test_limits_and_quotas_hold(start_service, folder):
    service = start_service(import_prefixes=folder.as_uri(), max_stored_bytes=500, max_unpacked_bytes=1000)
    assert "The graph takes" in refusal(try_import(service.api, folder.as_uri()), 413, "over_quota")
    (folder / "long.csv").write_text(as_csv(RING))
    assert "max_unpacked_bytes" in refusal(try_import(service.api, f"{folder.as_uri()}/long.csv"), 413, "too_large")
    assert (service.api.get("/tenant")["stored_bytes"], service.store.files.graph_ids()) == (0, set())


def test_from_a_bucket_to_a_bucket(start_service, object_store, monkeypatch):
    monkeypatch.setattr(large, "PIECE_BYTES", 2000)
    top = object_store.new_url()
    parts = {f"{top}/edges/part-{number}.csv": as_csv([edge]).encode() for number, edge in enumerate(RING[:1050])}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(object_store.put, [*parts, f"{top}/edges/_SUCCESS"], [*parts.values(), b""]))
    object_store.put(f"{top}/edges-old/part-0.csv", b"x,y\n")
    object_store.put(f"{top}/ring.parquet", pd.DataFrame(RING, columns=["source", "target"]).to_parquet())
    service = start_service(import_prefixes=top, store_url=f"{top}/live")
    api = service.api

    graph = api.call("POST", "/graphs", data={"uri": f"{top}/edges"}, files={"nodes": ("nodes.csv", "node\nalone\n")})
    assert (graph["nodes"], graph["edges"], graph["read_as"]["parts"]) == (1052, 1050, 1050)
    assert sum(object_store.sizes(f"{top}/live/graphs/{graph['id']}/graph").values()) == graph["stored_bytes"]
    eventually(lambda: not object_store.sizes(f"{top}/live/graphs/{graph['id']}/tables"))
    ring, uploaded = api.post("/graphs", uri=f"{top}/ring.parquet"), api.upload(as_csv(RING))
    assert_same(*(service.store.files.read_graph(each["id"]) for each in (ring, uploaded)))

    assert "There is no object or folder" in refusal(try_import(api, f"{top}/edge"), 422)
    for uri in (top, f"{top}/live/digest.secret"):
        assert "own data" in refusal(try_import(api, uri), 403)
