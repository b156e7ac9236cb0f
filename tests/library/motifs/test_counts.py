from collections import Counter
from math import comb

import networkx as nx
import numba
import numpy as np
from hypothesis import given

from honestone.data.storage import read_folder, write_folder
from honestone.data.tables import batches
from honestone.motifs.catalogue import EDGE_ORBITS, NODE_ORBITS
from honestone.motifs.census import Census, count_orbits
from honestone.motifs.node_orbits import count_graphlets, count_node_orbits
from honestone.tasks.motifs.task import motif_tables
from tests.support import oracles
from tests.support.graphs import from_networkx, numbered, small_graphs, star


def tables_of(graph):
    result = motif_tables(graph, count_orbits(graph))
    rows = {
        name: [row for batch in batches(table) for row in batch.to_pylist()] for name, table in result.tables.items()
    }
    return rows["node_orbits"], rows["edge_orbits"], result.summary.graphlets


@given(small_graphs())
def test_counts_equal_enumeration(graph):
    nodes, edges, _ = tables_of(from_networkx(graph))
    by_node = Counter({(int(row["node"]), orbit): row[orbit] for row in nodes for orbit in NODE_ORBITS})
    by_edge = Counter(
        {(int(row["source"]), int(row["target"]), orbit): row[orbit] for row in edges for orbit in EDGE_ORBITS}
    )
    assert (by_node, by_edge) == oracles.orbits_by_enumeration(graph)


def test_a_dense_graph_whose_neighbourhoods_span_several_words_of_bits():
    graph = nx.gnp_random_graph(160, 0.8, seed=1)
    adjacency = nx.to_numpy_array(graph, dtype=np.int64)
    for row in tables_of(from_networkx(graph))[1][::97]:
        common = adjacency[int(row["source"])] * adjacency[int(row["target"])]
        assert (row["triangle"], row["clique"]) == (common.sum(), common @ adjacency @ common // 2)


def test_a_graph_of_many_blocks_whose_nodes_share_their_low_bits():
    small, copies = nx.powerlaw_cluster_graph(12, 2, 0.5, seed=0), 4000
    edges = np.array(small.edges)[None] + 12 * np.arange(copies)[:, None, None]
    graph = numbered(np.random.default_rng(0).permutation(12 * copies)[edges.reshape(-1, 2)])
    _, by_edge = oracles.orbits_by_enumeration(small)
    expected = Counter(tuple(by_edge[*sorted(edge), orbit] for orbit in EDGE_ORBITS) for edge in small.edges)
    counted = Counter(map(tuple, count_orbits(graph).counts(slice(None)).T.tolist()))
    assert counted == {counts: edge_count * copies for counts, edge_count in expected.items()}


def test_the_karate_clubs_totals():
    totals = tables_of(from_networkx(nx.karate_club_graph()))[2]
    assert list(totals.items()) == [
        ("edge", 78),
        ("wedge", 393),
        ("triangle", 45),
        ("path", 681),
        ("star", 1098),
        ("cycle", 36),
        ("paw", 452),
        ("diamond", 85),
        ("clique", 11),
    ]


def test_a_hub_of_3000_leaves_passes_32_bits():
    assert tables_of(numbered(star(3000)))[0][0]["star_center"] == 4_495_501_000


def test_a_hub_of_four_million_leaves_passes_64_bits():
    leaves = 4_000_000
    counts = count_node_orbits(count_orbits(numbered(star(leaves))))
    first = next(batches({name: column[:2] for name, column in counts.items()})).to_pylist()
    assert first[0]["star_center"] == count_graphlets(counts)["star"] == comb(leaves, 3) > 2**63
    assert (first[0]["star_leaf"], first[1]["star_leaf"]) == (0, comb(leaves - 1, 2))


def test_counts_do_not_depend_on_threads():
    graph = from_networkx(nx.powerlaw_cluster_graph(5000, 6, 0.6, seed=0))
    on_all_threads = count_orbits(graph).counts(slice(None))
    numba.set_num_threads(1)
    try:
        assert np.array_equal(count_orbits(graph).counts(slice(None)), on_all_threads)
    finally:
        numba.set_num_threads(numba.config.NUMBA_NUM_THREADS)


def test_counts_that_were_kept_with_a_row_for_each_orbit_still_open(tmp_path):
    census = count_orbits(from_networkx(nx.karate_club_graph()))
    write_folder(
        tmp_path / "kept", {"order": census.order, "edges": census.edges, "counts": census.counts(slice(None))}
    )
    kept = read_folder(tmp_path / "kept", Census)
    for name in ("sums", "triangles", "squares"):
        assert np.array_equal(getattr(kept, name), getattr(census, name))
