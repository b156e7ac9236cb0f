import numpy as np
import pytest

from tests.support.client import refusal
from tests.support.graphs import random_edges


def test_motif_counts(api):
    job = api.finish(api.graph("a-b b-c c-a c-d"), kind="motifs")
    nonzero = [{key: value for key, value in row.items() if value} for row in api.table(job["id"], "edge_orbits")]
    assert nonzero == [
        {"source": "a", "target": "b", "edge": 1, "triangle": 1, "paw_base": 1},
        {"source": "a", "target": "c", "edge": 1, "wedge": 1, "triangle": 1, "paw_side": 1},
        {"source": "b", "target": "c", "edge": 1, "wedge": 1, "triangle": 1, "paw_side": 1},
        {"source": "c", "target": "d", "edge": 1, "wedge": 2, "paw_tail": 1},
    ]
    centre = {key: value for key, value in api.table(job["id"], "node_orbits")[2].items() if value}
    assert centre == {"node": "c", "degree": 3, "wedge_center": 2, "triangle": 1, "paw_center": 1}
    assert job["summary"]["graphlets"]["paw"] == 1


@pytest.mark.parametrize("method", ["hone", "hone-role"])
def test_the_order_of_lines_changes_nothing(api, method):
    edges = random_edges(300)
    first, second = (api.vectors(api.run(api.graph(rows), method=method)) for rows in (edges, edges[::-1, ::-1]))
    assert all(np.array_equal(first[node], second[node]) for node in first)


@pytest.mark.parametrize(
    ("params", "said"),
    [
        ({"dimz": 8}, "`dimz`: no such parameter"),
        ({"dimensions": 0}, "`dimensions`"),
        ({"dimensions": 1025}, "1024"),
        ({"seed": -1}, "`seed`"),
        ({"variant": "P"}, "`variant`: no such parameter"),
        ({"method": "hone", "variant": "Q"}, "L_norm"),
        ({"method": "hone", "motifs": ["square"]}, "`motifs.0`"),
        ({"method": "hone", "steps": 16, "local_dimensions": 256}, "lower one"),
        ({"method": "node2vec"}, "hone-role"),
        ({"kind": ["embed"]}, "motifs"),
    ],
)
def test_bad_parameters_are_refused(api, params, said):
    assert said in refusal(api.try_job(api.graph("a-b"), **params), 422)


def test_unknown_things_are_404(api):
    refusal(api.try_job("nothing"), 404)
    for path in ("/jobs/nothing", "/jobs?graph=nothing", "/embeddings/a?graph=nothing", "/aliases/nothing", "/nothing"):
        refusal(api.http.get(path), 404)
