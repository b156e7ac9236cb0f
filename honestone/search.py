"""A result's nearest nodes to a vector: by its index where that will do, and otherwise by a scan."""

from honestone.arrays import Floats, Ints
from honestone.neighbours import nearest
from honestone.result import Result


def search(
    result: Result, query: Floats, count: int, among: range, exclude: int | None, exact: bool
) -> tuple[Ints, Floats, bool]:
    """The nodes, their scores, and whether they are exactly the best."""
    if "search" in result.index and not exact and len(among) == len(result.vectors) and query.any():
        nodes, scores = result.index["search"].nearest(result.vectors, query, count, exclude)
        if len(nodes) == count:
            return nodes, scores, False
    return *nearest(result.vectors, result.index["norms"], query, count, among, exclude), True
