import numpy as np
import pytest

from honestone.readers.arrival import MAX_EDGES
from honestone_app.demo import DEMO_LABELS, demo_edges
from tests.support.client import as_csv, refusal
from tests.support.events import HOUR, START, TWO_SIDES, events_csv, trend_events

NODES = sorted({node for edge in demo_edges() for node in edge})
CLUB = [["new", f"member-0-{number}"] for number in range(4)]
ACCOUNTS = as_csv(
    [
        (node, 10 + row % 7, ["DE", "NA", "BR"][row % 3], row % 2 == 0, f"2024-03-{1 + row % 28:02}")
        for row, node in enumerate(NODES)
    ],
    "node,spend,country,verified,joined",
)
ACCOUNT = {"spend": 12, "country": "NA", "verified": True, "joined": "2024-03-05"}


@pytest.fixture(scope="module")
def graph(api):
    return api.upload(as_csv(demo_edges()), tables={"nodes": ACCOUNTS, "features": ACCOUNTS})["id"]


@pytest.fixture(scope="module")
def embed(api, graph):
    return api.run(graph)


@pytest.fixture(scope="module")
def with_features(api, graph):
    return api.run(graph, use_features=True)


@pytest.fixture(scope="module")
def shop(api):
    """Item 179 is the latest fashion."""
    return api.upload(events_csv(trend_events(1200)), time_column="time", **TWO_SIDES)["id"]


def infer(api, job, edges=(), node="new", **more):
    return api.post("/infer", job=job, node=node, edges=edges, **more)


def refused(api, job, edges=(), node="new", **more):
    return refusal(api.http.post("/infer", json={"job": job, "node": node, "edges": edges, **more}), 422)


def names(hits):
    return [hit["node"] for hit in hits]


def test_a_new_customer_gets_the_vector_of_those_at_a_hub_of_that_size(api, graph, embed, service):
    stored = sorted(service.data.rglob("*"))
    reply = infer(api, embed, [["hub-0", "new"], ["new", "nobody"], ["new", "new"]], k=3)
    assert (reply["job"], reply["graph"], reply["space"], reply["is_new"]) == (embed, graph, embed, True)
    assert (reply["unknown"], len(reply["warnings"])) == (["nobody"], 2)
    assert reply["reasons"][0] == "It has 1 link, like the median node."
    assert sorted(service.data.rglob("*")) == stored
    grown = api.run(api.graph([*demo_edges(), ("hub-0", "new")]), model=embed)
    np.testing.assert_allclose(reply["vector"], api.about("embeddings", "new", job=grown)["vector"], atol=1e-4)
    assert [name[:10] for name in names(reply["neighbours"])] in [[f"customer-{hub}"] * 3 for hub in (1, 4, 7)]
    assert api.http.get(f"/embeddings/new?job={embed}").status_code == 404


def test_filters_come_before_the_top_k(api, embed):
    passing = [node for node in NODES[1::3] if node != NODES[1]]
    reply = infer(api, embed, CLUB, k=1000, where=["country=NA"], exclude=[NODES[1]])
    assert sorted(names(reply["neighbours"])) == passing


def test_a_known_node(api, embed):
    own = api.about("neighbours", "hub-0", job=embed)["neighbours"]
    for edges in ([], [["hub-0", "stop-0"]]):
        reply = infer(api, embed, edges, "hub-0", k=3)
        assert (reply["is_new"], names(reply["neighbours"])) == (False, names(own)[:3])
    joined = infer(api, embed, [["customer-0-0", member] for _, member in CLUB], "customer-0-0", k=1)
    assert names(joined["neighbours"])[0].startswith("gate")


def test_features_as_users_have_them(api, with_features):
    def vector(features):
        return infer(api, with_features, CLUB, features=features)["vector"]

    messy = {"spend": "$12.00", "country": " na ", "verified": "yes", "joined": "5 March 2024", "email": "a@b"}
    assert vector(messy) == vector(list(ACCOUNT.values())) == vector(ACCOUNT) != vector(ACCOUNT | {"country": "FR"})
    assert vector({"spend": "n/a", "country": None, "verified": ""}) == vector(None) != vector(ACCOUNT)
    assert infer(api, with_features, CLUB, features={"spend": 1, "spent": 2})["warnings"] == [
        "The graph has no such features, so these were ignored: 'spent'.",
        "These features were not given, and count as empty: 'country', 'verified', 'joined'.",
    ]


@pytest.mark.parametrize(
    ("features", "cause"),
    [
        ({"spend": "a lot"}, "'spend' takes a number, and 'a lot' is not"),
        ({"spend": 1e37}, "too far from"),
        ({"spend": 10**400}, "takes a number"),
        ({"spend": {"a": 1}}, "is a dict"),
        ({"verified": 2}, "takes true or false"),
        ({"joined": 20240305}, "takes a date"),
        ({"joined": "03/04/2024"}, "takes a date, such as 2026-03-14"),
        ({"age": 3}, "no feature 'age'. Its features are 'spend', 'country'"),
        ([1, 2], "lists 2 values, and the graph has 4 columns"),
    ],
)
def test_features_that_cannot_be_read(api, with_features, features, cause):
    assert cause in refused(api, with_features, CLUB, features=features)


