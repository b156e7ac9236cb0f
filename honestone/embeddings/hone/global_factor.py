"""The principal axes of many panels side by side, without building that wide matrix (section 2.5 of the paper).

Nodes are taken a few thousand at a time, grouped by the panels that they appear in, so a rare motif's
columns cost nothing at the nodes that lack it. Each group is one single-threaded BLAS call, and the results
are summed in a fixed order.
"""

import math
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from honestone.kernels.panels import gather_rows
from honestone.numerics.arrays import Floats, Ints, chunks, unit_columns
from honestone.runtime.peak_memory import FLOAT32, FLOAT64, THREADS, eigh_bytes
from honestone.runtime.threads import blas_pool, one_blas_thread

GROUP_SIZE = 2048  # nodes
GROUPS_AHEAD = 2 * THREADS
MANY_COLUMNS = 2048  # past this, decomposing their Gram matrix takes seconds and hundreds of megabytes
NOISE = 1e-6  # an axis with this share of the first one's energy is float32 rounding

T = TypeVar("T")


@dataclass(frozen=True)
class Block:
    """Panels that have a row for each of `nodes`, or for every node if that is None. Other nodes count as zeros."""

    panels: list[Floats]
    nodes: Ints | None = None

    @property
    def width(self) -> int:
        return sum(panel.shape[1] for panel in self.panels)


class Concatenation:
    """The matrix that has a row per node and all the blocks side by side. Only pieces of it are ever built."""

    def __init__(self, blocks: Sequence[Block], node_count: int) -> None:
        self._blocks = blocks
        self._column_starts = np.cumsum([0, *(block.width for block in blocks)])
        self._row_lookups: list[Ints | None] = []  # for each block, every node's row in it or -1
        membership = np.zeros(node_count, np.uint16)  # a bit per block; there are 16 motifs at most
        for position, block in enumerate(blocks):
            rows = None
            if block.nodes is not None:
                rows = np.full(node_count, -1, np.int32)
                rows[block.nodes] = np.arange(len(block.nodes))
                membership[block.nodes] |= 1 << position
            self._row_lookups.append(rows)
        self._grouped_nodes = np.argsort(membership, kind="stable").astype(np.int32)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self._grouped_nodes), int(self._column_starts[-1])

    def gram(self) -> Floats:
        """`self.T @ self`, summed in float64."""
        total = np.zeros((self._column_starts[-1], self._column_starts[-1]))
        for columns, part in self._map_groups(lambda nodes, columns, values: (columns, values.T @ values)):
            if len(columns) == len(total):
                total += part
            else:
                total[np.ix_(columns, columns)] += part
        return total

    def project(self, axes: Floats, rows: Ints) -> Floats:
        """`self @ axes`, with node i's result in row `rows[i]`."""
        out, axes = np.empty((len(rows), axes.shape[1]), np.float32), axes.astype(np.float32)

        def fill(nodes: Ints, columns: Ints, values: Floats) -> None:
            out[rows[nodes]] = values @ axes[columns]

        list(self._map_groups(fill))
        return out

    def pieces(self) -> Iterator[tuple[Ints, Ints, Floats]]:
        """For each group in turn: its nodes, the columns that any of them has, and their values there."""
        return ((nodes, *self.gather(nodes)) for nodes in self._groups())

    def _groups(self) -> Iterator[Ints]:
        return (self._grouped_nodes[chunk] for chunk in chunks(len(self._grouped_nodes), GROUP_SIZE))

    def _map_groups(self, work: Callable[[Ints, Ints, Floats], T]) -> Iterator[T]:
        """Call `work(nodes, columns, values)` for each group of nodes on a thread pool, and yield in order."""
        # Not `pool.map`, whose results would pile up whenever the threads are quicker than the caller.
        with blas_pool() as pool:
            started: deque[Future[T]] = deque()
            for group in self._groups():
                started.append(pool.submit(lambda nodes: work(nodes, *self.gather(nodes)), group))
                if len(started) > GROUPS_AHEAD:
                    yield started.popleft().result()
            yield from (future.result() for future in started)

    def gather(self, nodes: Ints) -> tuple[Ints, Floats]:
        """The columns that any of these nodes has, and their values there."""
        rows = [nodes if lookup is None else lookup[nodes] for lookup in self._row_lookups]
        present = np.array([block_rows.max() >= 0 for block_rows in rows])
        columns = np.flatnonzero(present.repeat(np.diff(self._column_starts)))
        values, filled = np.empty((len(nodes), len(columns)), np.float32), 0
        for position in np.flatnonzero(present).tolist():
            for panel in self._blocks[position].panels:
                gather_rows(panel, rows[position], values, filled)
                filled += panel.shape[1]
        return columns, values


