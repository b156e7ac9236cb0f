"""Unbiased estimates of an edge's orbits, from a bounded sample of the nodes around it.

Assumes nodes are numbered by rising degree and rows are sorted. A graphlet of four nodes on the edge (u, v) has two
more, w and x. They are two neighbours of one end, a neighbour of each end, or a two-step walk from one end. That makes
five lists of candidates, each of a known length. A short list is read whole. From a long one a stratified sample is
read, and each candidate stands for its share of the list. Every orbit is counted in just one list, and never found by
subtracting, so no estimate is negative.

An edge's estimates have a row for each end. Where an orbit tells the ends apart, the row is that of the end with more
links in the graphlet, such as a star's centre. The other orbits are in the lower end's row.
"""

from typing import NamedTuple

import numpy as np
from numba import prange

from honestone.kernels import orbits
from honestone.kernels.draws import draw, draw_fraction
from honestone.kernels.jit import parallel, serial_borrowing
from honestone.kernels.linked import Links, is_linked
from honestone.kernels.rows import last_at_most
from honestone.numerics.arrays import Floats, Ints

# The five lists read four neighbours of each end for every candidate that is taken from each of them.
NEIGHBOURS_PER_SAMPLE = 4
# By how many of two neighbours of one end are linked to the other end too, then by whether they are linked.
PAIR_ORBITS = np.array(
    [[orbits.STAR, orbits.PAW_TAIL], [orbits.PAW_SIDE, orbits.DIAMOND_RIM], [orbits.DIAMOND_CHORD, orbits.CLIQUE]]
)


class Rows(NamedTuple):
    indptr: Ints
    indices: Ints
    walks_before: Ints  # for each entry, the summed degrees of the nodes in all earlier entries


class End(NamedTuple):
    """One end of an edge. Its *others* are its neighbours, less the edge's other end."""

    node: int
    start: int  # its row's first entry
    skipped: int  # the entry of the other end
    others: int


@serial_borrowing
def _end(rows: Rows, node: int, other: int) -> End:
    start, stop = rows.indptr[node], rows.indptr[node + 1]
    return End(node, start, last_at_most(rows.indices, start, stop, other), stop - start - 1)


@serial_borrowing
def _other(indices: Ints, end: End, position: int) -> int:
    entry = end.start + position
    return int(indices[np.uint64(entry + (entry >= end.skipped))])


@serial_borrowing
def _plan(length: int, limit: int) -> tuple[int, float]:
    """How many candidates to read from a list, and how many each stands for."""
    return min(length, limit), max(length / limit, 1.0)


@serial_borrowing
def _pick(sample: int, length: int, weight: float, stream: int) -> int:
    """A random position in the stretch of the list that this sample stands for."""
    return sample if weight == 1 else min(int((sample + draw_fraction(stream, sample)) * weight), length - 1)


@serial_borrowing
def _pair(position: int, items: int) -> tuple[int, int]:
    """Numbers the unordered pairs of items on a ring: first those one apart, then those two apart, and so on."""
    gap, first = divmod(position, items)
    second = first + gap + 1
    return first, second - items * (second >= items)


@serial_borrowing
def _triangles(links: Links, indices: Ints, u: End, v: End, limit: int, stream: int) -> float:
    samples, weight = _plan(u.others, limit)
    shared = 0
    for sample in range(samples):
        shared += is_linked(links, _other(indices, u, _pick(sample, u.others, weight, stream)), v.node)
    return min(shared * weight, u.others)


@serial_borrowing
def _pairs_at_lower(links: Links, indices: Ints, u: End, v: End, limit: int, stream: int, out: Floats) -> None:
    pairs = u.others * (u.others - 1) // 2
    samples, weight = _plan(pairs, limit)
    for sample in range(samples):
        first, second = _pair(_pick(sample, pairs, weight, stream), u.others)
        w, x = _other(indices, u, first), _other(indices, u, second)
        shared = is_linked(links, w, v.node) + is_linked(links, x, v.node)
        out[0, PAIR_ORBITS[shared, int(is_linked(links, w, x))]] += weight


@serial_borrowing
def _pairs_at_higher(links: Links, indices: Ints, u: End, v: End, limit: int, stream: int, out: Floats) -> None:
    """Only stars. A hub's pairs are seldom anything else, so shorter lists estimate the rest."""
    pairs = v.others * (v.others - 1) // 2
    samples, weight = _plan(pairs, limit)
    for sample in range(samples):
        first, second = _pair(_pick(sample, pairs, weight, stream), v.others)
        w, x = _other(indices, v, first), _other(indices, v, second)
        if not (is_linked(links, w, u.node) or is_linked(links, x, u.node) or is_linked(links, w, x)):
            out[1, orbits.STAR] += weight


