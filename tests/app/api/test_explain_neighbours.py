import pytest

from tests.support.client import refusal

# Two hubs of 8 and 9 leaves. They share the leaf `both`, and only two of p's leaves are linked.
HUBS = [*(("p", f"p{leaf}") for leaf in range(7)), *(("q", f"q{leaf}") for leaf in range(8))]
EDGES = [*HUBS, ("p", "both"), ("q", "both"), ("p0", "p1")]


def explained(api, node, other, **params):
    hits = api.about("neighbours", node, explain=True, k=50, **params)["neighbours"]
    return next(hit["explanation"] for hit in hits if hit["node"] == other)


@pytest.mark.parametrize(
    "options", [{}, {"method": "hone"}, {"method": "graphstone", "training_steps": 1, "walk_length": 5}]
)
def test_two_hubs_share_their_size_and_differ_by_a_triangle(api, options):
    why = explained(api, "p", "q", job=api.run(api.graph(EDGES), dimensions=8, **options))
    assert why["shared"][0] == {
        "trait": "degree",
        "value": 8,
        "neighbour_value": 9,
        "median": 1,
        "text": "has 8 links (the neighbour: 9; the median node: 1)",
    }
    assert why["largest_difference"]["text"] == "is in 1 triangle (the neighbour: 0; the median node: 0)"
    assert why["shared_neighbours"] == 1


def test_twins_do_not_differ_and_the_ranking_stays_the_same(api):
    job = api.run(api.graph(EDGES))
    assert explained(api, "q0", "q1", job=job)["largest_difference"] is None
    plain, full = (api.about("neighbours", "p", job=job, explain=explain)["neighbours"] for explain in (False, True))
    assert plain == [{"node": hit["node"], "score": hit["score"]} for hit in full]
    assert "explain" in refusal(api.http.get(f"/neighbours/p?job={job}&explain=why"), 422)


def test_a_neighbour_in_another_graph_has_its_values_there(api):
    fitted = api.run(api.graph(EDGES))
    applied = api.run(api.graph([*EDGES, ("q", "new")]), model=fitted)
    why = explained(api, "q", "q", job=fitted, **{"in": applied})
    values = {
        each["trait"]: (each["value"], each["neighbour_value"]) for each in (*why["shared"], why["largest_difference"])
    }
    assert (values["degree"], values["neighbour_degree"], why["shared_neighbours"]) == ((9, 10), (1.11111, 1.1), None)


def test_direction_can_be_the_largest_difference(api):
    edges = [*(("payer", f"to{n}") for n in range(9)), *((f"from{n}", "payee") for n in range(9))]
    difference = explained(api, "payer", "payee", job=api.run(api.graph(edges, directed=True)))["largest_difference"]
    assert [difference[key] for key in ("trait", "value", "neighbour_value")] in (
        ["in_degree", 0, 9],
        ["out_degree", 9, 0],
    )
