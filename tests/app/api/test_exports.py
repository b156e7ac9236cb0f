"""Other programs can read the files that a job offers."""

import io
import re
import subprocess
from codecs import BOM_UTF8
from itertools import pairwise
from urllib.parse import unquote

import networkx as nx
import openpyxl
import pyarrow.parquet as pq
import pytest
from gensim.models import KeyedVectors

from tests.support.manual import PAGES
from tests.support.servers import program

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


def test_only_a_browsers_csv_has_a_byte_order_mark(api):
    job = api.run(api.graph(pairwise(IDS)), kind="motifs")
    plain = download(api, job, "node_orbits.csv")
    assert plain.startswith(b'"node",')
    assert download(api, job, "node_orbits.csv?named=true") == BOM_UTF8 + plain
    assert download(api, job, "node_orbits.parquet?named=true") == download(api, job, "node_orbits.parquet")


def test_libreoffice_opens_the_exports_with_their_ids_whole(api, tmp_path):
    """A CSV file with the import settings that the manual gives, and a workbook with none."""
    soffice = [program("soffice"), f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}", "--headless"]
    ids = [*IDS, "José", "東京"]
    job = api.run(api.graph(pairwise(ids)), kind="motifs")
    for name, ending in {"plain.csv": "csv", "browser.csv": "csv?named=true", "book.xlsx": "xlsx"}.items():
        (tmp_path / name).write_bytes(download(api, job, f"node_orbits.{ending}"))

    (settings,) = re.findall(r"`(--infilter=\S+)`", PAGES["docs/how-to/export-results.md"].read_text())
    for arguments in ([settings, "plain.csv", "browser.csv"], ["book.xlsx"]):
        subprocess.run([*soffice, "--convert-to", "xlsx", "--outdir", "opened", *arguments], cwd=tmp_path, check=True)

    for name in ("plain", "browser", "book"):
        header, *rows = openpyxl.load_workbook(tmp_path / "opened" / f"{name}.xlsx").active
        assert header[0].value == "node"
        assert {row[0].value: row[1].value for row in rows} == dict(zip(ids, [1, 2, 2, 2, 2, 2, 1], strict=True))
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


def test_a_download_says_where_it_came_from(api):
    fitted, graph = api.run(api.graph("a-b b-c")), api.graph("x-y")
    applied, counted = api.run(graph, model=fitted), api.run(graph, kind="motifs")
    api.call("PUT", "/aliases/exported", json={"job": applied})
    for path, origin in (
        ("exported/files/embeddings", {"job": applied, "graph": graph, "space": fitted}),
        (f"{counted}/files/node_orbits", {"job": counted, "graph": graph}),
    ):
        headers = api.http.get(f"/jobs/{path}.csv").headers.items()
        assert {key.removeprefix("honestone-"): value for key, value in headers if "honestone" in key} == origin
        schema = pq.read_schema(io.BytesIO(api.http.get(f"/jobs/{path}.parquet").content))
        assert {key.decode(): value.decode() for key, value in schema.metadata.items()} == origin
    assert list(api.table(applied, "embeddings")[0]) == ["node", "vector"]


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [
        ("orders 2026.03.csv.gz", "; filename*=UTF-8''orders-2026-03-embeddings.csv"),
        ('../Zoë"\r\nX: y', "; filename*=UTF-8''Zo%C3%AB-X-y-embeddings.csv"),
        ("???", ""),
    ],
)
def test_a_download_is_named_after_its_graph_on_request(api, name, saved_as):
    path = f"/jobs/{api.run(api.graph('a-b', name=name))}/files/embeddings.csv"
    plain, named = (api.http.get(path, params={"named": flag}).headers["content-disposition"] for flag in (False, True))
    assert (plain, named) == ('attachment; filename="embeddings.csv"', plain + saved_as)
