"""An inverted-file index (faiss) over a large result's distinct vectors.

Role vectors come in huge groups of exact ties. Each group is indexed once, and lists its nodes in order.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from honestone.kernels.hashing import digest_rows
from honestone.lazy import faiss
from honestone.numerics.arrays import Array, Flags, Floats, Ints, chunks, ranges, reciprocal
from honestone.runtime.machine import in_new_thread
from honestone.runtime.peak_memory import FLOAT32, INT64, vector_bytes
from honestone.runtime.spill import available_bytes, mapped_temporary_file
from honestone.runtime.threads import blas_pool
from honestone.search.exact import rank_candidates
from honestone.search.summary import IndexReport

MIN_NODES = 50_000  # below this a scan takes a millisecond or two
MIN_RECALL = 0.98
MAX_PROBED_SHARE = 1 / 12  # of the lists; an index that must read more is not worth its size
RECALL_QUERIES, RECALL_NEIGHBOURS = 100, 10
NEGLIGIBLE = 1e-5  # a column this much smaller than the largest holds only rounding errors
MAX_MEMORY_SHARE = 0.6
TRAINING_ROWS_PER_LIST = 24
BLOCK_ROWS = 512  # so that a block's scores stay in the processor's cache


class ListContents(NamedTuple):
    nodes: Ints
    groups: Ints  # of each of those nodes


@dataclass(frozen=True)
class VectorIndex:
    stored: Array  # the index's bytes, in faiss's format
    probes: int  # the lists that a query for ten neighbours reads
    columns: Ints  # the columns that are indexed
    members: Ints  # the nodes, by group and then by id
    starts: Ints  # where each group begins in `members`

    def nearest(self, vectors: Floats, query: Floats, count: int, exclude: int | None) -> tuple[Ints, Floats]:
        parameters = _search_parameters(self.probes_for(count))
        groups = self._faiss_index.search(self.unit_query(query), count + RECALL_NEIGHBOURS, params=parameters)[1][0]
        groups = groups[groups >= 0]
        lengths = np.minimum(self.starts[groups + 1] - self.starts[groups], count + 1)
        return rank_candidates(
            np.sort(self.members[ranges(self.starts[groups], lengths)]), vectors, query, count, exclude
        )

    def unit_query(self, query: Floats) -> Floats:
        """As faiss takes it: one row, of the indexed columns."""
        return query.take(self.columns)[None] / np.sqrt(query @ query)

    def search_lists(self, unit_query: Floats, count: int, lists: Ints, is_open: Flags) -> tuple[Floats, Ints]:
        """The distances and numbers of at most `count` groups, nearest first, that are open and in these lists."""
        bitmap, pointer = np.packbits(is_open, bitorder="little"), faiss.swig_ptr
        selector = faiss.IDSelectorBitmap(len(bitmap), pointer(bitmap))
        parameters = faiss.SearchParametersIVF(nprobe=len(lists), sel=selector)
        lists, unused_list_distances = lists.astype(np.int64), np.zeros(len(lists), np.float32)
        distances, groups = np.empty(count, np.float32), np.empty(count, np.int64)
        # faiss's Python wrapper of this takes no parameters.
        arrays = map(pointer, (lists, unused_list_distances, distances, groups))
        self._faiss_index.search_preassigned_c(1, pointer(unit_query), count, *arrays, False, parameters)
        return distances[groups >= 0], groups[groups >= 0]

    def lists_by_distance(self, unit_query: Floats) -> Ints:
        return self._faiss_index.quantizer.search(unit_query, self.list_count)[1][0]  # type: ignore[no-any-return]

    def bytes_read(self, count: int) -> float:
        """What a query for `count` neighbours reads, if its lists are of average length."""
        return len(self.stored) * self.probes_for(count) / self.list_count

    def probes_for(self, count: int) -> int:
        return int(self.probes * max(1, count / RECALL_NEIGHBOURS) ** 0.5)

    @property
    def list_count(self) -> int:
        return self._faiss_index.nlist  # type: ignore[no-any-return]

    @cached_property
    def contents(self) -> list[ListContents]:
        """Of each list. Only a filter needs them, and they take 8 bytes a node."""
        return [self._contents_of(list_number) for list_number in range(self.list_count)]

    def _contents_of(self, list_number: int) -> ListContents:
        lists = self._faiss_index.invlists
        length = lists.list_size(list_number)
        groups = faiss.rev_swig_ptr(lists.get_ids(list_number), length) if length else np.empty(0, np.int64)
        sizes = self.starts[groups + 1] - self.starts[groups]
        return ListContents(self.members[ranges(self.starts[groups], sizes)], groups.astype(np.int32).repeat(sizes))

    @cached_property
    def _faiss_index(self) -> Any:
        """Reads the mapped file in place."""
        return faiss.read_index(faiss.ZeroCopyIOReader(faiss.swig_ptr(self.stored), len(self.stored)))


@lru_cache
def _search_parameters(probes: int) -> Any:
    return faiss.SearchParametersIVF(nprobe=probes)


def peak_bytes(nodes: int, dimensions: int, filled_columns: int, available: float) -> float:
    """With the vectors themselves, if none of them tie. An index that would take too much is not built."""
    vectors = vector_bytes(nodes, dimensions)
    if nodes < MIN_NODES:
        return vectors
    unit_rows = in_faiss = vector_bytes(nodes, filled_columns)
    groups = 6 * INT64 * nodes  # digests, members, starts, groups, their lists and their order
    return max(vectors, min(vectors + unit_rows + in_faiss, MAX_MEMORY_SHARE * available)) + groups


def build_index(vectors: Floats, norms: Floats) -> tuple[VectorIndex | None, IndexReport]:
    """There is no index if it would not fit, or not find the neighbours well enough. The report says which."""
    if len(vectors) < MIN_NODES:
        return None, IndexReport(used=False, reason=f"A scan is as quick, with under {MIN_NODES:,} nodes.")
    digests, column_maxima = digest_rows(vectors)
    members = np.argsort(digests, kind="stable").astype(np.int32)
    starts = np.flatnonzero(np.diff(digests[members], prepend=-1, append=-1))
    first_members = members[starts[:-1]]
    columns = np.flatnonzero(column_maxima >= NEGLIGIBLE * column_maxima.max())
    indexed_bytes = FLOAT32 * len(first_members) * len(columns)
    if vectors.nbytes + 2 * indexed_bytes > MAX_MEMORY_SHARE * available_bytes():  # here, and again inside faiss
        return None, IndexReport(used=False, reason="There was not enough memory to build one.")

    groups = np.argsort(first_members)  # so that the vectors are read in order
    unit = _unit_rows(vectors, norms, first_members[groups], columns)
    rng, lists = np.random.default_rng(0), max(1, int(len(unit) ** 0.5 / 2))
    kmeans = faiss.Kmeans(len(columns), lists, niter=6, min_points_per_centroid=1)
    training_rows = rng.choice(len(unit), min(len(unit), TRAINING_ROWS_PER_LIST * lists), replace=False)
    in_new_thread(kmeans.train, unit[training_rows])  # it uses OpenMP, as does a search for many queries

    # The probes are chosen on half of the queries, and the recall is measured on the other half.
    queries = unit[rng.integers(len(unit), size=2 * RECALL_QUERIES)]
    for_choosing, for_measuring = np.split(_probes_needed(unit, kmeans.index, queries), 2)
    max_probes = max(1, int(MAX_PROBED_SHARE * lists))
    probes = min(max_probes, 2 * int(np.quantile(for_choosing, MIN_RECALL, method="higher")))
    recall = round(float(np.mean(for_measuring <= probes)), 3)
    if recall < MIN_RECALL:
        reason = "These vectors do not cluster, so its recall is poor."
        return None, IndexReport(used=False, reason=reason, recall=recall)

    index = VectorIndex(_serialised_index(unit, groups, kmeans), probes, columns, members, starts)
    return index, IndexReport(used=True, recall=recall, distinct_vectors=len(groups), lists=lists, probes=probes)


def _unit_rows(vectors: Floats, norms: Floats, rows: Ints, columns: Ints) -> Floats:
    unit = np.empty((len(rows), len(columns)), np.float32)

    def fill(chunk: slice) -> None:
        np.multiply(vectors[rows[chunk]].take(columns, axis=1), reciprocal(norms[rows[chunk], None]), out=unit[chunk])

    with blas_pool() as pool:
        list(pool.map(fill, chunks(len(rows), 2048)))
    return unit


def _serialised_index(unit: Floats, groups: Ints, kmeans: Any) -> Array:
    """The index is filled a list at a time, which is several times quicker than faiss's `add`."""
    index, list_of_row = faiss.IndexIVFFlat(kmeans.index, kmeans.d, kmeans.k), _nearest_centres(unit, kmeans.centroids)
    order = np.argsort(list_of_row.astype(np.uint16), kind="stable")
    for list_number, rows in enumerate(np.split(order, np.cumsum(np.bincount(list_of_row))[:-1])):
        ids, codes = groups[rows], unit.take(rows, axis=0).view(np.uint8)
        index.invlists.add_entries(list_number, len(rows), faiss.swig_ptr(ids), faiss.swig_ptr(codes))
    index.ntotal = len(unit)
    return mapped_temporary_file(lambda file: faiss.write_index(index, faiss.PyCallbackIOWriter(file.write)))


