"""Each edge's counts of all 13 induced edge orbits, and their sums and maxima at the nodes.

Assumes that triangles, 4-cliques and 4-cycles are counted already (`triangles.py`, `cycles.py`). The other orbits
are never enumerated or stored: they take a few operations per edge. Each formula counts a pattern around the edge
whether or not it is induced, then subtracts the denser graphlets that contain it. No term passes 2^63 while the graph
has fewer than 2^31 edges.

Edge `e` joins `lower[e]` to `higher[e]`. `motifs/catalogue.py` describes the orbits.
"""

from typing import NamedTuple, SupportsIndex

import numpy as np

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import serial, serial_borrowing
from honestone.kernels.rows import PREFETCH_DISTANCE, entries, look_ahead
from honestone.kernels.shares import rows_of_thread
from honestone.numerics.arrays import Floats, Ints

# In the order of `EDGE_ORBITS`.
EDGE, WEDGE, TRIANGLE, PATH_END, PATH_CENTER, STAR, CYCLE = range(7)
PAW_TAIL, PAW_BASE, PAW_SIDE, DIAMOND_RIM, DIAMOND_CHORD, CLIQUE = range(7, 13)
ORBITS = 13

# The columns of `Tallies.around`. The walks have two steps, and do not turn back.
NODE_DEGREE, NODE_TRIANGLES, NODE_WALKS = range(3)
NODE_COLUMNS = 3


class Tallies(NamedTuple):
    """What enumerating finds. Every orbit follows from these, which take a third of the room."""

    triangles: Ints  # on each edge, as are the next four
    cliques: Ints
    apex_degrees: Ints  # the summed degrees of the third nodes of its triangles
    side_triangles: Ints  # the summed triangle counts of the other two sides of its triangles
    cycles: Ints  # including those that have chords
    around: Ints  # a row for each node


@serial_borrowing
def _orbits_of(tallies: Tallies, edge: SupportsIndex, u: SupportsIndex, v: SupportsIndex) -> tuple[int, ...]:
    around = tallies.around
    triangle = clique = apex_degrees = side_triangles = 0
    if around[u, NODE_TRIANGLES]:  # which spares most edges of a sparse graph four random reads
        triangle, clique = tallies.triangles[edge], tallies.cliques[edge]
        apex_degrees, side_triangles = tallies.apex_degrees[edge], tallies.side_triangles[edge]
    u_others, v_others = around[u, NODE_DEGREE] - 1, around[v, NODE_DEGREE] - 1  # each end's other edges
    walks = around[u, NODE_WALKS] + around[v, NODE_WALKS] - u_others - v_others

    wedge = u_others + v_others - 2 * triangle
    chord = _pairs(triangle) - clique
    rim = side_triangles - 2 * triangle - 4 * clique
    cycle = tallies.cycles[edge] - rim - 2 * clique
    base = apex_degrees - 2 * triangle - rim - 2 * clique
    side = triangle * (u_others + v_others - 2) - rim - 4 * chord - 4 * clique
    tail = around[u, NODE_TRIANGLES] + around[v, NODE_TRIANGLES] - 2 * triangle - rim - 2 * clique
    with_triangle = side + rim + 2 * chord + 2 * clique
    path_end = walks - 2 * (triangle + cycle + tail + base) - 3 * rim - 4 * clique
    path_center = u_others * v_others - triangle - cycle - with_triangle
    star = _pairs(u_others) + _pairs(v_others) - tail - with_triangle
    return 1, wedge, triangle, path_end, path_center, star, cycle, tail, base, side, rim, chord, clique


@serial_borrowing
def _pairs(count: int) -> int:
    return count * (count - 1) >> 1


@serial_borrowing
def _prefetch_around(around: Ints, node: int) -> None:
    """Both ends of the row, which may lie in two cache lines."""
    prefetch(around, NODE_COLUMNS * node)
    prefetch(around, NODE_COLUMNS * node + NODE_COLUMNS - 1)


