"""Scores for pairs of nodes, and a node's likeliest missing links."""

from typing import Annotated, Any, Literal

from fastapi import Body, Query
from pydantic import BaseModel, ConfigDict, Field

from honestone.errors import InputError
from honestone.search.exact import cosines
from honestone.tasks.explanations import Explanation
from honestone.tasks.links.serving import Predictor
from honestone.tasks.stitching.serving import Stitched
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath, Scored
from honestone_app.api.lookups import check_limit, locate, locate_all, locate_sessions, origin, scored
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO, DEMO_NODES
from honestone_app.text import NodeId

router = new_router("links")

BASE_RATE = "The share of all unlinked pairs that the probabilities assume to be true."
EXAMPLES: dict[str, Any] = {
    "cosine": {"summary": "How alike", "value": {"job": DEMO, "pairs": [DEMO_NODES[:2], DEMO_NODES[1:]]}},
    "links": {
        "summary": "How likely to link, and why",
        "value": {"job": "demo-links", "pairs": [["member-0-1", "stop-0"]], "explain": True},
    },
}


class Pairs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str
    pairs: list[tuple[NodeId, NodeId]]
    explain: bool = Field(False, description="Add the evidence for each probability.")


class Scores(FromJob):
    scores: list[float] = Field(description="In the order of the pairs.")
    scored_by: Literal["cosine", "probability", "rule"] = Field(
        description="`rule` is 1 or 0, from a stitch job that had nothing to train a model on."
    )
    space: str | None = Field(None, description="With cosines.")
    base_rate: float | None = Field(None, description=BASE_RATE)
    explanations: list[Explanation] | None = None


class Links(FromJob):
    node: str
    links: list[Scored]
    base_rate: float = Field(description=BASE_RATE)


@router.post("/links/score", response_model=Scores, response_model_exclude_none=True)
def score_links(request: Annotated[Pairs, Body(openapi_examples=EXAMPLES)], service: CurrentService) -> dict[str, Any]:
    """The cosine from an embed job; the probability of a link from a links job, or of one person from a stitch job."""
    check_limit("pairs", len(request.pairs), service.settings.max_batch)
    found = service.results.find(("embed", "links", "stitch"), request.job)
    if found.job.kind == "stitch":
        stitched = Stitched(found.graph, found.result)
        pairs = locate_sessions(found, [session for pair in request.pairs for session in pair]).reshape(-1, 2)
        return origin(found) | {
            "scores": stitched.score(pairs).tolist(),
            "scored_by": "probability" if stitched.has_model else "rule",
            "explanations": stitched.explain(pairs) if request.explain else None,
        }

    pairs = locate_all(found, [node for pair in request.pairs for node in pair]).reshape(-1, 2)
    if found.job.kind == "embed":
        if request.explain:
            raise InputError("A cosine has no evidence to explain. Use a links job, or leave `explain` out.")
        scores = cosines(found.result.vectors[pairs[:, 0]], found.result.vectors[pairs[:, 1]])
        return origin(found) | {"scores": scores.tolist(), "scored_by": "cosine"}

    predictor = Predictor(found.graph, found.result)
    return origin(found) | {
        "scores": predictor.score(pairs).tolist(),
        "scored_by": "probability",
        "base_rate": found.result.summary["base_rate"],
        "explanations": predictor.explain(pairs) if request.explain else None,
    }


@router.get("/links/{node:path}", response_model=Links)
def get_links(
    node: NodeInPath,
    service: CurrentService,
    k: Annotated[int, Query(ge=1)] = 10,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> dict[str, Any]:
    """The `k` likeliest links that the node does not have, with their probabilities."""
    check_limit("k", k, service.settings.max_neighbours)
    found = service.results.find(("links",), job, graph)
    row = locate(found, node)
    links = scored(found, *Predictor(found.graph, found.result).suggest(row, k))
    return origin(found) | {
        "node": found.graph.ids[row],
        "links": links,
        "base_rate": found.result.summary["base_rate"],
    }
