"""A graph's motif counts as tables."""

import numpy as np

from honestone.graph import Graph
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import count_orbits
from honestone.progress import Progress, silent
from honestone.result import Result
from honestone.tables import Coded, Table


def count_motifs(graph: Graph, progress: Progress = silent) -> Result:
    progress("counting motifs")
    census = count_orbits(graph)

    progress("making tables")
    ends = census.order[census.edges.lower], census.order[census.edges.higher]
    sources, targets = np.minimum(*ends), np.maximum(*ends)
    by_id = np.argsort(sources * graph.node_count + targets)
    for counts in census.counts:
        counts[:] = counts[by_id]
    edge_orbits: Table = {
        "source": Coded(sources[by_id].astype(np.int32), graph.ids),
        "target": Coded(targets[by_id].astype(np.int32), graph.ids),
        **dict(zip(EDGE_ORBITS, census.counts, strict=True)),
    }
    return Result({}, {"edge_orbits": edge_orbits})
