"""Other programs can read the files that a job offers."""

import io
from itertools import pairwise
from urllib.parse import unquote

import networkx as nx
import openpyxl
from gensim.models import KeyedVectors

IDS = ["=1+1", "007", "Zoë & <Bo>", 'say "hi"', "50%"]


def download(api, job, file):
    return api.http.get(f"/jobs/{job}/files/{file}").raise_for_status().content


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
    rows = api.table(job, "roles")
    for column in ("role", "coarse_role", "coarse_name", "fine_role", "fine_name"):
        assert dict(exported.nodes(data=column)) == {row["node"]: row[column] for row in rows}
    assert exported.nodes["007"]["label"] == "007"
