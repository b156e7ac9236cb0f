from itertools import combinations

import numpy as np
import pandas as pd
import pytest

from honestone_app.demo import demo_edges
from tests.support.client import as_csv, refusal
from tests.support.graphs import BORGATTI_EVERETT

TWO_STARS = [(hub, f"{hub}{leaf}") for hub in "pq" for leaf in range(5)]
PATH = "a-b b-c c-d d-e"


def roles_of(api, job):
    return {row["node"]: row["role"] for row in api.table(job, "roles")}


def test_borgatti_everett_has_its_three_roles(api):
    role_of = roles_of(api, api.run(api.graph(BORGATTI_EVERETT), kind="roles"))
    groups = {"".join(node for node in role_of if role_of[node] == role) for role in role_of.values()}
    assert groups == {"achj", "bdgi", "ef"}


@pytest.mark.parametrize("hubs", ["ab", "yz", "az"])
def test_roles_are_numbered_by_size_wherever_their_ids_sort(api, hubs):
    edges = [(hub, f"m{hub}{leaf}") for hub in hubs for leaf in range(5)]
    role_of = roles_of(api, api.run(api.graph(edges), kind="roles", roles=2))
    assert role_of == {node: int(node in hubs) for node in role_of}


@pytest.mark.parametrize("hubs", ["abcd", "wxyz"])
def test_roles_of_one_size_are_numbered_by_rising_degree_wherever_their_ids_sort(api, hubs):
    edges = [*combinations(hubs, 2), *((hub, f"m{hub}") for hub in hubs)]
    role_of = roles_of(api, api.run(api.graph(edges), kind="roles", roles=2))
    assert role_of == {node: int(node in hubs) for node in role_of}


def test_a_role_is_explained_in_plain_units(api):
    job = api.finish(api.graph(TWO_STARS), kind="roles")
    hub = api.about("roles", "p", job=job["id"])
    assert (hub["role"], hub["name"], hub["size"], hub["typicality"]) == (1, "hubs of stars", 2, 1)
    assert hub["description"] == (
        "Hubs of stars. A typical member has 5 times as many links as the median node (5 against 1). It has "
        "neighbours with 1 link on average (the median node: 5). It is at the end of no two-step paths (the median "
        "node: 4)."
    )
    assert (hub["stability"], hub["coarse"]["name"], hub["fine"]["size"]) == (1, "hubs of stars", 2)
    assert "memberships" not in hub
    assert {(mark["motif"], mark["median"]) for mark in hub["marks"]} >= {("star_center", 10), ("wedge_center", 10)}
    summary = job["summary"]["roles"][1]
    assert summary["typical_nodes"] == ["p", "q"]
    assert summary["links_to"] == [{"role": 0, "edges": 10, "share": 1}]


def test_members_come_a_page_at_a_time(api):
    job = api.run(api.graph(TWO_STARS), kind="roles")
    first = api.get(f"/jobs/{job}/members", role=0, limit=6)
    rest = api.get(f"/jobs/{job}/members", role=0, cursor=first["next"])
    assert [member["node"] for member in first["items"] + rest["items"]] == [leaf for _, leaf in TWO_STARS]
    assert rest["next"] is None
    assert "0 to 1" in refusal(api.http.get(f"/jobs/{job}/members?role=2"), 404)


def test_fitted_roles_carry_over_and_strangers_are_misfits(api):
    original = api.graph(TWO_STARS)
    fitted = api.run(original, kind="roles")
    other = api.graph([*(("h", leaf) for leaf in range(5)), *map(list, ["wx", "wy", "wz", "xy", "xz", "yz"])])
    applied = api.run(other, kind="roles", model=fitted)
    api.call("DELETE", f"/graphs/{original}")
    again = api.run(other, kind="roles", model=applied)
    assert (roles_of(api, again)["h"], roles_of(api, again)["0"]) == (1, 0)
    assert api.about("roles", "h", job=again)["name"] == "hubs of stars"
    assert {member["node"] for member in api.get(f"/jobs/{again}/misfits")["items"]} == set("wxyz")


