"""A node's class, and the reasons for it."""

from typing import Annotated

from fastapi import Query

from honestone.tasks.classify.serving import NodeClass, class_of
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath
from honestone_app.api.lookups import locate, origin
from honestone_app.api.routing import CurrentService, new_router

router = new_router("classes")

Label = Annotated[str | None, Query(description="A class to ask about, in place of the likeliest.")]


class ServedClass(NodeClass, FromJob):
    pass


@router.get("/classes/{node:path}")
def get_class(
    node: NodeInPath, service: CurrentService, job: JobInQuery = None, graph: GraphInQuery = None, label: Label = None
) -> ServedClass:
    finished = service.results.find(("classify",), job, graph)
    found = class_of(finished.graph, finished.result, locate(finished, node), label)
    return ServedClass(**origin(finished), **dict(found))