@serial_borrowing
def _pairs_across(links: Links, indices: Ints, u: End, v: End, limit: int, stream: int, out: Floats) -> None:
    pairs = u.others * v.others
    samples, weight = _plan(pairs, limit)
    for sample in range(samples):
        first, second = divmod(_pick(sample, pairs, weight, stream), v.others)
        w, x = _other(indices, u, first), _other(indices, v, second)
        if is_linked(links, w, x) or is_linked(links, x, u.node):
            continue
        if is_linked(links, w, v.node):
            out[1, orbits.PAW_SIDE] += weight
        else:
            out[0, orbits.PATH_CENTER] += weight


@serial_borrowing
def _walk_count(rows: Rows, end: End) -> int:
    """The two-step walks from an end that do not begin with the edge itself."""
    before = rows.walks_before
    return int(before[end.start + end.others + 1] - before[end.start] - (before[end.skipped + 1] - before[end.skipped]))


@serial_borrowing
def _walk(rows: Rows, end: End, position: int) -> tuple[int, int]:
    """The two nodes that one of those walks visits."""
    before = rows.walks_before
    walk = before[end.start] + position
    walk += (walk >= before[end.skipped]) * (before[end.skipped + 1] - before[end.skipped])
    entry = np.uint64(last_at_most(before, end.start, end.start + end.others + 1, walk))
    w = rows.indices[entry]
    return int(w), int(rows.indices[np.uint64(rows.indptr[np.uint32(w)] + walk - before[entry])])


@serial_borrowing
def _walks_from_lower(links: Links, rows: Rows, u: End, v: End, limit: int, stream: int, out: Floats) -> None:
    walks = _walk_count(rows, u)
    samples, weight = _plan(walks, limit)
    for sample in range(samples):
        w, x = _walk(rows, u, _pick(sample, walks, weight, stream))
        if x == u.node or is_linked(links, x, u.node):
            continue
        closes = is_linked(links, x, v.node)
        if not is_linked(links, w, v.node):
            out[0, orbits.CYCLE if closes else orbits.PATH_END] += weight
        elif closes:
            out[1, orbits.DIAMOND_RIM] += weight
        else:
            out[0, orbits.PAW_BASE] += weight


@serial_borrowing
def _walks_from_higher(links: Links, rows: Rows, u: End, v: End, limit: int, stream: int, out: Floats) -> None:
    walks = _walk_count(rows, v)
    samples, weight = _plan(walks, limit)
    for sample in range(samples):
        w, x = _walk(rows, v, _pick(sample, walks, weight, stream))
        if is_linked(links, w, u.node) or is_linked(links, x, u.node):  # which holds if x is v
            continue
        if is_linked(links, x, v.node):
            out[1, orbits.PAW_TAIL] += weight / 2  # the walk through x to w finds this paw too
        else:
            out[1, orbits.PATH_END] += weight


@serial_borrowing
def _estimate_edge(links: Links, rows: Rows, u: End, v: End, max_degree: int, stream: int, out: Floats) -> None:
    triangles = _triangles(links, rows.indices, u, v, max_degree, draw(stream, 0))
    out[0, orbits.EDGE], out[0, orbits.TRIANGLE] = 1, triangles
    out[0, orbits.WEDGE], out[1, orbits.WEDGE] = u.others - triangles, v.others - triangles

    limit = max_degree // NEIGHBOURS_PER_SAMPLE
    _pairs_at_lower(links, rows.indices, u, v, limit, draw(stream, 1), out)
    _pairs_at_higher(links, rows.indices, u, v, limit, draw(stream, 2), out)
    _pairs_across(links, rows.indices, u, v, limit, draw(stream, 3), out)
    _walks_from_lower(links, rows, u, v, limit, draw(stream, 4), out)
    _walks_from_higher(links, rows, u, v, limit, draw(stream, 5), out)


@parallel
def estimate_edges(
    links: Links, rows: Rows, lower: Ints, edges: Ints, max_degree: int, seed: int, out: Floats, threads: int
) -> None:
    """Add the estimates of edge `edges[i]` to `out[i]`, which has a row for each end and a column for each orbit."""
    for thread in prange(threads):
        for position in range(len(edges) * thread // threads, len(edges) * (thread + 1) // threads):
            edge = edges[position]
            low, high = int(lower[edge]), int(links.higher[edge])
            u, v = _end(rows, low, high), _end(rows, high, low)
            _estimate_edge(links, rows, u, v, max_degree, draw(draw(seed, 0), edge), out[position])