def test_the_table_and_the_members_have_all_three_groupings(api):
    job = api.finish(api.graph(demo_edges()), kind="roles")
    rows, summary = api.table(job["id"], "roles"), job["summary"]
    assert (list(job["files"]), "changes" in summary) == (["roles"], False)
    assert [len(summary[grouping]) for grouping in ("coarse_roles", "roles", "fine_roles")] == [2, 5, 10]
    for grouping, prefix in (("main", ""), ("coarse", "coarse_"), ("fine", "fine_")):
        for role in summary[f"{prefix}roles"]:
            members = api.get(f"/jobs/{job['id']}/members", role=role["role"], grouping=grouping, limit=200)["items"]
            named = {row["node"]: row[f"{prefix}role"] for row in rows if row[f"{prefix}name"] == role["name"]}
            assert named == {member["node"]: role["role"] for member in members}
    assert "0 to 1" in refusal(api.http.get(f"/jobs/{job['id']}/members?role=2&grouping=coarse"), 404)


def test_an_applied_model_describes_the_new_graph_and_lists_who_moved(api):
    """The hub `p` becomes a leaf of its own leaf `p0`, which also gains two new ones. The hub `q` loses one."""
    fitted = api.run(api.graph(TWO_STARS), kind="roles")
    later = [*(("p0", leaf) for leaf in ("p", "p1", "p2", "p3", "p4", "x", "y")), *TWO_STARS[5:-1]]
    job = api.finish(api.graph(later), kind="roles", model=fitted)
    leaves, hubs = job["summary"]["roles"]
    assert [(role["size"], role["size_change"]) for role in (leaves, hubs)] == [(11, 1), (2, 0)]
    assert "(5.5 against 1)" in hubs["description"]
    assert [tuple(row.values()) for row in api.table(job["id"], "moves")] == [
        ("p", 1, hubs["name"], 0, leaves["name"]),
        ("p0", 0, leaves["name"], 1, hubs["name"]),
    ]
    assert job["summary"]["changes"] == {
        "stayed": 9,
        "moved": 2,
        "new_nodes": 2,
        "gone_nodes": 1,
        "commonest_moves": [{"from_role": 0, "to_role": 1, "nodes": 1}, {"from_role": 1, "to_role": 0, "nodes": 1}],
    }


def test_a_role_may_have_no_members_in_a_graph_that_shares_no_node(api):
    job = api.finish(api.graph("x-y"), kind="roles", model=api.run(api.graph(TWO_STARS), kind="roles"))
    (empty,) = (role for role in job["summary"]["roles"] if not role["size"])
    assert empty["description"].endswith("No node of this graph has this role.")
    assert api.get(f"/jobs/{job['id']}/members", role=empty["role"])["items"] == api.table(job["id"], "moves") == []
    assert api.http.get(f"/jobs/{job['id']}/files/moves.csv").text.count("\n") == 1


def test_roles_of_a_given_embedding(api):
    graph = api.graph(TWO_STARS)
    paper = api.run(graph, method="hone")
    job = api.finish(graph, kind="roles", embedding=paper, roles=4)
    assert sorted(role["size"] for role in job["summary"]["roles"]) == [1, 1, 5, 5]
    assert "cannot be applied" in refusal(api.try_job(graph, kind="roles", model=job["id"]), 422)
    assert "another fit" in refusal(api.try_job(graph, kind="roles", model=job["id"], embedding=api.run(graph)), 422)
    assert "is of graph" in refusal(api.try_job(api.graph(PATH), kind="roles", embedding=paper), 422)


def test_nonnegative_vectors_give_each_node_a_mixture_of_roles(api):
    graph = api.graph(demo_edges())
    job = api.run(graph, kind="roles", embedding=api.run(graph, method="hone", nonnegative=True, dimensions=8), roles=4)
    shares = pd.DataFrame(api.table(job, "memberships")).groupby("node")["share"]
    assert shares.sum().tolist() == pytest.approx([1] * 131)
    assert shares.size().max() > 1
    for node in ("hub-0", "stop-3", "member-7-4"):
        served = [part["share"] for part in api.about("roles", node, job=job)["memberships"]]
        assert served == pytest.approx(sorted(shares.get_group(node), reverse=True), abs=1e-4)


