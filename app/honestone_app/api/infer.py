"""Answers for a node that the graph lacks."""

from functools import reduce
from operator import or_
from typing import Annotated, Any

from fastapi import Body, Response
from pydantic import Field, create_model

from honestone.readers.arrival import MAX_EDGES, Edge
from honestone.tasks import KINDS
from honestone.tasks.inference import Notes, Question, infer
from honestone_app.api.fields import FromJob
from honestone_app.api.filtering import Search, check_filter_limits
from honestone_app.api.lookups import origin
from honestone_app.api.routing import CurrentService, as_json, new_router
from honestone_app.demo import DEMO
from honestone_app.text import ClassName, NodeId
from honestone_app.uploads.json_edges import EdgeObject, JsonEdge

router = new_router("new nodes")

CLUB_EDGES = [["newcomer", "member-0-0"], ["newcomer", "member-0-1"], ["newcomer", "gate-0"]]
EXAMPLES: dict[str, Any] = {
    "embed": {"summary": "Its vector", "value": {"job": DEMO, "node": "newcomer", "edges": CLUB_EDGES}},
    "roles": {"summary": "Its role", "value": {"job": "demo-roles", "node": "newcomer", "edges": CLUB_EDGES}},
    "links": {"summary": "Its next links", "value": {"job": "demo-links", "node": "newcomer", "edges": CLUB_EDGES}},
}
REPLIES = [
    create_model(f"{kind.name.title()}Inferred", __base__=(Notes, kind.inference_type.answer_type, FromJob))
    for kind in KINDS.values()
    if kind.inference_type
]


class InferRequest(Search, Question):
    job: str | None = Field(None, description="A job's id or an alias. By default, the newest embed job on `graph`.")
    node: NodeId
    edges: list[JsonEdge] = Field([], max_length=MAX_EDGES, description="Those that the graph lacks.")
    features: dict[str, Any] | list[Any] | None = Field(
        None,
        description="Numbers, text, booleans, dates or null, by the names of the graph's columns or in their order.",
    )
    label: ClassName | None = Field(None, description=Question.model_fields["label"].description)


@router.post("/infer", response_model=reduce(or_, REPLIES))
def infer_node(request: Annotated[InferRequest, Body(openapi_examples=EXAMPLES)], service: CurrentService) -> Response:
    """What the job's own query would say of a new node, or of a known node with more edges. Nothing is stored."""
    request.check_limits(service.settings)
    check_filter_limits(request.where, request.exclude, service.settings)
    finished = service.results.find(tuple(KINDS), request.job, request.graph)
    edges = [Edge(**dict(edge)) if isinstance(edge, EdgeObject) else Edge(*edge) for edge in request.edges]
    question = Question(**{name: getattr(request, name) for name in Question.model_fields})
    kind = KINDS[finished.job.kind]
    return as_json(
        origin(finished) | infer(kind, finished.graph, finished.result, request.node, edges, request.features, question)
    )
