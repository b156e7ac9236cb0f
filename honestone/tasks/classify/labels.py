"""Labels given by name, and the check that there are enough of them."""

from collections.abc import Mapping, Sequence

import numpy as np
import pyarrow as pa

from honestone.data.graph import Graph, Labels
from honestone.data.names import Names
from honestone.errors import InputError
from honestone.readers.tables.node_tables import MAX_CLASSES

MIN_LABELLED_NODES = 4


def labels_by_name(graph: Graph, classes_of: Mapping[str, str | Sequence[str]]) -> Labels:
    """Each node has a class, or a list of them."""
    names = list(classes_of)
    nodes = graph.ids.find_all(names)
    is_known = nodes >= 0
    unknown, first_unknown = int(np.count_nonzero(~is_known)), None
    if unknown:
        first_unknown = names[is_known.argmin()]
        if np.count_nonzero(is_known) < min(MIN_LABELLED_NODES, len(names)):
            raise InputError(f"`labels` names {unknown} nodes that are not in the graph, such as {first_unknown!r}.")
    lists = pa.array([[one] if isinstance(one, str) else one for one in classes_of.values()], pa.list_(pa.string()))
    lists, nodes = lists.filter(is_known), nodes[is_known]
    classes, (codes,) = Names.encode(pa.chunked_array([lists.flatten()]))
    if len(classes) > MAX_CLASSES:
        raise InputError(f"`labels` has {len(classes)} classes, and at most {MAX_CLASSES} are allowed.")
    flags = np.zeros((len(nodes), len(classes)), bool)
    flags[lists.value_parent_indices().to_numpy(), codes] = True
    order = np.argsort(nodes)
    return Labels(classes.to_arrow().to_pylist(), nodes[order].astype(np.int32), flags[order], unknown, first_unknown)


def require_labels(graph: Graph) -> Labels:
    labels = graph.labels
    if labels is None:
        raise InputError("There are no labels. Give `labels`, with a class for each node that you know.")
    if len(labels.nodes) and (labels.values == labels.values[0]).all():
        raise InputError(
            "A classifier needs at least two different labels, and these are all the same. "
            "To find more nodes like these, run `anomalies` with them as `like`."
        )
    if len(labels.nodes) < MIN_LABELLED_NODES:
        raise InputError("A classifier needs at least four labelled nodes, and at least two different labels.")
    return labels
