"""Scores for pairs of nodes, and a node's likeliest links."""

from typing import Annotated, Any, Literal

from fastapi import Body, Query
from pydantic import BaseModel, ConfigDict, Field

from honestone.errors import OptionError
from honestone.search.exact import cosines
from honestone.tasks.explanations import Explanation
from honestone.tasks.links.serving import predictor_for
from honestone.tasks.stitching.serving import Stitched
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath, Scored
from honestone_app.api.lookups import check_limit, locate, locate_all, locate_sessions, origin, scored, vector_origin
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.demo import DEMO, DEMO_NODES
from honestone_app.store.jobs import Finished
from honestone_app.text import NodeId

router = new_router("links")

BASE_RATE = "The share of all possible pairs that the probabilities assume to be missing, or to link in a horizon."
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


@router.post("/links/score", response_model_exclude_none=True)
def score_links(request: Annotated[Pairs, Body(openapi_examples=EXAMPLES)], service: CurrentService) -> Scores:
    """The cosine from an embed job; the probability of a link from a links job, or of one person from a stitch job."""
    check_limit("pairs", len(request.pairs), service.settings.max_batch)
    finished = service.results.find(tuple(SCORERS), request.job)
    return SCORERS[finished.job.kind](finished, [end for pair in request.pairs for end in pair], request.explain)


@router.get("/links/{node:path}")
def get_links(
    node: NodeInPath,
    service: CurrentService,
    k: Annotated[int, Query(ge=1)] = 10,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> Links:
    """The `k` likeliest links of the node, with their probabilities: its next ones, on a timed graph."""
    check_limit("k", k, service.settings.max_neighbours)
    finished = service.results.find(("links",), job, graph)
    row = locate(finished, node)
    links = scored(finished, *predictor_for(finished.graph, finished.result).suggest(row, k))
    base_rate = finished.result.summary.base_rate
    return Links(**origin(finished), node=finished.graph.ids[row], links=links, base_rate=base_rate)


def _by_cosine(finished: Finished, ends: list[str], explain: bool) -> Scores:
    pairs, vectors = locate_all(finished, ends).reshape(-1, 2), finished.result.vectors
    if explain:
        raise OptionError("A cosine has no evidence to explain. Use a links job, or leave `explain` out.")
    scores = cosines(vectors[pairs[:, 0]], vectors[pairs[:, 1]])
    return Scores(**vector_origin(finished), scores=scores.tolist(), scored_by="cosine")


def _by_link_model(finished: Finished, ends: list[str], explain: bool) -> Scores:
    pairs, predictor = locate_all(finished, ends).reshape(-1, 2), predictor_for(finished.graph, finished.result)
    return Scores(
        **origin(finished),
        scores=predictor.score(pairs).tolist(),
        scored_by="probability",
        base_rate=finished.result.summary.base_rate,
        explanations=predictor.explain(pairs) if explain else None,
    )


def _by_stitching(finished: Finished, ends: list[str], explain: bool) -> Scores:
    pairs, stitched = locate_sessions(finished, ends).reshape(-1, 2), Stitched(finished.graph, finished.result)
    return Scores(
        **origin(finished),
        scores=stitched.score(pairs).tolist(),
        scored_by="probability" if stitched.has_model else "rule",
        explanations=stitched.explain(pairs) if explain else None,
    )


SCORERS = {"embed": _by_cosine, "links": _by_link_model, "stitch": _by_stitching}
