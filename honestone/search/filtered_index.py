"""Search an index for the nearest of only some nodes.

Filtering a plain search's answers would lose them all when few nodes pass, or when those lie far from the query. So
lists are read nearest first, in rounds that double what has been read, until a round finds nothing better. faiss
measures the distance only to the groups that have a member that passes.
"""

from collections.abc import Iterator

import numpy as np

from honestone.numerics.arrays import Flags, Floats, Ints, ranges
from honestone.search.exact import rank_candidates
from honestone.search.index import RECALL_NEIGHBOURS, VectorIndex

SCAN_COST = 25  # scoring a node that passes takes as long as passing over so many in a list


def beats_a_scan(index: VectorIndex, count: int, allowed: Flags) -> bool:
    """The fewer nodes pass, the more lists must be read, and the quicker it is to score just those nodes."""
    passing = int(np.count_nonzero(allowed))
    if passing <= count:
        return False
    return _expected_probes(index, count, passing) / index.list_count * len(allowed) < SCAN_COST * passing


def nearest_allowed(
    index: VectorIndex, vectors: Floats, query: Floats, count: int, allowed: Flags, exclude: int | None
) -> tuple[Ints, Floats]:
    unit_query, kept = index.unit_query(query), count + RECALL_NEIGHBOURS
    distances, groups = np.empty(0, np.float32), np.empty(0, np.int64)
    for lists, is_open in _rounds(index, unit_query, count, allowed):
        new_distances, new_groups = index.search_lists(unit_query, kept, lists, is_open)
        is_settled = len(groups) > count and new_distances[0] >= distances[count]
        distances, groups = np.append(distances, new_distances), np.append(groups, new_groups)
        best = np.argsort(distances, kind="stable")[:kept]
        distances, groups = distances[best], groups[best]
        if is_settled:
            break
    return rank_candidates(_first_members(index, groups, allowed, count + 1), vectors, query, count, exclude)


def _expected_probes(index: VectorIndex, count: int, passing: int) -> int:
    """If one node in ten passes, the best ten of them are among the best hundred of all."""
    return min(index.probes_for(count * len(index.members) // passing), index.list_count)


def _rounds(index: VectorIndex, unit_query: Floats, count: int, allowed: Flags) -> Iterator[tuple[Ints, Flags]]:
    """Each round's lists, and for each group that is in them, whether a member passes.

    If the nodes that pass are spread evenly, two rounds read the expected number of lists.
    """
    passing = int(np.count_nonzero(allowed))
    min_lists = -(-_expected_probes(index, count, passing) // 2)
    min_nodes = passing * min_lists // index.list_count
    is_open = np.zeros(len(index.starts) - 1, bool)
    lists: list[int] = []
    lists_read = nodes_read = 0
    for list_number in index.lists_by_distance(unit_query).tolist():
        nodes, groups = index.contents[list_number]
        open_groups = groups[allowed.take(nodes)]
        if len(open_groups) == 0:
            continue
        is_open[open_groups] = True
        lists.append(list_number)
        lists_read, nodes_read = lists_read + 1, nodes_read + len(open_groups)
        if (lists_read >= min_lists and nodes_read >= min_nodes) or nodes_read == passing:
            yield np.array(lists), is_open
            lists, min_lists, min_nodes = [], 2 * lists_read, 2 * min_nodes
        if nodes_read == passing:
            return


def _first_members(index: VectorIndex, groups: Ints, allowed: Flags, count: int) -> Ints:
    """Of each group, at most `count` that pass, sorted. A group's members tie, so its later ones cannot win."""
    sizes = index.starts[groups + 1] - index.starts[groups]
    members, group_of_member = index.members[ranges(index.starts[groups], sizes)], groups.repeat(sizes)
    passes = allowed[members]
    members, group_of_member = members[passes], group_of_member[passes]
    is_early = np.ones(len(members), bool)
    is_early[count:] = group_of_member[count:] != group_of_member[:-count]
    return np.sort(members[is_early])
