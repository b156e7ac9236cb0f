"""A vector's nearest nodes in an embedding: through its index where that will do, and otherwise by a scan."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.traits import NodeTraits
from honestone.errors import InputError
from honestone.numerics.arrays import Flags, Floats, Ints
from honestone.search import filtered_index
from honestone.search.exact import nearest, nearest_allowed
from honestone.search.filters import within
from honestone.search.index import VectorIndex

QUICK_COUNT, QUICK_BYTES = 50, 4 << 20  # about a millisecond's work


@dataclass(frozen=True)
class SearchData:
    """What an embedding keeps beside its vectors, to be searched."""

    norms: Floats
    profiles: Floats | None = None  # what `hone-role` made the vectors from, and makes a new node's from
    approximate: Annotated[VectorIndex | None, formerly("search", now="approximate")] = None
    traits: NodeTraits | None = None  # to say why two nodes are alike. Only an `embed` job keeps them


Searchable: TypeAlias = Result[Any, SearchData, Any]


class Query(NamedTuple):
    vector: Floats
    k: int
    among: range  # the nodes that may be given
    exclude: int | None
    exact: bool  # scan, even if there is an index
    allowed: Flags | None = None  # for each node, whether it passes the filter, if there is one


class Hits(NamedTuple):
    nodes: Ints
    scores: Floats
    exact: bool  # whether they are sure to be the best


def query_vector(embedding: Searchable, values: ArrayLike) -> Floats:
    """A user's vector, scaled so that float32 holds its square. Scaling by a power of two changes no cosine."""
    dimensions = embedding.dimensions
    try:
        vector = np.asarray(values, np.float64)
    except (TypeError, ValueError):
        raise InputError(f"`vector` is a list of {dimensions} numbers.") from None
    if vector.shape != (dimensions,):
        given = f"has {len(vector)}" if vector.ndim == 1 else "is not a flat list"
        raise InputError(f"`vector` needs {dimensions} numbers, like the vectors that are searched, and it {given}.")
    if not np.isfinite(vector).all():
        raise InputError("`vector` holds a value that is not a finite number.")
    _, exponent = np.frexp(abs(vector).max())
    return embedding.pack(np.ldexp(vector, -exponent)).astype(np.float32)


def search(embedding: Searchable, query: Query) -> Hits:
    if query.allowed is not None:
        return _search_filtered(embedding, query, query.allowed)
    if len(query.among) < len(embedding.vectors) and embedding.index.approximate and not query.exact:
        return _search_filtered(embedding, query, np.ones(len(embedding.vectors), bool))
    if hits := _search_index(embedding, query):
        return hits
    norms = embedding.index.norms
    return Hits(*nearest(embedding.vectors, norms, query.vector, query.k, query.among, query.exclude), exact=True)


def search_by_vector(embedding: Searchable, query: Query) -> Hits:
    """For a vector that is no node's, and so may lie far from them all. Only a filtered search reads on for that."""
    if query.allowed is None and embedding.index.approximate:
        query = query._replace(allowed=np.ones(len(embedding.vectors), bool))
    return search(embedding, query)


def search_if_quick(embedding: Searchable, query: Query) -> Hits | None:
    """What `search` finds, or None if that would take too long for an event loop."""
    index = embedding.index.approximate
    if index is None or query.allowed is not None or query.k > QUICK_COUNT or index.bytes_read(query.k) > QUICK_BYTES:
        return None
    return _search_index(embedding, query)


def _search_index(embedding: Searchable, query: Query) -> Hits | None:
    """None if the index cannot answer this query in full."""
    index, vectors = embedding.index.approximate, embedding.vectors
    if index is None or query.exact or len(query.among) < len(vectors) or not query.vector.any():
        return None
    nodes, scores = index.nearest(vectors, query.vector, query.k, query.exclude)
    return Hits(nodes, scores, exact=False) if len(nodes) == query.k else None


def _search_filtered(embedding: Searchable, query: Query, allowed: Flags) -> Hits:
    index, vectors = embedding.index.approximate, embedding.vectors
    if len(query.among) < len(vectors):
        allowed = within(allowed, query.among)
    if index and not query.exact and query.vector.any() and filtered_index.beats_a_scan(index, query.k, allowed):
        nodes, scores = filtered_index.nearest_allowed(index, vectors, query.vector, query.k, allowed, query.exclude)
        if len(nodes) == query.k:
            return Hits(nodes, scores, exact=False)
    norms = embedding.index.norms
    return Hits(*nearest_allowed(vectors, norms, query.vector, query.k, allowed, query.exclude), exact=True)
