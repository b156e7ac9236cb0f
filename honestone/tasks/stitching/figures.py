"""What a log's sessions are like, to measure drift by. Its size is no measure: a month's model suits a day's log."""

import numpy as np

from honestone.data.graph import Graph
from honestone.data.profile import Figures
from honestone.data.weblog import ANONYMOUS, SESSION
from honestone.tasks.stitching.sessions import log_of


def session_figures(graph: Graph) -> Figures:
    """Other attributes are left out, since the graph lacks their commonest values, and those vary by the day."""
    log = log_of(graph)
    shares = {
        "sessions with a login": float(np.mean(log.people.codes != ANONYMOUS)),
        "sessions with an identifier": _share_with(graph, log.meanings.get("identifier")),
        "sessions with an address": _share_with(graph, log.meanings.get("address")),
        "sessions with one event": float(np.mean(log.events == 1)),
        "sessions with a time": float(np.mean(np.isfinite(log.starts))),
    }
    if log.is_robot is not None:
        shares["sessions of robots"] = float(np.mean(log.is_robot))
    return Figures(amounts={}, shares=shares, size=len(log.ids))


def _share_with(graph: Graph, attribute: str | None) -> float:
    if attribute is None:
        return 0
    values, sessions = graph.of_type(attribute), graph.of_type(SESSION)
    has_value = np.zeros(graph.node_count, bool)
    has_value[graph.indices[graph.indptr[values.start] : graph.indptr[values.stop]]] = True
    return np.count_nonzero(has_value) / len(sessions)