def test_a_node_at_its_roles_centre_is_wholly_of_that_role(api):
    graph = api.graph(TWO_STARS)
    job = api.run(graph, kind="roles", embedding=api.run(graph, method="hone", nonnegative=True), roles=4)
    hub = api.about("roles", "p", job=job)
    assert hub["memberships"] == [{"role": hub["role"], "name": hub["name"], "share": 1}]


def test_more_roles_than_distinct_vectors_is_refused(api):
    graph = api.graph(TWO_STARS)
    for params in ({}, {"embedding": api.run(graph)}):
        assert "Ask for at most 2" in refusal(api.try_job(graph, kind="roles", roles=3, **params), 422)


def test_a_model_keeps_its_vectors_and_searches_another_graph(api):
    fitted = api.run(api.graph(PATH), dimensions=16)
    applied = api.finish(api.graph(f"{PATH} x-y"), model=fitted)
    assert (applied["params"]["dimensions"], applied["summary"]["space"]) == (16, fitted)
    before, after = api.vectors(fitted), api.vectors(applied["id"])
    assert all(np.allclose(before[node], after[node], atol=1e-5) for node in "abcde")
    hits = api.about("neighbours", "b", job=fitted, k=2, **{"in": applied["id"]})["neighbours"]
    assert hits == [{"node": "b", "score": 1}, {"node": "d", "score": 1}]


def test_what_cannot_transfer_says_what_would(api):
    graph = api.graph(PATH)
    first, second, paper = api.run(graph), api.run(graph), api.run(graph, method="hone")
    assert "with `model`" in refusal(api.http.get(f"/neighbours/a?job={first}&in={second}"), 422)
    assert "`hone-role`" in refusal(api.try_job(graph, model=paper), 422)
    assert "fixed by the model, at 128" in refusal(api.try_job(graph, model=first, dimensions=8), 422)
    assert "`directed`" in refusal(api.try_job(graph, model=api.run(api.graph(PATH, directed=True))), 422)
    assert "needs features" in refusal(api.try_job(graph, use_features=True), 422)


def test_direction_tells_a_payer_from_a_payee(api):
    edges = [*(("payer", f"to{n}") for n in range(50)), *((f"from{n}", "payee") for n in range(50))]
    assert api.scores(api.run(api.graph(edges)), ["payer", "payee"]) == [1]
    directed = api.graph(edges, directed=True)
    assert api.scores(api.run(directed), ["payer", "payee"])[0] < 0.9
    roles = api.run(directed, kind="roles", roles=4)
    assert api.about("roles", "payee", job=roles)["name"] == "hubs of stars, mostly receiving"


def test_weights_count_and_their_unit_does_not(api):
    def score(unit):
        rows = [(*edge, unit * (100 if edge[0] == "p" else 1)) for edge in TWO_STARS]
        graph = api.upload(as_csv(rows, "from,to,amount"), weight_column="amount")
        assert graph["weighted"]
        return api.scores(api.run(graph["id"]), ["p", "q"])[0]

    assert score(1) == pytest.approx(score(1e-6), abs=1e-5)
    assert score(1) < 0.9
    assert "Line 2" in refusal(api.try_upload("from,to,amount\na,b,inf\n", weight_column="amount"), 422)


def test_features_count_only_when_asked_for(api):
    def graph(header):
        rows = [(node, int(node[0] == "p"), 7) for node in {node for edge in TWO_STARS for node in edge}]
        return api.upload(as_csv(TWO_STARS), tables={"features": as_csv(rows, header)})["id"]

    featured = graph("node,risky,age")
    assert api.scores(api.run(featured), ["p", "q"]) == [1]
    job = api.run(featured, use_features=True)
    assert api.scores(job, ["p", "q"])[0] < 0.9
    assert "lacks ['age'] and adds ['size']" in refusal(api.try_job(graph("node,risky,size"), model=job), 422)