def _nearest_centres(unit: Floats, centres: Floats) -> Ints:
    half_squares = np.square(centres).sum(axis=1) / 2

    def nearest(rows: slice) -> Ints:
        return (unit[rows] @ centres.T - half_squares).argmax(axis=1)  # type: ignore[no-any-return]

    with blas_pool() as pool:
        return np.concatenate(list(pool.map(nearest, chunks(len(unit), BLOCK_ROWS))))


def _probes_needed(unit: Floats, centres: Any, queries: Floats) -> Ints:
    """For each true neighbour of each query, the number of lists that must be read to reach it."""
    neighbours = _true_neighbours(unit, queries, min(RECALL_NEIGHBOURS + 1, len(unit)))
    their_lists = in_new_thread(centres.search, unit[neighbours.ravel()], 1)[1].reshape(neighbours.shape)
    list_ranks = in_new_thread(centres.search, queries, centres.ntotal)[1].argsort(axis=1)
    needed: Ints = np.take_along_axis(list_ranks, their_lists, axis=1) + 1
    return needed


def _true_neighbours(unit: Floats, queries: Floats, count: int) -> Ints:
    """A query's `count` best rows lie in the `count` blocks with the highest maxima, so only those are ranked."""
    with blas_pool() as pool:
        maxima = list(pool.map(lambda rows: (unit[rows] @ queries.T).max(axis=0), chunks(len(unit), BLOCK_ROWS)))
    neighbours = []
    for query, starts in zip(queries, BLOCK_ROWS * np.argsort(maxima, axis=0)[-count:].T, strict=True):
        rows = ranges(starts, np.minimum(BLOCK_ROWS, len(unit) - starts))
        neighbours.append(rows[np.argsort(unit[rows] @ query)[-count:]])
    return np.array(neighbours)
