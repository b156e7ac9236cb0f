from collections import Counter
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from honestone.data.graph import INWARD, OUTWARD, Graph
from honestone.data.names import Names
from honestone.errors import InputError
from tests.support.graphs import numbered

nodes = st.integers(0, 5)
weighted_edges = st.lists(st.tuples(nodes, nodes, st.integers(1, 9)), max_size=30)


@given(weighted_edges, st.booleans())
def test_repeated_edges_are_merged_and_self_loops_dropped(edges, directed):
    edges = [(0, 1, 1), *edges]
    leaving = Counter()
    for source, target, weight in edges:
        if source != target:
            leaving[source, target] += weight
            leaving[target, source] += 0 if directed else weight

    table = np.array(edges)
    graph = numbered(table[:, :2], directed=directed, weights=table[:, 2].astype(float))
    entries = list(zip(graph.rows.tolist(), graph.indices.tolist(), strict=True))
    assert entries == sorted(leaving)
    assert graph.weights.tolist() == [leaving[entry] for entry in entries]
    if directed:
        expected = [OUTWARD * (leaving[u, v] > 0) + INWARD * (leaving[v, u] > 0) for u, v in entries]
        assert graph.directions.tolist() == expected
    else:
        assert graph.directions is None


def test_a_type_has_the_nodes_with_its_prefix_and_no_others():
    sources, targets = pa.chunked_array([["user:b", "user:a"]]), pa.chunked_array([["users:x", "users:x"]])
    ids, ends = Names.encode(sources, targets)
    graph = replace(Graph.from_edges(ids, *ends), sides=["user", "users"])
    assert [ids[node] for node in graph.nodes_of("user")] == ["user:a", "user:b"]
    assert graph.side_ranges == [range(2), range(2, 3)]
    assert graph.nodes_of(None) == range(3)
    with pytest.raises(InputError, match="Its types are user and users"):
        graph.nodes_of("use")
