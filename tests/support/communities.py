"""A graph with planted groups, for tests of GraphSTONE and of classifying."""

import networkx as nx
import numpy as np

from tests.support.client import as_csv

# Short walks make few words, and finding topics takes time with the square of their number.
QUICK = {"method": "graphstone", "training_steps": 60, "dimensions": 16, "walk_length": 6}


def communities(api, seed, columns="node,x,y,z", labelled=0):
    """Three groups of 60 nodes. A node's features hint at its group, through heavy noise."""
    features = np.eye(3).repeat(60, axis=0) + np.random.default_rng(seed).standard_normal((180, 3))
    tables = {"features": as_csv(((node, *row) for node, row in enumerate(features)), columns)}
    if labelled:
        tables["labels"] = as_csv(((node, f"group {node // 60}") for node in range(0, 180, labelled)), "node,group")
    return api.upload(as_csv(nx.planted_partition_graph(3, 60, 0.2, 0.005, seed=seed).edges), tables=tables)["id"]
