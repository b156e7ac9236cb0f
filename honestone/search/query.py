"""A result's nearest nodes to a vector: by its index where that will do, and otherwise by a scan."""

from honestone.data.result import Result
from honestone.numerics.arrays import Floats, Ints
from honestone.search.exact import nearest

Found = tuple[Ints, Floats, bool]  # the nodes, their scores, and whether they are exactly the best

GLANCE_COUNT, GLANCE_BYTES = 50, 4 << 20  # about a millisecond's work


def search(result: Result, query: Floats, count: int, among: range, exclude: int | None, exact: bool) -> Found:
    found = None if exact else _by_index(result, query, count, among, exclude)
    return found or (*nearest(result.vectors, result.index["norms"], query, count, among, exclude), True)


def search_if_quick(
    result: Result, query: Floats, count: int, among: range, exclude: int | None, exact: bool
) -> Found | None:
    """What `search` finds, if that is quick enough for an event loop."""
    index = result.index.get("search")
    if exact or index is None or count > GLANCE_COUNT or index.bytes_read(count) > GLANCE_BYTES:
        return None
    return _by_index(result, query, count, among, exclude)


def _by_index(result: Result, query: Floats, count: int, among: range, exclude: int | None) -> Found | None:
    if "search" not in result.index or len(among) < len(result.vectors) or not query.any():
        return None
    nodes, scores = result.index["search"].nearest(result.vectors, query, count, exclude)
    return (nodes, scores, False) if len(nodes) == count else None
