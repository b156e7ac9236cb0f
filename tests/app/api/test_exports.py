"""Previews, exports and the limits on uploads."""

import gzip
import io
import resource
from itertools import pairwise
from urllib.parse import unquote

import networkx as nx
import openpyxl
import pytest
from gensim.models import KeyedVectors

from tests.support.client import refusal

IDS = ["=1+1", "007", "Zoë & <Bo>", 'say "hi"', "50%"]


def download(api, job, file):
    return api.http.get(f"/jobs/{job}/files/{file}").raise_for_status().content


def test_a_preview_stores_nothing(deployments, api):
    before = set(deployments("local").data.glob("*/*"))
    preview = api.call(
        "POST", "/graphs/preview", files={"file": ("e.csv", "Friends\n\nfrom;to;weight\nb;007;2\na;b;1\n")}
    )
    assert preview["first_edges"] == [["b", "007"], ["a", "b"]]
    assert (preview["read_as"]["separator"], preview["nodes"]) == ("semicolon", 3)
    assert "ignored: 'weight'" in preview["warnings"][-1]
    assert set(deployments("local").data.glob("*/*")) == before


def test_gensim_loads_the_text(api, tmp_path):
    job = api.run(api.graph(pairwise(IDS)), dimensions=4)
    (tmp_path / "vectors").write_bytes(download(api, job, "embeddings.txt"))
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "vectors")
    expected = {node: vector.tolist() for node, vector in api.vectors(job).items()}
    assert {unquote(key): loaded[key].tolist() for key in loaded.index_to_key} == expected


def test_a_workbook_keeps_ids_as_text(api):
    job = api.run(api.graph(pairwise(IDS)), kind="motifs")
    header, *rows = openpyxl.load_workbook(io.BytesIO(download(api, job, "node_orbits.xlsx"))).active
    assert [cell.value for cell in header[:2]] == ["node", "degree"]
    assert {row[0].value: row[1].value for row in rows} == dict(zip(IDS, [1, 2, 2, 2, 1], strict=True))
    assert {row[0].data_type for row in rows} == {"s"}


def test_a_graph_exports_with_its_roles(api):
    graph = api.upload(
        "from,to,w\n" + "".join(f"hub,{leaf},{n}\n" for n, leaf in enumerate(IDS)), directed=True, weight_column="w"
    )
    job = api.run(graph["id"], kind="roles", roles=2)
    exported = nx.parse_graphml(download(api, job, "roles.graphml"))
    assert set(exported.edges(data="weight")) == {("hub", leaf, n) for n, leaf in enumerate(IDS)}
    assert dict(exported.nodes(data="role")) == {row["node"]: row["role"] for row in api.table(job, "roles")}
    assert exported.nodes["007"]["label"] == "007"


def test_limits_hold_under_a_cap_on_memory_and_time(deploy):
    service = deploy(max_upload_bytes="2MB", max_unpacked_bytes="50MB", max_whole_bytes="1MB", max_json_bytes=1000)
    api = service.api
    api.graph("a-b")
    for process in [service.server, *service.server.children()]:  # the children that parse inherit this
        process.rlimit(resource.RLIMIT_DATA, (process.memory_info().data + 2**30,) * 2)
        process.rlimit(resource.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + 20,) * 2)

    assert "`max_upload_bytes`" in refusal(api.try_upload(b"a,b\n" * 600_000), 413)
    assert "`max_unpacked_bytes`" in refusal(api.try_upload(gzip.compress(b"a,b\n" * 2**20) * 400), 413)
    assert "`max_whole_bytes`" in refusal(api.try_upload(gzip.compress(b"<graphml>" + b" " * 2**21)), 413)
    assert "2048 bytes" in refusal(api.try_upload("from,to\na," + "b" * 2049), 422)
    assert "claims" in refusal(api.try_upload("9000000000 9000000000 1\n1 2\n", "g.mtx"), 422)
    chunked = api.http.post("/jobs", content=iter([b" " * 600] * 2), headers={"content-type": "application/json"})
    assert "`max_json_bytes`" in refusal(chunked, 413)
    assert not list(service.data.glob("uploads/*"))


@pytest.mark.parametrize("ending", [b"", b"\r\n--x"])
def test_a_form_that_is_cut_off_is_refused(api, ending):
    body = b'--x\r\nContent-Disposition: form-data; name="file"; filename="e"\r\n\r\na,b\nb,c' + ending
    reply = api.http.post("/graphs", content=body, headers={"content-type": "multipart/form-data; boundary=x"})
    assert "cut off" in refusal(reply, 422)
