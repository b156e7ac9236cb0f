"""Steps that the query routes share."""

from typing import TypedDict

from honestone.data.graph import Graph
from honestone.errors import InputError
from honestone.numerics.arrays import Floats, Ints
from honestone.tasks.stitching.sessions import log_of
from honestone_app.errors import NotFoundError
from honestone_app.store.jobs import Finished


def locate(finished: Finished, node: str) -> int:
    return locate_in(finished.job.graph, finished.graph, node)


def locate_in(graph_id: str, graph: Graph, node: str) -> int:
    position = graph.ids.find(node.strip())
    if position is None:
        raise NotFoundError(f"Graph {graph_id} has no node {node!r}. Ids are case-sensitive text.")
    return position


def locate_all(finished: Finished, nodes: list[str]) -> Ints:
    positions = finished.graph.ids.find_all(nodes)
    if (positions < 0).any():
        locate(finished, nodes[positions.argmin()])
    return positions


def locate_known(finished: Finished, nodes: list[str]) -> tuple[list[int], list[str]]:
    """The positions of the nodes that the graph has, and the ids of the others."""
    positions = finished.graph.ids.find_all(nodes).tolist()
    unknown = [node for node, position in zip(nodes, positions, strict=True) if position < 0]
    return [position for position in positions if position >= 0], unknown


def locate_sessions(finished: Finished, sessions: list[str]) -> Ints:
    positions = log_of(finished.graph).ids.find_all(sessions)
    if (positions < 0).any():
        raise NotFoundError(
            f"Log {finished.job.graph} has no session {sessions[positions.argmin()]!r}. "
            f"/jobs/{finished.job.id}/files/sessions.csv lists them."
        )
    return positions


def origin(finished: Finished) -> dict[str, str]:
    """The fields that say where a reply came from."""
    return {"job": finished.job.id, "graph": finished.job.graph}


def vector_origin(finished: Finished) -> dict[str, str]:
    return origin(finished) | {"space": finished.result.summary.space}


class ScoredNode(TypedDict):
    node: str
    score: float


def scored(finished: Finished, nodes: Ints, scores: Floats) -> list[ScoredNode]:
    ids = finished.graph.ids
    return [ScoredNode(node=ids[node], score=score) for node, score in zip(nodes, scores.tolist(), strict=True)]


def check_limit(name: str, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(f"`{name}` is limited to {limit} in one request, and this one has {size}. Ask for fewer.")
