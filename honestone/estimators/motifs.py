"""Exact motif counts."""

from typing import Any, NamedTuple

import pandas as pd

from honestone.estimators.inputs import read_graph
from honestone.motifs.census import count_orbits
from honestone.motifs.report import motif_tables


class Motifs(NamedTuple):
    node_orbits: pd.DataFrame  # `node`, then 15 counts in ORCA's order
    edge_orbits: pd.DataFrame  # `source`, `target`, then 13 counts
    graphlets: dict[str, int]  # the whole graph's totals


def count_motifs(graph: Any, **read_options: Any) -> Motifs:
    """Count the connected graphlets with two to four nodes. The arguments are as for `read_graph`.

    >>> count_motifs([(1, 2), (2, 3), (3, 1), (3, 4)]).node_orbits["triangle"].tolist()
    [1, 1, 1, 0]
    """
    given = read_graph(graph, **read_options)
    result = motif_tables(given.graph, count_orbits(given.graph))
    return Motifs(given.frame(result, "node_orbits"), given.frame(result, "edge_orbits"), result.summary["graphlets"])
