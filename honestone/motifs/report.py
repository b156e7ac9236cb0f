"""A graph's motif counts as tables."""

import numpy as np

from honestone.data.graph import Graph
from honestone.data.result import Result
from honestone.data.tables import Coded, Table
from honestone.motifs.catalogue import EDGE_ORBITS
from honestone.motifs.census import Census
from honestone.motifs.node_orbits import count_graphlets, count_node_orbits


def motif_tables(graph: Graph, census: Census) -> Result:
    by_node = count_node_orbits(census)
    ends = census.order[census.edges.lower], census.order[census.edges.higher]
    sources, targets = np.minimum(*ends), np.maximum(*ends)
    by_id = np.argsort(sources * graph.node_count + targets)
    edge_orbits: Table = {
        "source": Coded(sources[by_id].astype(np.int32), graph.ids),
        "target": Coded(targets[by_id].astype(np.int32), graph.ids),
        **{orbit: counts[by_id] for orbit, counts in zip(EDGE_ORBITS, census.counts, strict=True)},
    }
    node_orbits: Table = {"node": Coded.each_of(graph.ids), **by_node}
    return Result({"graphlets": count_graphlets(by_node)}, {"node_orbits": node_orbits, "edge_orbits": edge_orbits})
