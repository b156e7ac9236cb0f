"""The search for dense groups and their measures, against the same steps on sets."""

from collections import Counter
from itertools import combinations, product

import networkx as nx
import numpy as np
import pytest

from honestone.kernels import dense_groups as kernel
from tests.support.graphs import from_networkx

RING, LEFT_SIDE, RIGHT_SIDE = set(range(100, 110)), set(range(120, 135)), set(range(140, 146))


@pytest.fixture(params=range(3))
def network(request):
    network = nx.powerlaw_cluster_graph(200, 3, 0.8, seed=request.param)
    network.add_edges_from([*combinations(RING, 2), *product(LEFT_SIDE, RIGHT_SIDE)])
    return network


def promise_of(network, node, neighbour):
    squares = sum(network.has_edge(*pair) for pair in product(set(network[node]) - {neighbour}, network[neighbour]))
    return np.float32((squares - network.degree[node] + 1) / (network.degree[node] * network.degree[neighbour])) ** 2


def evidence(network, node, far_side, links, possible, density):
    mean_degree = np.mean([network.degree[other] for other in far_side])
    chance = 1 - np.exp(-network.degree[node] * mean_degree / (2 * network.size()))
    ratio = links * np.log(density / chance) + (possible - links) * np.log((1 - density) / (1 - chance))
    return ratio if density > chance else 0


def followers(network, side, density):
    if len(side) < kernel.MIN_SIDE:
        return set(), density
    joined = {
        node: links
        for node, links in Counter(neighbour for member in side for neighbour in network[member]).items()
        if links >= max(kernel.MIN_SIDE, kernel.SHARE_OF_DENSITY * density * len(side))
        and links >= kernel.MIN_SHARE_OF_LINKS * network.degree[node]
        and evidence(network, node, side, links, max(links, len(side) - 1), density)
        > np.log((len(network) + 1) / len(side))
    }
    density = sum(joined.values()) / max(len(joined) * len(side), 1)
    return set(joined), np.clip(density, kernel.LOW_DENSITY, kernel.HIGH_DENSITY)


def grow(network, right):
    density = kernel.FIRST_DENSITY
    for _ in range(kernel.ROUNDS):
        left, density = followers(network, right, density)
        before, (right, density) = right, followers(network, left, density)
        if right == before:
            break
    return left, right


def slow_groups(network):
    groups, claimed, visits = [], set(), Counter()
    for seed in network:
        promise = {other: promise_of(network, seed, other) for other in network[seed]}
        unclaimed = {other: value * (frozenset((seed, other)) not in claimed) for other, value in promise.items()}
        second_best = float(sorted(unclaimed.values())[-2])
        if visits[seed] >= kernel.MAX_VISITS or second_best <= kernel.LEFTOVER_SHARE * float(max(promise.values())):
            continue
        left, right = grow(
            network, {other for other in promise if unclaimed[other] >= kernel.START_SHARE * second_best}
        )
        visits.update([*left, *right])
        is_clique = 2 * len(left & right) >= min(len(left), len(right))
        left, right = (left & right, set()) if is_clique else (left - right, right - left)
        pairs = list(combinations(left, 2) if is_clique else product(left, right))
        links = {frozenset(pair) for pair in pairs if network.has_edge(*pair)}
        is_dense = len(links) >= max(kernel.MIN_GROUP_LINKS, kernel.MIN_GROUP_DENSITY * len(pairs))
        if is_dense and 2 * len(links - claimed) > len(links):
            groups.append((left, right))
            claimed |= links
    return groups


def slow_measures(network, node, side, other_side):
    far_side = other_side or side
    inside, possible = len(far_side & set(network[node])), len(far_side - {node})
    outside_links = sum(len(set(network[member]) - far_side) for member in side)
    shared = 0
    for neighbour in set(network[node]) - far_side:
        sharers = len(side & set(network[neighbour]))
        count, expected = sharers - 1, network.degree[neighbour] * outside_links / (2 * network.size())
        is_often = count > expected and count * np.log(count / expected) - count + expected > kernel.SHARED_EVIDENCE
        is_lockstep = bool(other_side) and sharers >= kernel.HIGH_DENSITY * len(side)
        shared += (neighbour in side or is_often) and not is_lockstep
    density = min(inside / possible, kernel.MAX_DENSITY)
    return inside, shared, evidence(network, node, far_side, inside, possible, density)


def search(network, budget=10**9):
    graph = from_networkx(network)
    promise = np.array([promise_of(network, *pair) for pair in zip(graph.rows, graph.indices, strict=True)])
    seeds, ends = np.arange(len(network)), 2.0 * network.size()
    return graph, *kernel.find_groups(graph.indptr, graph.indices, promise, seeds, ends, budget)


def test_groups_and_their_members_measures(network):
    graph, members, starts, splits, is_complete = search(network)
    groups = [
        (set(members[start:split]), set(members[split:stop]))
        for start, split, stop in zip(starts, splits, starts[1:], strict=False)
    ]
    assert is_complete
    assert groups == slow_groups(network)
    assert (RING, set()) in groups
    assert (LEFT_SIDE, RIGHT_SIDE) in groups or (RIGHT_SIDE, LEFT_SIDE) in groups

    measures = kernel.measure_members(graph.indptr, graph.indices, members, starts, splits, 2.0 * network.size())
    expected = [
        slow_measures(network, node, side, other_side)
        for sides in groups
        for side, other_side in (sides, sides[::-1])
        for node in sorted(side)
    ]
    assert np.column_stack(measures) == pytest.approx(np.array(expected))


def test_the_search_stops_at_its_budget(network):
    _, members, _, _, is_complete = search(network, budget=100)
    assert not is_complete
    assert not set(members) >= RING
