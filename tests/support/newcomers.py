"""Take nodes out of a graph, and ask about them as newcomers."""

from dataclasses import replace

import numpy as np

from honestone.data.arrival import Spokes
from honestone.data.events import DAY
from honestone.data.graph import Graph, Labels
from honestone.readers.arrival import Edge
from honestone.readers.parsed import iso_time
from honestone.tasks import KINDS
from honestone.tasks.inference import Question, infer


def unlabelled(graph, nodes):
    if not (labels := graph.labels):
        return graph
    is_kept = ~np.isin(labels.nodes, nodes)
    return replace(graph, labels=Labels(labels.classes, labels.nodes[is_kept], labels.values[is_kept]))


def without(graph, nodes):
    is_kept = ~np.isin(np.arange(graph.node_count), nodes)
    number, labels = np.cumsum(is_kept, dtype=np.int32) - 1, unlabelled(graph, nodes).labels
    if events := graph.events:
        events = events[is_kept[events.sources] & is_kept[events.targets]]
        events = replace(events, sources=number[events.sources], targets=number[events.targets])
        sources, targets, weights = events.sources, events.targets, events.weights
    else:
        is_arc = graph.rows < graph.indices if graph.directions is None else graph.directions & 1 > 0
        is_arc &= is_kept[graph.rows] & is_kept[graph.indices]
        sources, targets = number[graph.rows[is_arc]], number[graph.indices[is_arc]]
        weights = None if graph.weights is None else graph.weights[is_arc]
    return replace(
        Graph.from_edges(graph.ids.filter(is_kept), sources, targets, graph.directions is not None, weights),
        sides=graph.sides,
        features=graph.features and graph.features.of_nodes(is_kept),
        labels=labels and replace(labels, nodes=number[labels.nodes]),
        events=events,
        origin=graph.origin,
    )


def edges_of(graph, node):
    name, is_weighted = graph.ids[node], graph.weights is not None
    return [
        Edge(
            *(name, graph.ids[other])[:: 1 if is_outward else -1],
            weight if is_weighted else None,
            iso_time(time) if graph.events else None,
        )
        for other, is_outward, weight, time in zip(*Spokes.of_node(graph, node), strict=True)
    ]


def features_of(graph, node):
    def cell(name):
        value, kind = float(graph.features.column(name)[node]), graph.features.kind_of(name)
        if np.isnan(value):
            return None
        if kind == "category":
            return graph.features.coded(name).text(node)
        return iso_time(value * DAY) if kind == "date" else bool(value) if kind == "flag" else value

    return graph.features and {name: cell(name) for name in graph.features.names}


def ask(kind, graph, result, whole, node, **question):
    """What a result on `graph` says of a node of `whole`."""
    edges, features = edges_of(whole, node), features_of(whole, node)
    return infer(KINDS[kind], graph, result, whole.ids[node], edges, features, Question(**question))
