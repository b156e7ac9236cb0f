"""Find near-cliques and dense blocks by a local search from each of some seeds, and measure their members.

A block is two sets of nodes, its left and right sides, with many of the possible links between them. The search starts
from a seed's likeliest links as the right side. It then alternates: the left side is whoever links to much of the
right, and the right side is whoever links to much of the left. If the two end up the same, it is a near-clique.

Chance is the configuration model, in which nodes of degrees a and b have `a * b / ends` links between them on average.
A node joins only if its links are far likelier in the group than by chance, so a hub does not join by linking to all.

Assumes sorted rows. The search is serial, since each group claims its links before the next seed is tried.
"""

from typing import NamedTuple

import numpy as np

from honestone.kernels.jit import serial
from honestone.kernels.rows import entries
from honestone.numerics.arrays import Flags, Floats, Ints

LEFT, RIGHT, BOTH = 1, 2, 3  # a node's side, as bits. A near-clique's members are on both

ROUNDS = 4
MAX_VISITS = 3  # a seed is skipped once searches have ended on it this often, since it would find the same again
START_SHARE = 1 / 4  # the search starts from the links with at least this share of the second-best one's promise
LEFTOVER_SHARE = 1 / 10  # a seed is skipped if its unclaimed links have less than this share of its best one's promise
FIRST_DENSITY, LOW_DENSITY, HIGH_DENSITY = 0.6, 0.25, 0.9  # the density that is assumed at first, and its later range
SHARE_OF_DENSITY = 0.45  # a member has at least this share of the links that the density gives on average
MIN_SIDE = 2
MIN_SHARE_OF_LINKS = 0.02  # of a member's links are in the group. It keeps the rows of far bigger hubs from being read
MIN_GROUP_LINKS, MIN_GROUP_DENSITY = 10, 0.15
MAX_DENSITY = 0.99  # keeps logarithms finite
SHARED_EVIDENCE = 2.0  # the log likelihood ratio at which members count as sharing an outside neighbour


class Scratch(NamedTuple):
    """Each has an item for every node. `links` and `sides` are zeros."""

    links: Ints
    reached: Ints
    sides: Ints


@serial
def find_groups(
    indptr: Ints, indices: Ints, promise: Floats, seeds: Ints, ends: float, budget: int
) -> tuple[Ints, Ints, Ints, bool]:
    """The members of all groups, where each group and each right side starts among them, and if every seed was tried.

    A near-clique has no right side. `promise` says how likely each entry is to be inside a group, and every seed has
    at least two entries. The search stops once it has read `budget` entries.
    """
    scratch, is_claimed = _new_scratch(len(indptr) - 1), np.zeros(len(indices), np.bool_)
    members, starts, splits = [np.int32(0) for _ in range(0)], [0], [0 for _ in range(0)]
    visits = np.zeros(len(indptr) - 1, np.int32)
    for seed in seeds:
        if budget < 0:
            break
        if visits[seed] >= MAX_VISITS:
            continue
        row = slice(indptr[seed], indptr[seed + 1])
        unclaimed = np.where(is_claimed[row], 0, promise[row])
        second_best = np.sort(unclaimed)[-2]
        if second_best <= LEFTOVER_SHARE * promise[row].max():
            continue
        left, right, work = _grow(indptr, indices, indices[row][unclaimed >= START_SHARE * second_best], ends, scratch)
        budget -= work
        for node in np.concatenate((left, right)):
            visits[node] += 1
        left, right = _separate(left, right, scratch.sides)
        if _claim(indptr, indices, left, right, scratch.sides, is_claimed):
            members.extend(left)
            splits.append(len(members))
            members.extend(right)
            starts.append(len(members))
    return np.array(members), np.array(starts), np.array(splits), budget >= 0


@serial
def measure_members(
    indptr: Ints, indices: Ints, members: Ints, starts: Ints, splits: Ints, ends: float
) -> tuple[Ints, Ints, Floats]:
    """For each member: its links in the group, its shared links outside, and the evidence against chance.

    A link outside is shared if it stays on the member's side of a block, or if more nodes of that side have the same
    neighbour than chance would give. A neighbour that most of a block's side has does not count: it is a hub that was
    too large to join, and only more of the same lockstep.
    """
    scratch = _new_scratch(len(indptr) - 1)
    links, sides = scratch.links, scratch.sides
    inside, shared = np.zeros((2, len(members)), np.int32)
    evidence = np.zeros(len(members))
    for group in range(len(splits)):
        left, right = members[starts[group] : splits[group]], members[splits[group] : starts[group + 1]]
        _mark_sides(left, right, sides)
        for first, side, far_side in (
            (starts[group], left, right if len(right) else left),
            (splits[group], right, left),
        ):
            reached, volume = _count_links(indptr, indices, side, scratch)
            outside_links, far_volume = volume, 0
            for node in far_side:
                outside_links -= links[node]
                far_volume += _degree(indptr, node)
            possible = len(far_side) if len(right) else len(far_side) - 1
            for at in range(first, first + len(side)):
                for entry in entries(indptr, members[at]):
                    neighbour = indices[entry]
                    if _is_inside(sides, members[at], neighbour):
                        inside[at] += 1
                    elif not len(right) or links[neighbour] < HIGH_DENSITY * len(side):
                        expected = _degree(indptr, neighbour) * outside_links / ends
                        shared[at] += sides[neighbour] != 0 or _beats_chance(links[neighbour] - 1, expected)
                chance = _chance(_degree(indptr, members[at]), far_volume / len(far_side), ends)
                evidence[at] = _evidence(inside[at], possible, min(inside[at] / possible, MAX_DENSITY), chance)
            _clear(links, reached)
        _clear(sides, members[starts[group] : starts[group + 1]])
    return inside, shared, evidence


