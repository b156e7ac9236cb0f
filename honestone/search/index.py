"""An inverted-file index (faiss) over a large result's distinct vectors.

Role vectors come in huge groups of exact ties. Each group is indexed once, and lists its nodes in order.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from honestone.lazy import faiss
from honestone.numerics.arrays import Array, Flags, Floats, Ints, chunks, highest, ranges
from honestone.runtime.machine import in_new_thread
from honestone.runtime.parts import Output, fill_parts, has_cluster, map_parts
from honestone.runtime.peak_memory import INT64, output_bytes, vector_bytes
from honestone.runtime.spill import available_bytes
from honestone.runtime.threads import map_chunks, one_blas_thread
from honestone.search.distinct import Distinct
from honestone.search.exact import rank_candidates
from honestone.search.faiss_format import with_filled_lists
from honestone.search.summary import IndexReport

MIN_NODES = 50_000  # below this a scan takes a millisecond or two
MIN_RECALL = 0.98
MAX_PROBED_SHARE = 1 / 12  # of the lists; an index that must read more is not worth its size
RECALL_QUERIES, RECALL_NEIGHBOURS = 100, 10
MAX_MEMORY_SHARE = 0.6
TRAINING_ROWS_PER_LIST = 24
BLOCK_ROWS = 512  # so that a block's scores stay in the processor's cache
TASK_ROWS = 8 * BLOCK_ROWS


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
    vectors = output_bytes(vector_bytes(nodes, dimensions))
    if nodes < MIN_NODES:
        return vectors
    stored = output_bytes(vector_bytes(nodes, filled_columns) + INT64 * nodes)
    groups = 6 * INT64 * nodes  # members, starts, each group's list, and their order with its keys
    return max(vectors, min(vectors + stored, MAX_MEMORY_SHARE * available)) + groups


def build_index(vectors: Floats, norms: Floats) -> tuple[VectorIndex | None, IndexReport]:
    """There is no index if it would not fit, or not find the neighbours well enough. The report says which."""
    if len(vectors) < MIN_NODES:
        return None, IndexReport(used=False, reason=f"A scan is as quick, with under {MIN_NODES:,} nodes.")
    distinct = Distinct.of(vectors, norms)
    held_bytes = 0 if has_cluster() else vectors.nbytes + vector_bytes(len(distinct), len(distinct.columns))
    if held_bytes > MAX_MEMORY_SHARE * available_bytes():
        return None, IndexReport(used=False, reason="There was not enough memory to build one.")

    rng, lists = np.random.default_rng(0), max(1, int(len(distinct) ** 0.5 / 2))
    kmeans = faiss.Kmeans(len(distinct.columns), lists, niter=6, min_points_per_centroid=1)
    training_rows = rng.choice(len(distinct), min(len(distinct), TRAINING_ROWS_PER_LIST * lists), replace=False)
    in_new_thread(kmeans.train, distinct.unit_rows(training_rows))  # it uses OpenMP

    with one_blas_thread():
        queries = distinct.unit_rows(rng.integers(len(distinct), size=2 * RECALL_QUERIES))
        probes, recall = _probes_and_recall(distinct, kmeans.centroids, queries)
        if recall < MIN_RECALL:
            reason = "These vectors do not cluster, so its recall is poor."
            return None, IndexReport(used=False, reason=reason, recall=recall)
        stored = _serialised_index(distinct, kmeans.index, _lists_of_groups(distinct, kmeans.centroids))
    index = VectorIndex(stored, probes, distinct.columns, distinct.members, distinct.starts)
    return index, IndexReport(used=True, recall=recall, distinct_vectors=len(distinct), lists=lists, probes=probes)


def _probes_and_recall(distinct: Distinct, centres: Floats, queries: Floats) -> tuple[int, float]:
    """The probes are chosen on half of the queries, and the recall is measured on the other half.

    That half goes first, and spares the rest if not even the most probes would do.
    """
    max_probes = max(1, int(MAX_PROBED_SHARE * len(centres)))
    for_measuring = _probes_needed(distinct, centres, queries[RECALL_QUERIES:])
    if (best_recall := round(float(np.mean(for_measuring <= max_probes)), 3)) < MIN_RECALL:
        return max_probes, best_recall
    for_choosing = _probes_needed(distinct, centres, queries[:RECALL_QUERIES])
    probes = min(max_probes, 2 * int(np.quantile(for_choosing, MIN_RECALL, method="higher")))
    return probes, round(float(np.mean(for_measuring <= probes)), 3)


def _serialised_index(distinct: Distinct, centres: Any, list_of_group: Ints) -> Array:
    """`centres` is the faiss index of the lists' centres."""
    empty = faiss.IndexIVFFlat(centres, centres.d, centres.ntotal)
    empty.ntotal = len(distinct)
    return with_filled_lists(faiss.serialize_index(empty).tobytes(), centres.ntotal, distinct, list_of_group)


def _lists_of_groups(distinct: Distinct, centres: Floats) -> Ints:
    """Each group's nearest centre. A column of ones brings the centres' lengths into the product."""
    weights = np.vstack([centres.T, -np.square(centres).sum(axis=1) / 2])

    def assign(task: slice, lists: Ints) -> None:
        rows = distinct.unit_rows(task, out=np.ones((task.stop - task.start, len(weights)), np.float32))
        for block in chunks(len(rows), BLOCK_ROWS):
            (rows[block] @ weights).argmax(axis=1, out=lists[task][block])

    return fill_parts(assign, len(distinct), TASK_ROWS, Output((len(distinct),), np.intp))[0]


def _probes_needed(distinct: Distinct, centres: Floats, queries: Floats) -> Ints:
    """For each true neighbour of each query, the number of lists that must be read to reach it."""

    def closeness(rows: Floats) -> Floats:
        return rows @ centres.T - np.square(centres).sum(axis=1) / 2  # type: ignore[no-any-return]

    neighbours = _true_neighbours(distinct, queries, min(RECALL_NEIGHBOURS + 1, len(distinct)))
    their_lists = closeness(distinct.unit_rows(neighbours.ravel())).argmax(axis=1).reshape(neighbours.shape)
    list_ranks = np.argsort(-closeness(queries), axis=1).argsort(axis=1)
    needed: Ints = np.take_along_axis(list_ranks, their_lists, axis=1) + 1
    return needed


def _true_neighbours(distinct: Distinct, queries: Floats, count: int) -> Ints:
    """A query's `count` best rows lie in the `count` blocks with the highest maxima, so only those are ranked."""

    def maxima_of(task: slice) -> Floats:
        rows = distinct.unit_rows(task)
        return np.array([(queries @ rows[block].T).max(axis=1) for block in chunks(len(rows), BLOCK_ROWS)])

    maxima = np.concatenate(map_parts(maxima_of, len(distinct), TASK_ROWS))
    best_starts = BLOCK_ROWS * np.argsort(maxima.T, axis=1)[:, -count:]

    def nearest(one: slice) -> Ints:
        starts = best_starts[one.start]
        rows = ranges(starts, np.minimum(BLOCK_ROWS, len(distinct) - starts))
        return rows[highest(distinct.unit_rows(rows) @ queries[one.start], count)]

    return np.array(map_chunks(nearest, len(queries), 1))
