"""An inverted-file index (faiss) over a large result's distinct vectors.

Role vectors come in huge groups of exact ties. Each group is indexed once, and lists its nodes in order.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import faiss
import numpy as np

from honestone.data.result import Result
from honestone.kernels.hashing import digest_rows
from honestone.numerics.arrays import Array, Floats, Ints, chunks, ranges, reciprocal
from honestone.runtime.progress import Progress
from honestone.runtime.spill import available_bytes, written
from honestone.runtime.threads import blas_pool
from honestone.search.exact import best_of

FEWEST_NODES = 50_000  # below this a scan takes a millisecond or two
LEAST_RECALL = 0.98
MOST_SCANNED = 1 / 12  # of the lists; an index that must read more is not worth its size
QUERIES, NEIGHBOURS = 100, 10  # that recall is measured by
FAINT = 1e-5
MEMORY_SHARE = 0.6
TRAINING_ROWS = 24  # for each list
BLOCK = 512  # rows whose scores stay in the cache


@dataclass(frozen=True)
class VectorIndex:
    stored: Array  # in faiss's own format
    probes: int
    columns: Ints  # those that hold more than rounding
    members: Ints  # the nodes, by group and then by id
    starts: Ints

    def nearest(self, vectors: Floats, query: Floats, count: int, exclude: int | None) -> tuple[Ints, Floats]:
        own = query.take(self.columns)[None] / np.sqrt(query @ query)
        groups = self._opened.search(own, count + NEIGHBOURS, params=_probing(self._probes_for(count)))[1][0]
        groups = groups[groups >= 0]
        lengths = np.minimum(self.starts[groups + 1] - self.starts[groups], count + 1)
        return best_of(np.sort(self.members[ranges(self.starts[groups], lengths)]), vectors, query, count, exclude)

    def bytes_read(self, count: int) -> float:
        """By a query whose lists are of average length."""
        lists: int = self._opened.nlist
        return len(self.stored) * self._probes_for(count) / lists

    def _probes_for(self, count: int) -> int:
        return int(self.probes * max(1, count / NEIGHBOURS) ** 0.5)

    @cached_property
    def _opened(self) -> Any:
        """Over the mapped file, with nothing copied."""
        return faiss.read_index(faiss.ZeroCopyIOReader(faiss.swig_ptr(self.stored), len(self.stored)))


@lru_cache
def _probing(lists: int) -> Any:
    return faiss.SearchParametersIVF(nprobe=lists)


def add_index(result: Result, progress: Progress) -> None:
    """If the result is large, and an index finds its neighbours well enough. The summary says which."""
    if len(result.vectors) >= FEWEST_NODES:
        progress("indexing")
        index, result.summary["index"] = _build(result.vectors, result.index["norms"])
        result.index.update({"search": index} if index else {})


def _build(vectors: Floats, norms: Floats) -> tuple[VectorIndex | None, dict[str, Any]]:
    digests, largest = digest_rows(vectors)
    members = np.argsort(digests, kind="stable").astype(np.int32)
    starts = np.flatnonzero(np.diff(digests[members], prepend=-1, append=-1))
    columns, firsts = np.flatnonzero(largest >= FAINT * largest.max()), members[starts[:-1]]
    if vectors.nbytes + 2 * 4 * len(firsts) * len(columns) > MEMORY_SHARE * available_bytes():
        return None, {"used": False, "reason": "There was not enough memory to build one."}

    groups = np.argsort(firsts)  # so that the vectors are read in order
    unit = _unit_rows(vectors, norms, firsts[groups], columns)
    rng, lists = np.random.default_rng(0), max(1, int(len(unit) ** 0.5 / 2))
    means = faiss.Kmeans(len(columns), lists, niter=6, min_points_per_centroid=1)
    means.train(unit[rng.choice(len(unit), min(len(unit), TRAINING_ROWS * lists), replace=False)])

    # The probes are chosen on half of the queries, and the recall is measured on the other half.
    needed = _probes_needed(unit, means.index, unit[rng.integers(len(unit), size=2 * QUERIES)])
    most = max(1, int(MOST_SCANNED * lists))
    probes = min(most, 2 * int(np.quantile(needed[:QUERIES], LEAST_RECALL, method="higher")))
    recall = round(float(np.mean(needed[QUERIES:] <= probes)), 3)
    if recall < LEAST_RECALL:
        return None, {"used": False, "reason": "These vectors do not cluster, so its recall is poor.", "recall": recall}

    built = VectorIndex(_stored(unit, groups, means), probes, columns, members, starts)
    return built, {"used": True, "recall": recall, "distinct_vectors": len(groups), "lists": lists, "probes": probes}


def _unit_rows(vectors: Floats, norms: Floats, rows: Ints, columns: Ints) -> Floats:
    unit = np.empty((len(rows), len(columns)), np.float32)

    def fill(chunk: slice) -> None:
        np.multiply(vectors[rows[chunk]].take(columns, axis=1), reciprocal(norms[rows[chunk], None]), out=unit[chunk])

    with blas_pool() as pool:
        list(pool.map(fill, chunks(len(rows), 2048)))
    return unit


def _stored(unit: Floats, groups: Ints, means: Any) -> Array:
    """Filled a list at a time, which is several times quicker than faiss's own `add`."""
    index, closest = faiss.IndexIVFFlat(means.index, means.d, means.k), _closest(unit, means.centroids)
    order = np.argsort(closest.astype(np.uint16), kind="stable")
    for number, rows in enumerate(np.split(order, np.cumsum(np.bincount(closest))[:-1])):
        own, codes = groups[rows], unit.take(rows, axis=0).view(np.uint8)
        index.invlists.add_entries(number, len(rows), faiss.swig_ptr(own), faiss.swig_ptr(codes))
    index.ntotal = len(unit)
    return written(lambda file: faiss.write_index(index, faiss.PyCallbackIOWriter(file.write)))


def _closest(unit: Floats, centres: Floats) -> Ints:
    halves = np.square(centres).sum(axis=1) / 2
    with blas_pool() as pool:
        found = pool.map(lambda rows: (unit[rows] @ centres.T - halves).argmax(axis=1), chunks(len(unit), BLOCK))
        return np.concatenate(list(found))


def _probes_needed(unit: Floats, centres: Any, queries: Floats) -> Ints:
    """For each query's true neighbours, the number of lists that must be read to reach each."""
    neighbours = _true_neighbours(unit, queries, min(NEIGHBOURS + 1, len(unit)))
    their_lists = centres.search(unit[neighbours.ravel()], 1)[1].reshape(neighbours.shape)
    ranks = centres.search(queries, centres.ntotal)[1].argsort(axis=1)
    needed: Ints = np.take_along_axis(ranks, their_lists, axis=1) + 1
    return needed


def _true_neighbours(unit: Floats, queries: Floats, count: int) -> Ints:
    """A query's best rows lie in as many blocks with the highest maxima, so only those blocks are ranked."""
    with blas_pool() as pool:
        maxima = list(pool.map(lambda rows: (unit[rows] @ queries.T).max(axis=0), chunks(len(unit), BLOCK)))
    found = []
    for query, starts in zip(queries, BLOCK * np.argsort(maxima, axis=0)[-count:].T, strict=True):
        rows = ranges(starts, np.minimum(BLOCK, len(unit) - starts))
        found.append(rows[np.argsort(unit[rows] @ query)[-count:]])
    return np.array(found)
