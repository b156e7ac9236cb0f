"""Turn a request into a recorded, queued job."""

from honestone_app.jobs.delivery import Delivery
from honestone_app.jobs.requests import OnGraph
from honestone_app.store import Store
from honestone_app.store.jobs import JobRecord


def submit(request: OnGraph, store: Store, delivery: Delivery | None) -> JobRecord:
    graph = store.graphs.get(request.graph)
    params = request.model_dump(mode="json", exclude={"graph"})
    job = store.jobs.add(graph.id, params.pop("kind"), params)
    if delivery:
        delivery.send([job])
    return job
