"""All 13 induced edge orbits, by arithmetic on the three patterns that are enumerated.

Each formula counts a pattern around the edge whether or not it is induced, then takes away the denser
graphlets that contain it. No term passes 2^63 while the graph has fewer than 2^31 edges.
"""

from numba import prange

from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import parallel
from honestone.kernels.rows import FAR, coming, entries
from honestone.numerics.arrays import Array, Ints

EDGE, WEDGE, TRIANGLE, PATH_END, PATH_CENTER, STAR, CYCLE = range(7)
PAW_TAIL, PAW_BASE, PAW_SIDE, DIAMOND_RIM, DIAMOND_CHORD, CLIQUE = range(7, 13)


@parallel
def sum_around_nodes(indptr: Ints, indices: Ints, edge_of: Ints, triangles: Ints, around: Ints) -> None:
    """Fill a row per node: its degree, its triangles, and the two-step walks from it that do not turn back."""
    for node in prange(len(around)):
        sides = onward = 0
        for entry in entries(indptr, node):
            prefetch(triangles, coming(edge_of, entry, FAR))
            prefetch(indptr, coming(indices, entry, FAR))
            sides += triangles[edge_of[entry]]
            onward += indptr[indices[entry] + 1] - indptr[indices[entry]] - 1
        around[node, 0], around[node, 1], around[node, 2] = indptr[node + 1] - indptr[node], sides // 2, onward


@parallel
def solve_orbits(lower: Ints, higher: Ints, around: Ints, counts: Ints) -> None:
    """Turn `counts` into induced orbits, in place.

    On entry TRIANGLE and CLIQUE are final, CYCLE includes cycles with chords, PAW_BASE holds the degrees of the
    triangles' third nodes, and DIAMOND_RIM the triangles on their other sides.
    """
    for edge in prange(len(lower)):
        prefetch(around, 3 * coming(higher, edge, FAR))
        u, v = lower[edge], higher[edge]
        a, b = around[u, 0] - 1, around[v, 0] - 1
        triangle, clique = counts[TRIANGLE, edge], counts[CLIQUE, edge]
        chord = triangle * (triangle - 1) // 2 - clique
        rim = counts[DIAMOND_RIM, edge] - 2 * triangle - 4 * clique
        cycle = counts[CYCLE, edge] - rim - 2 * clique
        base = counts[PAW_BASE, edge] - 2 * triangle - rim - 2 * clique
        side = triangle * (a + b - 2) - rim - 4 * chord - 4 * clique
        tail = around[u, 1] + around[v, 1] - 2 * triangle - rim - 2 * clique
        with_triangle = side + rim + 2 * chord + 2 * clique
        onward = around[u, 2] + around[v, 2] - a - b

        counts[EDGE, edge] = 1
        counts[WEDGE, edge] = a + b - 2 * triangle
        counts[PATH_END, edge] = onward - 2 * (triangle + cycle + tail + base) - 3 * rim - 4 * clique
        counts[PATH_CENTER, edge] = a * b - triangle - cycle - with_triangle
        counts[STAR, edge] = a * (a - 1) // 2 + b * (b - 1) // 2 - tail - with_triangle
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
                    prefetch(totals, orbit * totals.shape[1] + coming(higher, edge, FAR))
                    totals[orbit, lower[edge]] += counts[orbit, edge]
                    totals[orbit, higher[edge]] += counts[orbit, edge]


@parallel
def maximise_at_nodes(lower: Ints, higher: Ints, counts: Ints, maxima: Ints) -> None:
    """Raise `maxima[orbit, node]` to the orbit's largest count on the node's edges."""
    for orbit in prange(len(counts)):
        for edge in range(len(lower)):
            for node in (lower[edge], higher[edge]):
                maxima[orbit, node] = max(maxima[orbit, node], counts[orbit, edge])
