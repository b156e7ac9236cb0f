"""Scores for pairs of nodes, and a node's likeliest links."""

from typing import Annotated, Any, Literal

import numpy as np
from fastapi import Body, Query
from pydantic import BaseModel, ConfigDict, Field

from honestone.errors import OptionError
from honestone.numerics.arrays import Flags, Ints
from honestone.search.exact import cosines
from honestone.tasks.explanations import Explanation
from honestone.tasks.links.serving import predictor_for
from honestone.tasks.stitching.serving import Stitched
from honestone.tasks.stitching.sessions import log_of
from honestone_app.api.fields import FromJob, GraphInQuery, JobInQuery, NodeInPath, Scored, Unknown, example
from honestone_app.api.filtering import BatchSearch, Exclude, Filtered, Where, filter_for
from honestone_app.api.lookups import (
    check_limit,
    locate,
    locate_all,
    locate_known,
    locate_sessions,
    origin,
    scored,
    vector_origin,
)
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
    skip_unknown: bool = Field(False, description="Give null for a pair with an unknown id, in place of a 404.")


class Scores(FromJob):
    scores: list[float | None] = Field(description="In the order of the pairs. Null only with `skip_unknown`.")
    scored_by: Literal["cosine", "probability", "rule"] = Field(
        description="`rule` is 1 or 0, from a stitch job that had nothing to train a model on."
    )
    space: str | None = Field(None, description="With cosines.")
    base_rate: float | None = Field(None, description=BASE_RATE)
    explanations: list[Explanation | None] | None = None
    unknown: list[str] | None = Field(None, description="With `skip_unknown`, the ids that the graph does not have.")


class LinksOfNode(BaseModel):
    node: str
    links: list[Scored]


class Links(Filtered, LinksOfNode, FromJob):
    base_rate: float = Field(description=BASE_RATE)


class LinksOfNodes(Filtered, FromJob):
    results: list[LinksOfNode] = Field(description="In the order of the nodes, less the unknown.")
    unknown: Unknown
    base_rate: float = Field(description=BASE_RATE)


@router.post("/links/score", response_model_exclude_none=True)
def score_links(request: Annotated[Pairs, Body(openapi_examples=EXAMPLES)], service: CurrentService) -> Scores:
    """The cosine from an embed job; the probability of a link from a links job, or of one person from a stitch job."""
    check_limit("pairs", len(request.pairs), service.settings.max_batch)
    finished = service.results.find(tuple(SCORERS), request.job)
    ends, of_sessions = [end for pair in request.pairs for end in pair], finished.job.kind == "stitch"
    score = SCORERS[finished.job.kind]
    if not request.skip_unknown:
        positions = locate_sessions(finished, ends) if of_sessions else locate_all(finished, ends)
        return score(finished, positions.reshape(-1, 2), request.explain)

    positions = (log_of(finished.graph) if of_sessions else finished.graph).ids.find_all(ends)
    is_known = (positions[::2] >= 0) & (positions[1::2] >= 0)
    reply = score(finished, positions.reshape(-1, 2)[is_known], request.explain)
    reply.scores = _with_gaps(reply.scores, is_known)
    if reply.explanations is not None:
        reply.explanations = _with_gaps(reply.explanations, is_known)
    reply.unknown = list(dict.fromkeys(ends[end] for end in np.flatnonzero(positions < 0)))
    return reply


@router.post("/links/lookup")
def look_up_links(
    request: Annotated[BatchSearch, Body(openapi_examples=example({"job": "demo-links", "nodes": DEMO_NODES}))],
    service: CurrentService,
) -> LinksOfNodes:
    """As `GET /links/{node}`, for several nodes. Unknown ids are skipped and listed."""
    request.check_limits(service.settings)
    finished = service.results.find(("links",), request.job, request.graph)
    passing = filter_for(finished, request.where, request.exclude, service.settings)
    rows, unknown = locate_known(finished, request.nodes)
    predictor = predictor_for(finished.graph, finished.result)
    results = [
        LinksOfNode(
            node=finished.graph.ids[row], links=scored(finished, *predictor.suggest(row, request.k, passing.allowed))
        )
        for row in rows
    ]
    base_rate = finished.result.summary.base_rate
    return LinksOfNodes(
        **origin(finished), results=results, unknown=unknown, base_rate=base_rate, warnings=passing.warnings
    )


@router.get("/links/{node:path}")
def get_links(
    node: NodeInPath,
    service: CurrentService,
    where: Where,
    exclude: Exclude,
    k: Annotated[int, Query(ge=1)] = 10,
    job: JobInQuery = None,
    graph: GraphInQuery = None,
) -> Links:
    """The `k` likeliest links of the node, with their probabilities: its next ones, on a timed graph."""
    check_limit("k", k, service.settings.max_neighbours)
    finished = service.results.find(("links",), job, graph)
    row, passing = locate(finished, node), filter_for(finished, where, exclude, service.settings)
    links = scored(finished, *predictor_for(finished.graph, finished.result).suggest(row, k, passing.allowed))
    base_rate = finished.result.summary.base_rate
    return Links(
        **origin(finished), node=finished.graph.ids[row], links=links, base_rate=base_rate, warnings=passing.warnings
    )


def _with_gaps(values: list[Any], is_present: Flags) -> list[Any]:
    remaining = iter(values)
    return [next(remaining) if present else None for present in is_present]


def _by_cosine(finished: Finished, pairs: Ints, explain: bool) -> Scores:
    vectors = finished.result.vectors
    if explain:
        raise OptionError("A cosine has no evidence to explain. Use a links job, or leave `explain` out.")
    scores = cosines(vectors[pairs[:, 0]], vectors[pairs[:, 1]])
    return Scores(**vector_origin(finished), scores=scores.tolist(), scored_by="cosine")


def _by_link_model(finished: Finished, pairs: Ints, explain: bool) -> Scores:
    predictor = predictor_for(finished.graph, finished.result)
    return Scores(
        **origin(finished),
        scores=predictor.score(pairs).tolist(),
        scored_by="probability",
        base_rate=finished.result.summary.base_rate,
        explanations=predictor.explain(pairs) if explain else None,
    )


def _by_stitching(finished: Finished, pairs: Ints, explain: bool) -> Scores:
    stitched = Stitched(finished.graph, finished.result)
    return Scores(
        **origin(finished),
        scores=stitched.score(pairs).tolist(),
        scored_by="probability" if stitched.has_model else "rule",
        explanations=stitched.explain(pairs) if explain else None,
    )


SCORERS = {"embed": _by_cosine, "links": _by_link_model, "stitch": _by_stitching}
