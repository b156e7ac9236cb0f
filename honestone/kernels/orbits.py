"""Each edge's counts of all 13 induced edge orbits, and their sums and maxima at the nodes.

Assumes that triangles, 4-cliques and 4-cycles are counted already (`triangles.py`, `cycles.py`). The other orbits
are never enumerated: they take a few operations per edge. Each formula counts a pattern around the edge whether or not
it is induced, then subtracts the denser graphlets that contain it. No term passes 2^63 while the graph has fewer than
2^31 edges.

Edge `e` joins `lower[e]` to `higher[e]`. `motifs/catalogue.py` describes the orbits.
"""

from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.rows import PREFETCH_DISTANCE, entries, look_ahead
from honestone.numerics.arrays import Array, Ints

# The rows of `counts`, in the order of `EDGE_ORBITS`.
EDGE, WEDGE, TRIANGLE, PATH_END, PATH_CENTER, STAR, CYCLE = range(7)
PAW_TAIL, PAW_BASE, PAW_SIDE, DIAMOND_RIM, DIAMOND_CHORD, CLIQUE = range(7, 13)

# The columns of `around`, which has a row per node.
NODE_DEGREE, NODE_TRIANGLES, NODE_WALKS = range(3)
NODE_COLUMNS = 3


@parallel
def sum_around_nodes(indptr: Ints, indices: Ints, edge_of: Ints, triangles: Ints, around: Ints) -> None:
    """Fill a row per node: its degree, its triangles, and the two-step walks from it that do not turn back."""
    for node in prange(len(around)):
        sides = walks = 0
        for entry in entries(indptr, node):
            prefetch(triangles, look_ahead(edge_of, entry, PREFETCH_DISTANCE))
            prefetch(indptr, look_ahead(indices, entry, PREFETCH_DISTANCE))
            sides += triangles[edge_of[entry]]
            walks += indptr[indices[entry] + 1] - indptr[indices[entry]] - 1
        around[node, NODE_DEGREE] = indptr[node + 1] - indptr[node]
        around[node, NODE_TRIANGLES] = sides // 2  # each triangle has two sides at the node
        around[node, NODE_WALKS] = walks


@parallel
def solve_orbits(lower: Ints, higher: Ints, around: Ints, counts: Ints) -> None:
    """Turn `counts` into counts of induced orbits, in place.

    Five rows must be filled beforehand:

    - TRIANGLE and CLIQUE, with their final counts.
    - CYCLE, with all 4-cycles, including those that have chords.
    - PAW_BASE, with the summed degrees of the third nodes of the edge's triangles.
    - DIAMOND_RIM, with the summed triangle counts of the other two sides of the edge's triangles.
    """
    for edge in prange(len(lower)):
        prefetch(around, NODE_COLUMNS * look_ahead(higher, edge, PREFETCH_DISTANCE))
        u, v = lower[edge], higher[edge]
        u_others, v_others = around[u, NODE_DEGREE] - 1, around[v, NODE_DEGREE] - 1  # each end's other edges
        triangle, clique = counts[TRIANGLE, edge], counts[CLIQUE, edge]
        chord = triangle * (triangle - 1) // 2 - clique
        rim = counts[DIAMOND_RIM, edge] - 2 * triangle - 4 * clique
        cycle = counts[CYCLE, edge] - rim - 2 * clique
        base = counts[PAW_BASE, edge] - 2 * triangle - rim - 2 * clique
        side = triangle * (u_others + v_others - 2) - rim - 4 * chord - 4 * clique
        tail = around[u, NODE_TRIANGLES] + around[v, NODE_TRIANGLES] - 2 * triangle - rim - 2 * clique
        with_triangle = side + rim + 2 * chord + 2 * clique
        walks = around[u, NODE_WALKS] + around[v, NODE_WALKS] - u_others - v_others

        counts[EDGE, edge] = 1
        counts[WEDGE, edge] = u_others + v_others - 2 * triangle
        counts[PATH_END, edge] = walks - 2 * (triangle + cycle + tail + base) - 3 * rim - 4 * clique
        counts[PATH_CENTER, edge] = u_others * v_others - triangle - cycle - with_triangle
        counts[STAR, edge] = u_others * (u_others - 1) // 2 + v_others * (v_others - 1) // 2 - tail - with_triangle
        counts[CYCLE, edge] = cycle
        counts[PAW_TAIL, edge] = tail
        counts[PAW_BASE, edge] = base
        counts[PAW_SIDE, edge] = side
        counts[DIAMOND_RIM, edge] = rim
        counts[DIAMOND_CHORD, edge] = chord


@parallel
def sum_at_nodes(lower: Ints, higher: Ints, counts: Ints, totals: Array, threads: int) -> None:
    """Fill `totals[orbit, node]` with the orbit's sum on the node's edges. int64 totals can wrap at hubs."""
    for thread in prange(threads):
        for orbit in range(thread, len(counts), threads):
            totals[orbit] = 0
            for edge in range(len(lower)):
                if counts[orbit, edge]:
                    prefetch(totals, orbit * totals.shape[1] + look_ahead(higher, edge, PREFETCH_DISTANCE))
                    totals[orbit, lower[edge]] += counts[orbit, edge]
                    totals[orbit, higher[edge]] += counts[orbit, edge]


@parallel
def maximise_at_nodes(lower: Ints, higher: Ints, counts: Ints, maxima: Ints) -> None:
    """Raise `maxima[orbit, node]` to the orbit's largest count on the node's edges."""
    for orbit in prange(len(counts)):
        for edge in range(len(lower)):
            for node in (lower[edge], higher[edge]):
                maxima[orbit, node] = max(maxima[orbit, node], counts[orbit, edge])
