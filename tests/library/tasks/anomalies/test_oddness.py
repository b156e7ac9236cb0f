"""Each sign of oddness, planted in an ordinary graph."""

from itertools import combinations, product

import networkx as nx
import numpy as np
import pandas as pd
import pytest

from honestone import AnomalyDetector, InputError, example_log
from honestone.motifs.census import count_orbits
from honestone.tasks.anomalies.oddness import groups
from honestone.tasks.anomalies.oddness.motif_counts import MotifCounts
from honestone.tasks.anomalies.oddness.tails import Tail
from honestone.tasks.anomalies.summary import ODD
from tests.support.graphs import from_networkx, random_edges, star

pytestmark = [pytest.mark.filterwarnings("ignore::UserWarning"), pytest.mark.filterwarnings("error::RuntimeWarning")]

NODES, DAY = 500, 86_400
EDGES = list(nx.powerlaw_cluster_graph(NODES, 3, 0.7, seed=0).edges)


def strongest(detector, node):
    return detector.explain(node)["patterns"][0]


def events(*more):
    times = np.random.default_rng(0).integers(365 * DAY, size=len(EDGES))
    rows = [(*edge, 1_700_000_000 + time) for edge, time in [*zip(EDGES, times, strict=True), *more]]
    return pd.DataFrame(rows, columns=["source", "target", "time"])


def test_motif_counts_follow_the_graphs_entries():
    network = nx.gnp_random_graph(30, 0.3, seed=0)
    graph, adjacency = from_networkx(network), nx.to_numpy_array(network)
    counts, entries = MotifCounts.of(count_orbits(graph)), (graph.rows, graph.indices)
    backtracking_walks = graph.degrees[graph.rows] + graph.degrees[graph.indices] - 1
    assert (counts.triangles == (adjacency @ adjacency)[entries]).all()
    assert (counts.squares == (adjacency @ adjacency @ adjacency)[entries] - backtracking_walks).all()


@pytest.mark.parametrize(
    "graph",
    [[(0, 1)], EDGES, random_edges(2000), nx.complete_graph(40), nx.connected_caveman_graph(30, 8), nx.cycle_graph(9)],
    ids=["one edge", "social", "random", "complete", "all cliques", "cycle"],
)
def test_an_ordinary_graph_has_no_odd_node(graph):
    detector = AnomalyDetector().fit(graph)
    assert (detector.summary_["odd_nodes"], detector.summary_["patterns"]) == (0, {})
    assert 0 <= detector.scores_.min() <= detector.scores_.max() < ODD


def test_a_ring_outscores_a_circle_that_shares_its_other_friends():
    ring, circle = range(400, 412), range(430, 442)
    friends = [(member, 450 + (member + step) % 12) for member in circle for step in range(3)]
    newcomers = [(node, node + 100) for node in ring]
    edges = [edge for edge in EDGES if max(edge) not in circle]
    detector = AnomalyDetector().fit([*edges, *combinations(ring, 2), *combinations(circle, 2), *friends, *newcomers])
    scores = pd.Series(detector.scores_, detector.nodes_)
    assert scores[ring].min() > 2 * scores[circle].max()


def test_a_ring_is_found_beside_a_dense_core_that_would_use_up_the_search(monkeypatch):
    monkeypatch.setattr(groups, "SEARCH_BUDGET", 3000)
    monkeypatch.setattr(groups, "BUDGET_PER_ENTRY", 0)
    core = [(a + 1000, b + 1000) for a, b in nx.gnp_random_graph(100, 0.5, seed=0).edges]
    detector = AnomalyDetector().fit([*EDGES, *core, *combinations(range(600, 612), 2)])
    assert strongest(detector, 600)["nodes"] == [str(node) for node in range(601, 612)]
    assert "the faintest were not looked for" in detector.summary_["warnings"][0]


def test_made_up_followers_are_obscure():
    found = strongest(AnomalyDetector().fit([*EDGES, *((499, fake) for fake in range(600, 640))]), 499)
    assert found["pattern"] == "obscure_neighbours"
    assert "it is the only link of 40" in found["reason"]


def test_a_hub_is_extreme_and_its_leaves_are_not_paired():
    detector = AnomalyDetector().fit(star(100_000))
    assert detector.explain(0)["reasons"] == ["It has 100,000 links, where 1 is usual."]
    assert detector.explain(1)["reasons"] == ["It has 1 link, and nothing sets it apart."]


def test_a_burst_has_its_time_and_its_links():
    burst = [((600, friend), 100 * DAY + 60 * minute) for minute, friend in enumerate(range(13))]
    detector = AnomalyDetector().fit(events(*burst, ((600, 20), 0)), time_column="time")
    assert detector.summary_["top"][0]["reasons"][0] == (
        "It gained 13 of its 14 links in a burst, within 12 minutes from 2024-02-22T22:13:20Z: "
        "those with '0', '1', '10' and 10 more."
    )


