"""How odd a node is, and why."""

from honestone.tasks.anomalies.result import explain
from honestone.tasks.anomalies.summary import Anomaly
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath
from honestone_app.api.lookups import locate, origin
from honestone_app.api.routing import CurrentService, new_router

router = new_router("anomalies")


class NodeAnomaly(Anomaly, FromJob):
    pass


@router.get("/anomalies/{node:path}")
def get_anomaly(
    node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None
) -> NodeAnomaly:
    finished = service.results.find(("anomalies",), job, graph)
    anomaly = explain(finished.graph, finished.result.model, finished.result.index, locate(finished, node))
    return NodeAnomaly(**origin(finished), **dict(anomaly))
