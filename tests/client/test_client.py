"""The Python client, against the real service."""

import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import httpx
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from honestone_app.errors import ERROR_CODES
from honestone_client import Client, Hit, HonestoneError, Job, errors

IDS = ["007", "NA", "..", "a/b?c#d 50%", 'say "hi", Bo']
RING = list(pairwise([*IDS, IDS[0]]))
EDGES = pd.DataFrame(RING, columns=["source", "target"])
AGES = pd.DataFrame({"age": range(5)}, index=pd.Index(IDS, name="member"))


@pytest.fixture(scope="module")
def client(api):
    with Client(api.address, trust_env=False) as connected:
        yield connected


@pytest.fixture(scope="module")
def job(client):
    return client.run(client.upload(EDGES, nodes=AGES), dimensions=np.int64(4))


@pytest.fixture
def pauses(monkeypatch):
    """The client's pauses are noted, and not slept."""
    noted = []
    monkeypatch.setattr("honestone_client.connection.time", type("Clock", (), {"sleep": noted.append}))
    return noted


class LosingReplies(httpx.HTTPTransport):
    """The service gets every request, and the first reply to each is lost."""

    def __init__(self):
        super().__init__()
        self.loses_next = True

    def handle_request(self, request):
        reply, loses = super().handle_request(request), self.loses_next
        self.loses_next = not loses
        if loses:
            reply.read()
            raise httpx.ReadError("reset")
        return reply


@pytest.mark.parametrize(
    "edges",
    [RING, EDGES, EDGES.iloc[::-1], EDGES.set_index("source"), pa.table(EDGES), pl.DataFrame(pa.table(EDGES))],
    ids=["pairs", "frame", "reordered", "indexed", "arrow", "polars"],
)
def test_tables_upload_with_their_exact_ids(client, edges):
    graph = client.upload(edges, directed=True, name="ring")
    assert (graph.name, graph.nodes, graph.edges, graph.reply["directed"]) == ("ring", 5, 5, True)
    assert sorted(client.table(client.run(graph, "motifs"))["node"]) == sorted(IDS)


