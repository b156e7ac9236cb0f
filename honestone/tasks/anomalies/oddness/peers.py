"""Which nodes a node is compared with, and how much its number of links counts."""

from honestone.data.ego import Ego
from honestone.data.graph import Graph
from honestone.numerics.arrays import Array

MAX_CREDIT = 30


def type_names(graph: Graph) -> list[str]:
    """Empty unless the graph has two sides or is a web log's."""
    return sorted(graph.types)


def peer_ranges(graph: Graph) -> list[slice]:
    """The nodes of each type, in the order of `type_names`, or else all nodes. Users are not judged beside items."""
    ranges = [graph.of_type(name) for name in type_names(graph)] or [range(graph.node_count)]
    return [slice(nodes.start, nodes.stop) for nodes in ranges]


def position_of_type(ego: Ego) -> int:
    node_type = ego.graph.type_of(ego.id)
    return 0 if node_type is None else type_names(ego.graph).index(node_type)


def link_ends(graph: Graph) -> float:
    """How many ends of links a link could be paired with, if all were rewired at random."""
    return float(graph.edge_count if type_names(graph) else 2 * graph.edge_count)


def credit(links: Array) -> Array:
    """How many independent observations these links are worth. It levels off, or hubs would lead every list."""
    return links / (1 + links / MAX_CREDIT)