@serial
def _grow(indptr: Ints, indices: Ints, right: Ints, ends: float, scratch: Scratch) -> tuple[Ints, Ints, int]:
    """The two sides that the search ends with, and how many entries it read."""
    left, density, work = right[:0], FIRST_DENSITY, 0
    for _ in range(ROUNDS):
        left, density, right_volume = _followers(indptr, indices, right, density, ends, scratch)
        new_right, density, left_volume = _followers(indptr, indices, left, density, ends, scratch)
        work += right_volume + left_volume
        is_settled = np.array_equal(new_right, right)
        right = new_right
        if is_settled:
            break
    return left, right, work


@serial
def _followers(
    indptr: Ints, indices: Ints, side: Ints, density: float, ends: float, scratch: Scratch
) -> tuple[Ints, float, int]:
    """The nodes that link to much of `side`, the density of their links to it, and how many entries were read."""
    if len(side) < MIN_SIDE:
        return side[:0], density, 0
    reached, volume = _count_links(indptr, indices, side, scratch)
    min_links = max(MIN_SIDE, SHARE_OF_DENSITY * density * len(side))
    min_evidence = np.log(len(indptr) / len(side))  # the odds against any one node being in so small a group
    count = total_links = 0
    for node in reached:
        links, scratch.links[node] = scratch.links[node], 0
        if links >= min_links and links >= MIN_SHARE_OF_LINKS * _degree(indptr, node):
            possible = max(links, len(side) - 1)  # one fewer, since a near-clique's member cannot link to itself
            chance = _chance(_degree(indptr, node), volume / len(side), ends)
            if _evidence(links, possible, density, chance) > min_evidence:
                reached[count] = node
                count += 1
                total_links += links
    density = total_links / max(count * len(side), 1)
    return np.sort(reached[:count]), min(max(density, LOW_DENSITY), HIGH_DENSITY), volume


@serial
def _separate(left: Ints, right: Ints, sides: Ints) -> tuple[Ints, Ints]:
    """If the sides overlap much, the overlap as a near-clique. Otherwise the sides without it, as a block."""
    for node in left:
        sides[node] = LEFT
    for node in right:
        sides[node] |= RIGHT
    overlap, only_left, only_right = left[sides[left] == BOTH], left[sides[left] == LEFT], right[sides[right] == RIGHT]
    _clear(sides, left)
    _clear(sides, right)
    if 2 * len(overlap) >= min(len(left), len(right)):
        return overlap, overlap[:0]
    return only_left, only_right


@serial
def _claim(indptr: Ints, indices: Ints, left: Ints, right: Ints, sides: Ints, is_claimed: Flags) -> bool:
    """Whether the group is large and dense enough, and mostly new. If so, its entries are claimed."""
    _mark_sides(left, right, sides)
    nodes = np.concatenate((left, right))
    inside, new = [0 for _ in range(0)], 0
    for node in nodes:
        for entry in range(indptr[node], indptr[node + 1]):
            if _is_inside(sides, node, indices[entry]):
                inside.append(entry)
                new += not is_claimed[entry]
    _clear(sides, nodes)
    possible = len(left) * len(right) if len(right) else len(left) * (len(left) - 1) // 2
    if len(inside) // 2 < max(MIN_GROUP_LINKS, MIN_GROUP_DENSITY * possible) or 2 * new <= len(inside):
        return False
    for entry in inside:
        is_claimed[entry] = True
    return True


@serial
def _count_links(indptr: Ints, indices: Ints, nodes: Ints, scratch: Scratch) -> tuple[Ints, int]:
    """Count each node's links to `nodes` in `scratch.links`. Returns those that have any, and the sum of the counts."""
    links, reached = scratch.links, scratch.reached
    count = volume = 0
    for node in nodes:
        volume += _degree(indptr, node)
        for entry in entries(indptr, node):
            neighbour = np.uint32(indices[entry])
            if links[neighbour] == 0:
                reached[count] = neighbour
                count += 1
            links[neighbour] += 1
    return reached[:count], volume


@serial
def _evidence(links: int, possible: int, density: float, chance: float) -> float:
    """The log likelihood ratio of having so many of the possible links at `density`, against having them by chance."""
    if density <= chance:
        return 0.0
    return float(links * np.log(density / chance) + (possible - links) * np.log((1 - density) / (1 - chance)))


@serial
def _beats_chance(count: int, expected: float) -> bool:
    """By the log likelihood ratio of two Poisson distributions."""
    return bool(count > expected and count * np.log(count / expected) - count + expected > SHARED_EVIDENCE)


@serial
def _chance(degree: int, other_degree: float, ends: float) -> float:
    return float(1 - np.exp(-degree * other_degree / ends))


@serial
def _is_inside(sides: Ints, member: int, neighbour: int) -> bool:
    return bool(sides[neighbour] != 0 and sides[member] | sides[neighbour] == BOTH)


@serial
def _mark_sides(left: Ints, right: Ints, sides: Ints) -> None:
    for node in left:
        sides[node] = LEFT if len(right) else BOTH
    for node in right:
        sides[node] = RIGHT


@serial
def _clear(values: Ints, nodes: Ints) -> None:
    for node in nodes:
        values[node] = 0


@serial
def _degree(indptr: Ints, node: int) -> int:
    return int(indptr[node + 1] - indptr[node])


@serial
def _new_scratch(node_count: int) -> Scratch:
    return Scratch(np.zeros(node_count, np.int32), np.empty(node_count, np.int32), np.zeros(node_count, np.int8))
