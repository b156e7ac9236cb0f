"""Motif counts."""

from typing import Any, NamedTuple

import pandas as pd

from honestone.estimators.by_kind import estimator_for
from honestone.options import Options
from honestone.tasks import KINDS


class Motifs(NamedTuple):
    node_orbits: pd.DataFrame  # `node`, then 15 counts in ORCA's order
    edge_orbits: pd.DataFrame  # `source`, `target`, then 13 counts
    graphlets: dict[str, int]  # the whole graph's totals


def count_motifs(
    graph: Any, *, max_sampled_degree: int | None = None, seed: int = Options().seed, **read_options: Any
) -> Motifs:
    """Count the connected graphlets with two to four nodes.

    Parameters
    ----------
    graph, **read_options
        As for `read_graph`.
    max_sampled_degree : int, optional
        Estimate the counts at nodes with more neighbours than this. By default, every count is exact.
    seed : int
        For those estimates.

    Returns
    -------
    node_orbits, edge_orbits : pandas.DataFrame
        How often each node, and each edge, is in each orbit.
    graphlets : dict
        How many of each graphlet the whole graph has.

    Examples
    --------
    >>> count_motifs([(1, 2), (2, 3), (3, 1), (3, 4)]).node_orbits["triangle"].tolist()
    [1, 1, 1, 0]
    """
    params = {"max_sampled_degree": max_sampled_degree, "seed": seed}
    counted = estimator_for(KINDS["motifs"], params).fit(graph, **read_options)
    return Motifs(counted.table("node_orbits"), counted.table("edge_orbits"), counted.summary_["graphlets"])