@serial_borrowing
def count_walks(
    indptr: Ints, indices: Ints, degrees: Ints, node_triangles: Ints, around: Ints, thread: int, threads: int
) -> None:
    """Fill `around`."""
    for node in rows_of_thread(indptr, thread, threads):
        walks = 0
        for entry in entries(indptr, node):
            prefetch(degrees, look_ahead(indices, entry, PREFETCH_DISTANCE))
            walks += degrees[np.uint32(indices[entry])] - 1
        around[node, NODE_DEGREE] = degrees[node]
        around[node, NODE_TRIANGLES] = node_triangles[node]
        around[node, NODE_WALKS] = walks


@serial_borrowing
def solve_on_edges(edges: Ints, lower: Ints, higher: Ints, tallies: Tallies, counts: Ints) -> None:
    """Fill a column of `counts` for each of `edges`. `lower` and `higher` have the ends of just those."""
    for position in range(len(edges)):
        _prefetch_around(tallies.around, look_ahead(lower, position, PREFETCH_DISTANCE // 4))
        _prefetch_around(tallies.around, look_ahead(higher, position, PREFETCH_DISTANCE // 4))
        prefetch(tallies.cycles, look_ahead(edges, position, PREFETCH_DISTANCE // 4))
        solved = _orbits_of(
            tallies, np.uint32(edges[position]), np.uint32(lower[position]), np.uint32(higher[position])
        )
        for orbit in range(ORBITS):
            counts[orbit, position] = solved[orbit]


@serial
def solve_at_nodes(
    indptr: Ints, indices: Ints, edge_of: Ints, tallies: Tallies, totals: Floats, thread: int, threads: int
) -> None:
    """Fill `totals[orbit, node]` with the orbit's sum on the node's edges."""
    sums = np.empty(ORBITS)
    for node in rows_of_thread(indptr, thread, threads):
        for orbit in range(ORBITS):
            sums[orbit] = 0
        for entry in entries(indptr, node):
            coming_edge = look_ahead(edge_of, entry, PREFETCH_DISTANCE // 2)
            _prefetch_around(tallies.around, look_ahead(indices, entry, PREFETCH_DISTANCE // 2))
            prefetch(tallies.cycles, coming_edge)
            if tallies.around[node, NODE_TRIANGLES]:
                prefetch(tallies.triangles, coming_edge)
                prefetch(tallies.cliques, coming_edge)
                prefetch(tallies.apex_degrees, coming_edge)
                prefetch(tallies.side_triangles, coming_edge)
            solved = _orbits_of(tallies, np.uint32(edge_of[entry]), node, np.uint32(indices[entry]))
            for orbit in range(ORBITS):
                sums[orbit] += solved[orbit]
        for orbit in range(ORBITS):
            totals[orbit, node] = sums[orbit]


@serial
def sum_at_nodes(lower: Ints, higher: Ints, counts: Ints, totals: Floats, thread: int, threads: int) -> None:
    """As `solve_at_nodes`, for counts that are given: a row for each orbit, and a column for each edge."""
    for orbit in range(thread, len(counts), threads):
        totals[orbit] = 0
        for edge in range(len(lower)):
            if counts[orbit, edge]:
                prefetch(totals, orbit * totals.shape[1] + look_ahead(higher, edge, PREFETCH_DISTANCE))
                totals[orbit, lower[edge]] += counts[orbit, edge]
                totals[orbit, higher[edge]] += counts[orbit, edge]


@serial
def maximise_at_nodes(lower: Ints, higher: Ints, counts: Ints, maxima: Ints) -> None:
    """Raise `maxima[orbit, node]` to the orbit's largest count on these edges at the node."""
    for orbit in range(len(counts)):
        for edge in range(len(lower)):
            for node in (lower[edge], higher[edge]):
                maxima[orbit, node] = max(maxima[orbit, node], counts[orbit, edge])
