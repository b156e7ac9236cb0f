"""A vector's nearest nodes in an embedding: through its index where that will do, and otherwise by a scan."""

from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypeAlias

from honestone.data.result import Result
from honestone.data.storage import formerly
from honestone.data.traits import NodeTraits
from honestone.numerics.arrays import Floats, Ints
from honestone.search.exact import nearest
from honestone.search.index import VectorIndex

QUICK_COUNT, QUICK_BYTES = 50, 4 << 20  # about a millisecond's work


@dataclass(frozen=True)
class SearchData:
    """What an embedding keeps beside its vectors, to be searched."""

    norms: Floats
    approximate: Annotated[VectorIndex | None, formerly("search", now="approximate")] = None
    traits: NodeTraits | None = None  # to say why two nodes are alike. Only an `embed` job keeps them


Searchable: TypeAlias = Result[Any, SearchData, Any]


class Query(NamedTuple):
    vector: Floats
    k: int
    among: range  # the nodes that may be given
    exclude: int | None
    exact: bool  # scan, even if there is an index


class Hits(NamedTuple):
    nodes: Ints
    scores: Floats
    exact: bool  # whether they are sure to be the best


def search(embedding: Searchable, query: Query) -> Hits:
    if hits := _search_index(embedding, query):
        return hits
    norms = embedding.index.norms
    return Hits(*nearest(embedding.vectors, norms, query.vector, query.k, query.among, query.exclude), exact=True)


def search_if_quick(embedding: Searchable, query: Query) -> Hits | None:
    """What `search` finds, or None if that would take too long for an event loop."""
    index = embedding.index.approximate
    if index is None or query.k > QUICK_COUNT or index.bytes_read(query.k) > QUICK_BYTES:
        return None
    return _search_index(embedding, query)


def _search_index(embedding: Searchable, query: Query) -> Hits | None:
    """None if the index cannot answer this query in full."""
    index, vectors = embedding.index.approximate, embedding.vectors
    if index is None or query.exact or len(query.among) < len(vectors) or not query.vector.any():
        return None
    nodes, scores = index.nearest(vectors, query.vector, query.k, query.exclude)
    return Hits(nodes, scores, exact=False) if len(nodes) == query.k else None