def test_bursts_are_not_odd_where_every_active_node_has_one():
    rng = np.random.default_rng(0)
    visits = [
        (visit, page, visit * DAY + second)
        for visit in range(400)
        for second, page in enumerate(rng.choice(100, 6 if visit % 10 == 0 else 1, replace=False))
    ]
    table = pd.DataFrame(visits, columns=["source", "target", "time"])
    detector = AnomalyDetector().fit(table, time_column="time", source_type="visit", target_type="page")
    assert detector.summary_["odd_nodes"] == 0


def test_negative_ratings_are_an_extreme_trait():
    ratings = pd.DataFrame(EDGES, columns=["source", "target"])
    ratings["rating"] = np.where(ratings["source"] == 20, -1, 1)
    detector = AnomalyDetector().fit(ratings, directed=True, weight_column="rating")
    given, links = (ratings["source"] == 20).sum(), nx.Graph(EDGES).degree[20]
    assert strongest(detector, 20)["reason"].startswith(f"It gave a negative weight on {given} of its {links} links")


def test_users_are_judged_beside_users_and_a_block_keeps_its_sides():
    rng = np.random.default_rng(0)
    reviews = [*zip(rng.integers(500, size=1500), rng.integers(40, size=1500), strict=True)]
    reviews += product(range(500, 515), range(40, 45))
    detector = AnomalyDetector().fit(reviews, source_type="user", target_type="item")
    (block,) = (found for found in detector.explain("user:500")["patterns"] if found["pattern"] == "lockstep")
    assert (block["node_count"], block["other_side"]) == (14, [f"item:{item}" for item in range(40, 45)])
    assert detector.explain("item:0")["score"] < 1.5  # though it has ten times a user's links
    with pytest.raises(InputError, match="fitted on nodes of item and user, and this graph's are of no type"):
        detector.apply(reviews)


def test_in_a_log_only_sessions_link_to_strangers():
    table = AnomalyDetector().fit(example_log(people=200), session_column="session", user_column="user").table()
    patterns = table.set_index("node")["pattern"]
    assert patterns["user_agent:Browser/1"] == "extreme_trait"
    assert patterns[patterns == "strangers"].index.str.startswith("session:").all()


def test_a_wild_amount_is_odd_and_the_rest_of_a_heavy_tail_is_not():
    amounts = np.random.default_rng(0).lognormal(3, 1.5, NODES).round()
    amounts[300], amounts[:20] = 1e9, np.nan
    features = pd.DataFrame({"node": range(NODES), "amount": amounts, "same": 1, "empty": np.nan})
    summary = AnomalyDetector().fit(EDGES, features=features).summary_
    assert summary["patterns"] == {"extreme_feature": 1}
    assert summary["top"][0]["reasons"][0] == f"Its amount is 1000000000, where {np.nanmedian(amounts):g} is usual."


def test_a_small_category_is_not_odd():
    features = pd.DataFrame({"node": range(NODES), "plan": np.where(np.arange(NODES) % 20, "free", "paid")})
    assert AnomalyDetector().fit(EDGES, features=features).summary_["odd_nodes"] == 0


def test_the_tail_of_an_exponential_gives_its_own_surprise():
    tail = Tail.fit(np.random.default_rng(0).exponential(size=200_000))
    assert tail.surprise(np.array([5.0, 10.0])) == pytest.approx([5, 10], rel=0.1)


def test_features_may_be_unlike_the_neighbours_or_unlike_everyones():
    rng, network = np.random.default_rng(0), nx.planted_partition_graph(4, 100, 0.1, 0.002, seed=0)
    features = pd.DataFrame(rng.normal(size=(400, 10)), columns=list("abcdefghij"))
    features = features.assign(node=range(400), city=np.repeat(["Oslo", "Lima", "Rome", "Baku"], 100))
    features.loc[7, "city"], features.loc[250, list("abcdefghij")] = "Lima", [2.4, 2.3, 2.2, *[2] * 7]
    detector = AnomalyDetector().fit(network, features=features)
    assert strongest(detector, 7)["pattern"] == "unlike_neighbours"
    assert "its city is 'Lima', and that holds for 0 of its" in strongest(detector, 7)["reason"]
    assert strongest(detector, 250)["pattern"] == "unusual_features"
    assert "its a is 2.4" in strongest(detector, 250)["reason"]


def test_a_model_keeps_its_norms_so_a_pattern_that_has_become_common_is_still_odd():
    rings = [pair for start in range(0, 480, 12) for pair in combinations(range(start + 20, start + 32), 2)]
    shuffled = np.random.default_rng(0).permutation(NODES)[rings]
    later = [*EDGES, *shuffled.tolist()]
    applied, refitted = AnomalyDetector().fit(EDGES).apply(later), AnomalyDetector().fit(later)
    assert np.median(applied.scores_) > 1.5 * np.median(refitted.scores_)
