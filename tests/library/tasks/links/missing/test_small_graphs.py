"""Every small or dense graph either gives finite figures, or is refused before any work."""

import json

import networkx as nx
import numpy as np
import pytest

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.errors import InputError
from honestone.tasks.links.missing.paper import paper_protocol
from honestone.tasks.links.missing.predict import fit
from honestone.tasks.links.missing.requirements import MAX_DENSITY, MIN_EDGES
from honestone.tasks.links.missing.sampling import EVALUATION_SHARE, VALIDATION_HASH_LIMIT, choose_hash_seed, pair_hash
from tests.library.tasks.links.missing.graphs import two_sided
from tests.support.graphs import from_networkx, numbered


def assert_finite(graph, seed):
    options = HoneRoleOptions(dimensions=8, seed=seed)
    result = fit(graph, options)
    for summary in (result.summary, paper_protocol(graph, options).summary):
        json.dumps(summary.model_dump(), allow_nan=False)
    scores = result.column("predictions", "score")
    assert result.summary.held_out.non_edges == result.summary.held_out.edges
    assert len(scores) > 0
    assert ((scores >= 0) & (scores <= 1)).all()


@pytest.mark.parametrize(("graph_seed", "seed"), [(18, 0), (0, 5), (0, 8), (0, 9)])
def test_the_evaluation_gets_some_of_only_nine_non_edges(graph_seed, seed):
    assert_finite(from_networkx(nx.gnm_random_graph(10, 36, seed=graph_seed)), seed)


@pytest.mark.parametrize("seed", range(40))
def test_graphs_near_the_limits_give_finite_figures_or_are_refused(seed):
    rng = np.random.default_rng(seed)
    if seed % 2:
        users = rng.choice([1, 2, 3, 6, 20])
        pairs = np.argwhere(np.ones((users, rng.integers(38, 60) // users + 1)))
    else:
        pairs = np.argwhere(np.triu(np.ones((rng.integers(9, 14),) * 2), 1))
    most = int(MAX_DENSITY * len(pairs))
    count = rng.choice([MIN_EDGES - 1, MIN_EDGES, most + 1, most], p=[0.1, 0.2, 0.1, 0.6])
    edges = rng.permutation(pairs)[:count]
    graph = two_sided(edges, *(pairs.max(axis=0) + 1)) if seed % 2 else numbered(edges, pairs.max() + 1)
    if MIN_EDGES <= count <= most:
        assert_finite(graph, seed)
    else:
        with pytest.raises(InputError, match=r"too (small|dense)"):
            fit(graph, HoneRoleOptions())


def test_the_non_edges_are_split_by_the_jobs_seed_unless_that_leaves_a_part_empty():
    graph = nx.gnm_random_graph(10, 36, seed=0)
    stored, non_edges = from_networkx(graph), np.array(list(nx.non_edges(graph)))

    def fills_both(seed):
        hashes = pair_hash(non_edges, seed)
        return (hashes < EVALUATION_SHARE).any() and (hashes >= VALIDATION_HASH_LIMIT).any()

    for seed in range(300):
        chosen = choose_hash_seed(stored, seed)
        assert fills_both(chosen)
        assert (chosen == seed) == fills_both(seed)
