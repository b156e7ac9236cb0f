"""Slow, obvious twins of the kernels."""

from collections import Counter
from itertools import combinations

import networkx as nx
import numpy as np

# A connected graphlet is known by its sorted degrees, a node's orbit by its degree, and an edge's by those of its ends.
NODE_ORBITS = {
    (1, 1): {1: "degree"},
    (1, 1, 2): {1: "wedge_end", 2: "wedge_center"},
    (2, 2, 2): {2: "triangle"},
    (1, 1, 2, 2): {1: "path_end", 2: "path_middle"},
    (1, 1, 1, 3): {1: "star_leaf", 3: "star_center"},
    (2, 2, 2, 2): {2: "cycle"},
    (1, 2, 2, 3): {1: "paw_tail", 2: "paw_base", 3: "paw_center"},
    (2, 2, 3, 3): {2: "diamond_rim", 3: "diamond_chord"},
    (3, 3, 3, 3): {3: "clique"},
}
EDGE_ORBITS = {
    (1, 1): {(1, 1): "edge"},
    (1, 1, 2): {(1, 2): "wedge"},
    (2, 2, 2): {(2, 2): "triangle"},
    (1, 1, 2, 2): {(1, 2): "path_end", (2, 2): "path_center"},
    (1, 1, 1, 3): {(1, 3): "star"},
    (2, 2, 2, 2): {(2, 2): "cycle"},
    (1, 2, 2, 3): {(1, 3): "paw_tail", (2, 2): "paw_base", (2, 3): "paw_side"},
    (2, 2, 3, 3): {(2, 3): "diamond_rim", (3, 3): "diamond_chord"},
    (3, 3, 3, 3): {(3, 3): "clique"},
}


def orbits_by_enumeration(graph):
    """Counters keyed by (node, orbit) and by (lower end, higher end, orbit)."""
    by_node, by_edge = Counter(), Counter()
    for size in (2, 3, 4):
        for nodes in combinations(graph, size):
            graphlet = graph.subgraph(nodes)
            degree = dict(graphlet.degree)
            if nx.is_connected(graphlet):
                shape = tuple(sorted(degree.values()))
                by_node.update((node, NODE_ORBITS[shape][degree[node]]) for node in nodes)
                for ends in graphlet.edges:
                    by_edge[*sorted(ends), EDGE_ORBITS[shape][tuple(sorted(map(degree.get, ends)))]] += 1
    return by_node, by_edge


def motif_weights(graph, orbits, delta=1):
    """The dense matrix of each edge's counts summed over `orbits`, with sums under `delta` set to zero."""
    weights = np.zeros((len(graph), len(graph)))
    for (u, v, orbit), count in orbits_by_enumeration(graph)[1].items():
        weights[u, v] += count * (orbit in orbits)
    return (weights + weights.T) * (weights + weights.T >= delta)


def matrix_function(weights, variant, power):
    """HONE's Psi(W^power), straight from its formula."""
    matrix = np.linalg.matrix_power(weights, power)
    degree = matrix.sum(axis=1)
    inverse = np.divide(1, degree, out=np.zeros_like(degree), where=degree > 0)
    column_sums, largest = matrix.sum(axis=0), degree.max() or 1
    column_inverse = np.divide(1, column_sums, out=np.zeros_like(degree), where=column_sums > 0)
    return {
        "W": matrix / largest,
        "P": inverse[:, None] * matrix,
        "L": (np.diag(degree) - matrix) / largest,
        "L_norm": np.diag(np.sign(degree)) - np.sqrt(inverse)[:, None] * matrix * np.sqrt(column_inverse),
        "L_rw": np.diag(np.sign(degree)) - inverse[:, None] * matrix,
    }[variant]


def splitmix(stream, position):
    """The twin of `draws.draw`."""
    state = (stream + (position + 1) * 0x9E3779B97F4A7C15) % 2**64
    state = (state ^ state >> 30) * 0xBF58476D1CE4E5B9 % 2**64
    state = (state ^ state >> 27) * 0x94D049BB133111EB % 2**64
    return (state ^ state >> 31) >> 1


def anonymous_walk(graph, start, length, seed, walk, walks):
    """Walk number `walk` of the `walks` that `walks.anonymous_walks` takes from `start`, as text like `1-2-1`."""
    path = [start]
    for step in range(1, length):
        neighbours = sorted(graph[path[-1]])
        random_32_bits = splitmix(splitmix(seed, start), step * walks + walk) >> 31
        path.append(neighbours[random_32_bits * len(neighbours) // 2**32])
    first_visits = list(dict.fromkeys(path))
    return "-".join(str(first_visits.index(node) + 1) for node in path)


def topic_mixture(counts, topic_words):
    """The twin of `mixtures.fit_mixtures`, for one node."""
    mixture = np.full(len(topic_words), 1 / len(topic_words))
    for _ in range(30):
        mixture = 0.01 + mixture * (topic_words @ (counts / (mixture @ topic_words)))
        mixture /= mixture.sum()
    return mixture


def path_counts(graph, u, v):
    """The columns of `paths.count_paths`, for a graph with no hubs."""
    degree, shared = graph.degree, set(graph[u]) & set(graph[v])
    # The two-step walks from each end, and those of them that reach the other end with a third step.
    from_u = [(a, b) for a in graph[u] for b in graph[a] if b != u]
    from_v = [(a, b) for a in graph[v] for b in graph[a] if b != v]
    u_to_v = [(a, b) for a, b in from_u if graph.has_edge(b, v)]
    v_to_u = [(a, b) for a, b in from_v if graph.has_edge(b, u)]
    return [
        len(shared),
        sum(1 / np.log(max(degree[w], 2)) for w in shared),
        sum(1 / degree[w] for w in shared),
        sum(1 / (degree[a] * degree[b]) for a, b in u_to_v + v_to_u) / 2,
        sum(1 / (degree[a] * degree[b] * degree[c]) for a, b in from_u for c, other in from_v if b == other),
        sum(1 / np.sqrt(degree[a] * degree[v]) for a, _ in u_to_v),
        sum(1 / np.sqrt(degree[a] * degree[u]) for a, _ in v_to_u),
    ]


def digest(text):
    """The twin of `hashing.digest`."""
    state = 0xCBF29CE484222325
    for byte in text.encode():
        state = (state ^ byte) * 0x100000001B3 % 2**64
    return splitmix(state, 0) | 1


def joined(pairs, people):
    """The twin of `joins.join`: the lowest member of each item's set. No pair may join two known people."""
    sets = [{item} for item in range(len(people))]
    for one, other in pairs:
        both = sets[one] | sets[other]
        if len({people[item] for item in both} - {0}) <= 1:
            sets = [both if item in both else members for item, members in enumerate(sets)]
    return [min(members) for members in sets]