def test_what_the_job_cannot_use_is_named(api, embed):
    edges = [{"source": "new", "target": "hub-0", "weight": 2, "time": "2026-01-01"}]
    warnings = infer(api, embed, edges, features=ACCOUNT)["warnings"]
    assert [warning.split(",")[0] for warning in warnings] == [
        "The graph has no weights",
        "The graph has no times",
        "The job used no features",
    ]


def test_refusals(api, graph, embed):
    assert "neither is 'new'" in refused(api, embed, [["hub-0", "hub-1"]])
    assert str(MAX_EDGES) in refused(api, embed, [["new", "hub-0"]] * (MAX_EDGES + 1))
    assert "`label` does not apply to a job of kind embed" in refused(api, embed, label="hub")
    assert "`hone-role`, which can" in refused(api, api.run(graph, method="hone", motifs=["edge"], dimensions=4))
    assert "These kinds can: embed, roles, links, classify, anomalies" in refused(api, api.run(graph, kind="motifs"))


def test_a_role_and_a_class(api, graph, embed):
    roles = api.run(graph, kind="roles", embedding=embed)
    role = infer(api, roles, [*CLUB, ["gate-0", "new"]])
    assert role["name"] == api.about("roles", "member-1-0", job=roles)["name"]
    assert role["reasons"][-1] == "It is in 10 four-cliques (the median node: 0)."
    classify = api.run(graph, kind="classify", embedding=embed, labels=DEMO_LABELS)
    hub = [["new", "stop-0"], *(["new", f"customer-{hub}-0"] for hub in range(8))]
    assert (
        infer(api, classify, hub, label="hub")["probability"] > infer(api, classify, CLUB, label="hub")["probability"]
    )
    assert infer(api, roles)["reasons"] == ["It has no links."]


def test_missing_links_and_popular_ones(api, graph):
    job = api.run(graph, kind="links")
    reply = infer(api, job, CLUB, k=1, explain=True)
    assert (names(reply["links"]), reply["scored_by"]) == (["gate-0"], "probability")
    assert reply["links"][0]["explanation"]["shared"] == [member for _, member in CLUB]
    assert reply["reasons"][0].startswith("It shares 4 neighbours with 'gate-0'")
    assert infer(api, job, CLUB, where=["spend>99"])["links"] == []

    popular = infer(api, job, [["new", "nobody"]], k=2, exclude=["hub-2"])
    assert popular["links"][0] == {"node": "hub-5", "score": 11 / (2 * len(demo_edges()))}
    assert (popular["scored_by"], "the popular ones" in popular["reasons"][0]) == ("popularity", True)


def test_a_forecast_for_a_new_user(api, shop):
    job, late = api.run(shop, kind="links"), START + 1200 * HOUR
    typed = [{"source": "user:new", "target": "item:178", "time": late}]
    bare = [{"source": "new", "target": 178, "time": "2024-01-03T22:13:20Z"}]
    reply = infer(api, job, typed, "user:new", k=20)
    assert reply == infer(api, job, bare, "user:new", k=20)
    assert {name[:5] for name in names(reply["links"])} == {"item:"}
    assert ("item:179" in names(reply["links"]), "item:178" in names(reply["links"])) == (True, False)
    assert "item:179" in names(infer(api, job, node="user:new")["links"])
    assert names(infer(api, job, node="item:new")["links"])[0].startswith("user:")
    assert infer(api, job, typed, "user:new", exclude=[f"item:{item}" for item in range(100, 180)])["links"] == []

    assert "like 'user:new' or 'item:new'" in refused(api, job, typed)
    assert "joins the types user and item" in refused(api, job, [["user:new", "user:1"]], "user:new")
    assert "Edge 1" in refused(api, job, [typed[0] | {"time": "soon"}], "user:new")
    assert "far from the graph's" in infer(api, job, [typed[0] | {"time": 5}], "user:new")["warnings"][0]


def test_a_burst_needs_times(api, shop):
    job, pairs = api.run(shop, kind="anomalies"), [["user:new", f"item:{item}"] for item in range(100, 180, 4)]
    timed = [{"source": source, "target": target, "time": START + 2000 * HOUR} for source, target in pairs]
    reply = infer(api, job, timed, "user:new")
    assert (reply["rank"], reply["patterns"][0]["pattern"], reply["patterns"][0]["node_count"]) == (1, "burst", 20)
    assert "burst" not in [found["pattern"] for found in infer(api, job, pairs, "user:new")["patterns"]]
    assert infer(api, job, node="user:new")["score"] == 0
