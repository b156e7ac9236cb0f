"""What a forecast knows at a cut, looked up by the names of nodes."""

from dataclasses import replace
from itertools import permutations

import numpy as np

from honestone.embeddings.hone.options import HoneRoleOptions
from honestone.tasks.links.forecast.features import layout_of, pair_features
from honestone.tasks.links.forecast.setup import Setup
from honestone.tasks.links.forecast.snapshot import Snapshot
from honestone.tasks.links.forecast.timeline import Timeline


class Cut:
    def __init__(self, graph, cut=None, window_events=50, repeats=False, uses_embedding=False, **setup_changes):
        self.graph, self.timeline = graph, Timeline.of(graph, graph.events)
        self.setup = replace(
            Setup.of(graph, len(graph.events), window_events, repeats, uses_embedding), **setup_changes
        )
        self.snapshot = Snapshot.at(self.timeline, cut or len(graph.events), self.setup, HoneRoleOptions())
        self.names = [graph.ids[node] for node in range(graph.node_count)]
        self.known = [name for name, degree in zip(self.names, self.snapshot.degrees, strict=True) if degree]

    def nodes(self, names):
        return np.array([self.names.index(name) for name in names], np.int32)

    def named(self, pairs):
        return [(self.names[source], self.names[target]) for source, target in pairs]

    def features(self, source, target):
        column = pair_features(self.snapshot, self.nodes([source, target])[None])[:, 0]
        return dict(zip(layout_of(self.setup).names, column.tolist(), strict=True))

    def features_among(self, names):
        """For every ordered pair of these nodes, by the name of the feature."""
        pairs = np.array(list(permutations(self.nodes(names), 2)))
        return dict(zip(layout_of(self.setup).names, pair_features(self.snapshot, pairs), strict=True))
