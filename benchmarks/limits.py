"""The limits of this machine's memory and arithmetic, and the share that kernels reach: python -m benchmarks.limits"""

import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

import numba
import numpy as np

from benchmarks.common import print_table
from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.embeddings.methods import embed
from honestone.kernels import lanes, panels
from honestone.kernels.intrinsics import prefetch
from honestone.kernels.jit import thread_count
from honestone.kernels.lanes import LANES
from honestone.motifs.census import census_bytes, count_orbits
from honestone.search.index import RECALL_QUERIES, build_index
from tests.support.graphs import numbered, random_edges

NODES = 1_000_000
LINE_BYTES = 64
STREAM_BYTES = 1 << 30
RANDOM_READS = 20_000_000
PREFETCH_DISTANCES = (32, 64, 128)
SQUARE = 2048  # the side of the matrices that BLAS multiplies


def least_seconds(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=5))


@numba.njit(parallel=True)
def _total(values: np.ndarray) -> int:
    total = 0
    for position in numba.prange(len(values)):
        total += values[position]
    return total


@numba.njit(parallel=True)
def _copy(source: np.ndarray, target: np.ndarray) -> None:
    for position in numba.prange(len(source)):
        target[position] = source[position]


@numba.njit(parallel=True)
def _total_of_lines(table: np.ndarray, lines: np.ndarray, ahead: int) -> int:
    total = 0
    for position in numba.prange(len(lines) - ahead):
        prefetch(table, lines[position + ahead] * LANES)
        total += table[lines[position], 0]
    return total


@cache
def read_bytes_a_second() -> float:
    values = np.ones(STREAM_BYTES // 8, np.int64)
    return values.nbytes / least_seconds(lambda: _total(values))


def copied_bytes_a_second() -> float:
    """Those read and those written."""
    source, target = np.ones((2, STREAM_BYTES // 16), np.int64)
    return STREAM_BYTES / least_seconds(lambda: _copy(source, target))


def new_bytes_a_second() -> float:
    """Copied into memory that the system must first map and clear."""
    source = np.ones(STREAM_BYTES // 16, np.int64)
    return source.nbytes / least_seconds(lambda: _copy(source, np.empty_like(source)))


@cache
def random_lines_a_second(table_bytes: int) -> float:
    """With the best of a few distances of prefetching."""
    table = lanes.panel(table_bytes // LINE_BYTES, LANES).view(np.int32)
    table[:] = 1
    lines = np.random.default_rng(0).integers(len(table), size=RANDOM_READS, dtype=np.uint32)
    return RANDOM_READS / min(
        least_seconds(lambda ahead=ahead: _total_of_lines(table, lines, ahead)) for ahead in PREFETCH_DISTANCES
    )


@cache
def operations_a_second(dtype: type[np.floating]) -> float:
    left, right, out = np.ones((3, SQUARE, SQUARE), dtype)
    return 2 * SQUARE**3 / least_seconds(lambda: np.matmul(left, right, out=out))


def limits() -> Iterator[list[object]]:
    yield ["Reading in order", read_bytes_a_second() / 1e9, "GB/s"]
    yield ["Copying, with both sides counted", copied_bytes_a_second() / 1e9, "GB/s"]
    yield ["Writing newly allocated memory", new_bytes_a_second() / 1e9, "GB/s"]
    for megabytes in (4, 24, 64, 640):
        rate = random_lines_a_second(megabytes * 1_000_000)
        yield [f"Random cache lines of {megabytes} MB", rate / 1e6, "million/s"]
    yield ["sgemm", operations_a_second(np.float32) / 1e9, "GFLOP/s"]
    yield ["dgemm", operations_a_second(np.float64) / 1e9, "GFLOP/s"]


@dataclass(frozen=True)
class Traffic:
    """The memory that some work cannot avoid touching."""

    random_lines: dict[int, int]  # how many, by the bytes of the table that they are in
    streamed_bytes: int

    @property
    def seconds(self) -> float:
        random = sum(count / random_lines_a_second(table) for table, count in self.random_lines.items())
        return random + self.streamed_bytes / read_bytes_a_second()


def shares() -> Iterator[list[object]]:
    def row(name: str, work: Callable[[], object], bound: str, seconds_at_limit: float) -> list[object]:
        seconds = least_seconds(work)
        return [name, 1000 * seconds, bound, 1000 * seconds_at_limit, f"{seconds_at_limit / seconds:.0%}"]

    graph = numbered(random_edges(NODES))
    matrix, entries = count_orbits(graph).edges.matrix(), len(graph.indices)
    dense, out = lanes.panel_of(np.ones((NODES, LANES))), lanes.panel(NODES, LANES)

    # A line of the factor for each entry. The matrix is read, and the output is read for ownership and written.
    product = Traffic({dense.nbytes: entries}, matrix.indices.nbytes + matrix.weights.nbytes + 2 * out.nbytes)
    yield row("A sparse product with 16 columns", lambda: matrix.multiply(dense, out), "memory", product.seconds)
    gram_seconds = 2 * NODES * LANES**2 / operations_a_second(np.float64)
    yield row("The Gram matrix of 16 columns", lambda: panels.gram(dense), "arithmetic", gram_seconds)

    # In small tables, each entry finds a rank twice and a degree once, and each edge three rows' starts. In large ones,
    # each entry reads its neighbour's tallies, and each edge writes two entries, and reads two rows and its cycles.
    edges = entries // 2
    lookups = {4_000_000: 3 * entries + 3 * edges, 24_000_000: entries + 5 * edges}
    counting = Traffic(lookups, 2 * census_bytes(graph))
    yield row("Counting motifs, and summing them", lambda: count_orbits(graph).sums, "memory", counting.seconds)

    vectors = embed(graph, HoneRoleOptions()).vectors
    norms = np.linalg.norm(vectors, axis=1)
    report = build_index(vectors, norms)[1]
    indexing = 2 * vectors.size * (report.lists + 2 * RECALL_QUERIES) / operations_a_second(np.float32)
    yield row("Indexing `hone-role`'s vectors", lambda: build_index(vectors, norms), "arithmetic", indexing)


if __name__ == "__main__":
    print(f"On {thread_count()} threads. The kernels run on a random graph of {NODES:,} nodes.")
    print_table(["Limit", "Measured", "Unit"], limits(), digits=1)
    print_table(["Work", "Milliseconds", "Bound by", "At the limit", "Share reached"], shares(), digits=1)
