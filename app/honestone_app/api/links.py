"""Scores for pairs of nodes."""

from typing import Annotated, Any, Literal

import numpy as np
from fastapi import Body
from pydantic import BaseModel, ConfigDict, Field

from honestone.neighbours import cosines
from honestone_app.api.fields import FromSpace, example
from honestone_app.api.lookups import check_limit, locate, origin
from honestone_app.api.routing import Running, new_router
from honestone_app.demo import DEMO, DEMO_NODES
from honestone_app.text import NodeId

router = new_router("links")


class Pairs(BaseModel):
    model_config = ConfigDict(extra="forbid")

    job: str
    pairs: list[tuple[NodeId, NodeId]]


class Scores(FromSpace):
    scores: list[float] = Field(description="In the order of the pairs.")
    scored_by: Literal["cosine"]


@router.post("/links/score", response_model=Scores)
def score_links(
    request: Annotated[Pairs, Body(openapi_examples=example({"job": DEMO, "pairs": [DEMO_NODES[:2], DEMO_NODES[1:]]}))],
    service: Running,
) -> dict[str, Any]:
    """The cosine of each pair's vectors: how alike the two nodes are, which is not how likely they are to link."""
    check_limit("pairs", len(request.pairs), service.settings.max_batch)
    found = service.result(("embed",), request.job)
    left, right = np.array([locate(found, node) for pair in request.pairs for node in pair], int).reshape(-1, 2).T
    scores = cosines(found.result.vectors[left], found.result.vectors[right])
    return origin(found) | {"scores": scores.tolist(), "scored_by": "cosine"}