def test_a_path_uploads_and_its_warnings_are_raised(client, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\na,b\nb,c\n")
    with pytest.warns(UserWarning, match="2 nodes of the graph are not in `nodes`"):
        graph = client.upload(tmp_path / "edges.csv", nodes=["a", "z"])
    assert (graph.name, graph.nodes, client.graph(graph.id)) == ("edges.csv", 4, graph)
    assert client.upload(pd.DataFrame({"source": [1, "a"], "target": ["a", 2]})).nodes == 3


def test_queries(client, job):
    assert [len(client.vector(node, job)) for node in IDS] == [4] * 5
    assert client.neighbours("007", job, where="age>=2", exclude="..") == [Hit(IDS[3], 1), Hit(IDS[4], 1)]
    assert client.neighbours("007", job, among=job, where=["age>0", "age<2"]) == [Hit("NA", 1)]
    assert client.neighbours_of_vector(np.array(client.vector("NA", job)), job, where="age=0") == [Hit("007", 1)]
    assert client.score_pairs([("007", "NA"), (7, "NA")], job, skip_unknown=True) == [1, None]
    assert client.score_pairs(EDGES, job.id) == [1] * 5
    with pytest.warns(UserWarning, match="9000 ids in `exclude`") as raised:
        assert len(client.neighbours("NA", job, exclude=range(100, 9100))) == 4
    assert raised[0].filename == __file__


def test_links_through_an_alias(client):
    graph = nx.connected_caveman_graph(12, 7)
    graph.remove_edge(10, 11)
    client.set_alias("live", client.run(client.upload(graph.edges), "links"))
    assert client.links(10, "live", k=1)[0].node == "11"
    assert "11" not in dict(client.links(10, "live", exclude=[11]))


def test_tables_come_as_frames_and_files(client, job, tmp_path):
    frame = client.table(job)
    assert (frame["node"].tolist(), np.stack(frame["vector"]).shape) == (sorted(IDS), (5, 4))
    assert frame.attrs == {"job": job.id, "graph": job.graph, "space": job.id}
    client.download(job, "embeddings", tmp_path / "vectors.csv")
    with pytest.raises(errors.NotFoundError):
        client.download(job, "roles", tmp_path / "vectors.csv")
    assert [path.read_text().count("\n") for path in tmp_path.iterdir()] == [6]


def test_lists_follow_their_pages(client, job):
    client.upload(RING)
    assert [graph["id"] for graph in client._pages("/graphs", limit=1)] == [graph.id for graph in client.graphs()]
    assert list(client.jobs(job.graph, "embed")) == [job]


def test_errors_are_raised_by_their_codes(client, job):
    with pytest.raises(errors.NotFoundError, match="has no node '7'"):
        client.neighbours(7, job)
    with pytest.raises(errors.OptionError, match="no such parameter") as raised:
        client.run(job.graph, dimension=4)
    assert (raised.value.code, raised.value.status) == ("invalid_option", 422)
    before = list(client.graphs())
    with pytest.raises(errors.InputError, match="joins a node to itself"):
        client.upload([("a", "a")])
    assert list(client.graphs()) == before
    with pytest.raises(errors.InputError, match="a list of pairs"):
        client.upload([("a", "b", 1)])


def test_every_code_has_its_class():
    assert [code for code in ERROR_CODES if type(errors.error_for(code, "")) is HonestoneError] == []
    assert errors.error_for("from_the_future", "").code == "from_the_future"


def test_a_lost_reply_makes_nothing_twice(api, client, pauses, tmp_path):
    (tmp_path / "edges.csv").write_text("source,target\na,b\n")
    before = len(list(client.graphs()))
    with Client(api.address, transport=LosingReplies()) as unlucky:
        graph = unlucky.upload(tmp_path / "edges.csv")
        job = unlucky.run(graph)
        assert (len(list(client.graphs())), list(client.jobs(graph))) == (before + 1, [job])
        unlucky.delete_graph(graph)
    assert len(list(client.graphs())) == before
    assert len(pauses) >= 4


@pytest.mark.parametrize(
    ("status", "content", "error", "expected_pauses"),
    [
        (
            429,
            {"json": {"code": "queue_full", "detail": ""}, "headers": {"Retry-After": "9"}},
            errors.QueueFullError,
            [9, 9],
        ),
        (502, {"text": "<html>"}, errors.UnavailableError, [0.5, 1]),
        (503, {"json": {"code": "newer_format", "detail": ""}}, errors.NewerFormatError, []),
        (500, {"json": []}, errors.UnexpectedError, []),
    ],
)
def test_only_a_fault_that_may_pass_is_retried(pauses, status, content, error, expected_pauses):
    transport = httpx.MockTransport(lambda request: httpx.Response(status, **content))
    with pytest.raises(error):
        Client(transport=transport, retries=2).submit("graph")
    assert pauses == pytest.approx(expected_pauses, rel=0.25)


def scripted(job, *changes):
    """A client of a service whose job goes through these states."""
    replies = (httpx.Response(200, json=job.reply | change) for change in changes)
    return Client(transport=httpx.MockTransport(lambda request: next(replies)))


def test_waiting_draws_a_bar_only_for_an_audience(job, capsys):
    states = {"status": "queued"}, {"status": "running", "progress": {"stage": "counting", "done": 0.5}}, {}
    assert scripted(job, *states).wait(job) == job
    assert capsys.readouterr().err == ""
    scripted(job, *states).wait(job, progress=True)
    queued, counting, ended = capsys.readouterr().err.split("\r")[1:]
    assert counting.startswith("embed [############------------]  50%")
    assert [line.split()[-1] for line in (queued, counting, ended)] == ["queued", "counting", "succeeded"]


@pytest.mark.parametrize(
    ("state", "error"),
    [
        ({"status": "failed", "error": "Killed.", "error_code": "out_of_memory"}, errors.OutOfMemoryError),
        ({"status": "cancelled"}, errors.JobCancelledError),
        ({"status": "running"}, TimeoutError),
    ],
)
def test_a_job_that_does_not_succeed_raises(job, state, error):
    with pytest.raises(error, match=job.id):
        scripted(job, state).wait(job, timeout=0)


def test_a_key_is_sent_under_a_proxys_prefix(job):
    def reply(request):
        assert (request.url.path, request.headers["authorization"]) == (f"/api/jobs/{job.id}/cancel", "Bearer secret")
        return httpx.Response(200, json=job.reply)

    assert isinstance(Client("http://127.0.0.1/api", "secret", transport=httpx.MockTransport(reply)).cancel(job), Job)


def test_it_imports_neither_the_library_nor_pandas():
    script = "import sys, honestone_client; print({'honestone', 'numpy', 'pandas', 'pyarrow'} & set(sys.modules))"
    folder = Path(__file__).parents[2] / "client"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True) == "set()\n"


def test_a_version_is_one_upload_and_one_job(client, job):
    version = client.upload([("NA", "new")], parent=client.graph(job.graph), remove=[RING[0]])
    applied = client.run(version, model=job, alias="daily")
    assert (version.nodes, version.edges, client.job("daily")) == (6, 5, applied)
    assert client.neighbours("new", "daily", where="age=0")[0].node == "007"


def test_a_new_node(client, job):
    edges = pd.DataFrame({"source": [7, 7], "target": ["NA", "nobody"], "weight": [np.nan, np.nan]})
    with pytest.warns(UserWarning, match="such as 'nobody'"):
        reply = client.infer(7, job, edges=edges, where="age>=3", k=5)
    assert (reply["unknown"], sorted(hit["node"] for hit in reply["neighbours"])) == (["nobody"], sorted(IDS[3:]))


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_a_folder_of_parts_with_the_options_for_ids(client, tmp_path):
    (tmp_path / "_SUCCESS").touch()
    for day, rows in enumerate(["1,2.0\n2,\\N\n", "2,3.0\n"], 1):
        (tmp_path / f"day=2026-03-0{day}").mkdir()
        (tmp_path / f"day=2026-03-0{day}" / "part-00000.csv").write_text(f"src,dst\n{rows}")
    graph = client.upload(tmp_path, time_column="day", numeric_ids=True, null_ids=["NULL", "\\N"]).reply
    assert (graph["nodes"], graph["edges"], graph["last_time"]) == (3, 2, "2026-03-02T00:00:00Z")
