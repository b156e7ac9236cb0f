"""Structural topics on G(n), a ring of cliques, stars and T shapes: python -m benchmarks.topics_picture"""

from itertools import combinations

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
from sklearn.metrics import adjusted_rand_score

from benchmarks.common import print_table
from benchmarks.graphstone import ordinary_lda
from honestone.embeddings.graphstone.anchors import anchor_topics
from honestone.embeddings.graphstone.options import GraphstoneOptions
from honestone.embeddings.graphstone.topics import Topics
from honestone.runtime.progress import silent
from tests.support.graphs import numbered

SHAPES = [
    nx.Graph(combinations(range(6), 2)),
    nx.star_graph(6),
    nx.Graph([(0, 1), (1, 2), (2, 3), (3, 4), (2, 5), (5, 6)]),
]
COPIES = 10


def ring_of_shapes() -> tuple[list[tuple[int, int]], list[int], np.ndarray]:
    """The edges, each node's kind of shape, and where to draw it."""
    edges, kinds, places, anchors = [], [], [], []
    for position in range(COPIES * len(SHAPES)):
        shape, turn = SHAPES[position % len(SHAPES)], np.exp(2j * np.pi * position / (COPIES * len(SHAPES)))
        anchors.append(len(kinds))
        edges += [(len(kinds) + u, len(kinds) + v) for u, v in shape.edges]
        kinds += [position % len(SHAPES)] * len(shape)
        local = np.array([complex(*place) for _, place in sorted(nx.kamada_kawai_layout(shape).items())])
        facing = local * np.exp(-1j * np.angle(-local[0])) if abs(local[0]) > 0.1 else local
        places += list(turn * (12 + facing))
    return [*edges, *zip(anchors, np.roll(anchors, 1), strict=True)], kinds, np.array(places)


if __name__ == "__main__":
    edges, kinds, places = ring_of_shapes()
    graph, rows = numbered(edges), []
    figure, panes = plt.subplots(1, 2, figsize=(10, 5), layout="tight")
    for pane, (name, find) in zip(
        panes, {"Graph Anchor LDA": anchor_topics, "Ordinary LDA": ordinary_lda}.items(), strict=True
    ):
        found = [
            Topics.fit(graph, GraphstoneOptions(topics=3, walk_length=length), find).describe(graph, silent)[0]
            for length in (6, 8, 10)
        ]
        rows.append([name, *(adjusted_rand_score(kinds, shares.argmax(axis=1)) for shares in found)])
        layout = dict(enumerate(zip(places.real, places.imag, strict=True)))
        colours = [f"C{topic}" for topic in found[0].argmax(axis=1)]
        nx.draw(nx.Graph(edges), layout, pane, nodelist=list(layout), node_color=colours, node_size=16, width=0.4)
        pane.set_title(name)
    figure.savefig("docs/pictures/topics.png", dpi=90)
    print_table(["Adjusted Rand index", "6-node walks", "8", "10"], rows, digits=2)
