"""Labels given by name, and checks that there are enough of them."""

from collections.abc import Mapping

import numpy as np

from honestone.data.graph import Graph, Labels
from honestone.errors import InputError
from honestone.readers.tables.node_tables import MAX_CLASSES


def labels_by_name(graph: Graph, given: Mapping[str, str | list[str]]) -> Labels:
    """Each node has a class, or a list of them."""
    found = {graph.ids.find(node): [own] if isinstance(own, str) else own for node, own in given.items()}
    if None in found:
        unknown = [node for node in given if graph.ids.find(node) is None]
        raise InputError(f"`labels` names {len(unknown)} nodes that are not in the graph, such as {unknown[0]!r}.")
    nodes = sorted(node for node in found if node is not None)
    classes = sorted({name for own in found.values() for name in own})
    if len(classes) > MAX_CLASSES:
        raise InputError(f"`labels` has {len(classes)} classes, and at most {MAX_CLASSES} are allowed.")
    position_of = {name: position for position, name in enumerate(classes)}
    flags = np.zeros((len(nodes), len(classes)), bool)
    for row, node in enumerate(nodes):
        flags[row, [position_of[name] for name in found[node]]] = True
    return Labels(classes, np.array(nodes, np.int32), flags)


def enough(labels: Labels | None) -> Labels:
    if labels is None:
        raise InputError("There are no labels. Give the job `labels`, or upload the graph with a `labels` table.")
    if len(labels.nodes) < 4 or (labels.values == labels.values[0]).all():
        raise InputError("A classifier needs at least four labelled nodes, and at least two different labels.")
    return labels