@dataclass(frozen=True)
class GlobalFactor:
    """`Y = vectors @ axes.T`, nearly. These are the paper's Z and the transpose of its H."""

    vectors: Floats
    axes: Floats  # a column of length 1 for each dimension, strongest first, or of zeros past the rank
    energies: Floats  # the squared length of each column of the vectors

    @property
    def rank(self) -> int:
        return int(np.count_nonzero(self.axes.any(axis=0)))


def leading_axes(factors: Concatenation, count: int) -> tuple[Floats, Floats]:
    """As `principal_axes`, of the uncentred matrix, and with zeros in place of the axes that hold only rounding."""
    if _has_few_rows(*factors.shape):
        axes, energies = _axes_from_rows(factors, count)
    else:
        gram = factors.gram()
        axes, energies = principal_axes(gram, np.flatnonzero(gram.diagonal()), count)
    axes[:, energies <= NOISE * energies[0]] = 0
    return axes, energies


def axes_bytes(nodes: int, columns: int, count: int) -> float:
    """The peak of `leading_axes`, and of `principal_axes` of a `gram`."""
    axes = 3 * FLOAT64 * columns * count  # and their absolute values, which `argmax` copies
    if _has_few_rows(nodes, columns):
        matrix, gram_and_copy = (FLOAT32 + FLOAT64) * nodes * columns, 2 * FLOAT64 * nodes**2
        return matrix + gram_and_copy + eigh_bytes(nodes) + axes
    gram = used_part = FLOAT64 * columns**2
    parts = FLOAT32 * columns**2 * min(GROUPS_AHEAD + 2, math.ceil(nodes / GROUP_SIZE))
    return gram + used_part + max(parts + _pieces_bytes(nodes, columns), eigh_bytes(columns), axes)


def projecting_bytes(nodes: int, columns: int, dimensions: int) -> float:
    """The peak of `project`, beside its output."""
    axes = (FLOAT64 + FLOAT32 * (1 + THREADS)) * columns * dimensions  # as given, as float32, and each thread's rows
    return axes + _pieces_bytes(nodes, columns + dimensions)


def _pieces_bytes(nodes: int, columns: int) -> float:
    return FLOAT32 * min(nodes, THREADS * GROUP_SIZE) * columns


def _has_few_rows(nodes: int, columns: int) -> bool:
    return columns > max(MANY_COLUMNS, 2 * nodes)


def _axes_from_rows(factors: Concatenation, count: int) -> tuple[Floats, Floats]:
    """The rows' Gram matrix has the same eigenvalues as the columns', and here it is much the smaller."""
    nodes, width = factors.shape
    columns, values = factors.gather(np.arange(nodes, dtype=np.int32))
    values, axes = values.astype(np.float64), np.zeros((width, count))
    with one_blas_thread():
        left, energies = principal_axes(values @ values.T, np.arange(nodes), count)
        axes[columns] = values.T @ left
    return _with_fixed_signs(unit_columns(axes)), energies


def least_squares_factor(factors: Concatenation, rows: Ints, dimensions: int) -> GlobalFactor:
    """Eq. 17, with node i's vector in row `rows[i]`."""
    axes, energies = leading_axes(factors, dimensions)
    return GlobalFactor(factors.project(axes, rows), axes, energies)


def principal_axes(gram: Floats, used: Ints, count: int) -> tuple[Floats, Floats]:
    """The `count` leading eigenvectors among the `used` columns, and their eigenvalues. Both are padded with zeros."""
    with one_blas_thread():
        values, vectors = np.linalg.eigh(gram[np.ix_(used, used)])
    available = min(count, len(used))
    axes, energies = np.zeros((len(gram), count)), np.zeros(count)
    axes[used, :available], energies[:available] = vectors[:, ::-1][:, :available], values[::-1][:available]
    return _with_fixed_signs(axes), energies


def _with_fixed_signs(axes: Floats) -> Floats:
    """An eigenvector's sign is arbitrary. Make its largest entry positive, so that every machine agrees."""
    axes *= np.sign(axes[abs(axes).argmax(axis=0), np.arange(axes.shape[1])])
    return axes
