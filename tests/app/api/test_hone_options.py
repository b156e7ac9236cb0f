from itertools import combinations
from math import comb

import networkx as nx
import numpy as np
import pytest

from tests.support.client import as_csv, refusal


@pytest.fixture(scope="module")
def wheel(api):
    """A hub that is linked to each of a ring of 30."""
    return api.graph(nx.wheel_graph(31).edges)


def test_estimated_counts_are_called_so(api, wheel):
    job = api.finish(wheel, kind="motifs", max_sampled_degree=8)
    assert job["summary"]["estimated"] == {"hubs": 1, "edges": 30}
    assert job["summary"]["graphlets"]["star"] == pytest.approx(comb(30, 3) - 30 * 27, rel=0.25)
    rim = [row for row in api.table(job["id"], "edge_orbits") if row["source"] != "0"]
    assert {(row["triangle"], row["paw_base"]) for row in rim} == {(1, 26)}
    assert api.finish(wheel, method="hone", max_sampled_degree=8)["summary"]["estimated"] == {"hubs": 1, "edges": 30}
    assert "estimated" not in api.finish(wheel, kind="motifs", max_sampled_degree=30)["summary"]


@pytest.mark.parametrize("options", [{"nonnegative": True}, {"loss": "poisson"}])
def test_two_cliques_are_two_parts_of_non_negative_vectors(api, options):
    graph = api.graph("a-b b-c c-a x-y y-z z-x")
    job = api.finish(graph, method="hone", motifs=["triangle"], dimensions=2, local_dimensions=2, steps=1, **options)
    vectors = np.array(list(api.vectors(job["id"]).values()))
    assert vectors.min() >= 0
    assert vectors.argmax(axis=1).tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])
    assert job["summary"]["motif_weights"] == [{"motif": "triangle", "step": 1, "weight": 1}]


def test_direction_and_appended_columns(api):
    job = api.finish(
        api.graph("a-b b-c", directed=True), method="hone", motif_degree="in", diffuse_into="Z", steps=1, dimensions=4
    )
    vectors = api.vectors(job["id"])
    assert (job["params"]["diffusion"], len(vectors["a"])) == (True, 4 + job["summary"]["appended_columns"])
    assert [node for node, vector in vectors.items() if vector.any()] == ["b", "c"]


def test_options_that_cannot_work_are_refused_at_once(api, wheel):
    assert "directed" in refusal(api.try_job(wheel, method="hone", motif_degree="out"), 422)
    assert "variant W or P" in refusal(api.try_job(wheel, method="hone", variant="L", loss="poisson"), 422)
    assert "max_sampled_degree" in refusal(api.try_job(wheel, max_sampled_degree=8), 422)


def test_the_estimate_foresees_slow_counting(api, wheel):
    dense = api.upload(as_csv(combinations(range(600), 2)))["id"]
    exact, sampled = (
        api.post("/jobs/estimate", graph=dense, kind="motifs", max_sampled_degree=limit) for limit in (None, 16)
    )
    assert exact["fits"]
    assert "`max_sampled_degree` at 16" in exact["advice"]
    assert sampled["counting_seconds"] < exact["counting_seconds"] / 2
    assert sampled["advice"] is None
    assert "needs exact counts" in api.post("/jobs/estimate", graph=dense)["advice"]
    assert api.post("/jobs/estimate", graph=dense, method="graphstone")["counting_seconds"] is None
    assert api.post("/jobs/estimate", graph=wheel, method="hone")["advice"] is None
