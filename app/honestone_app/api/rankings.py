"""One node's measures in a result, and the nodes or predicted links that score highest."""

from functools import partial
from typing import Annotated

import numpy as np
from fastapi import Path, Query
from pydantic import Field

from honestone.data.summary import if_present
from honestone.errors import OptionError
from honestone.numerics.arrays import highest
from honestone_app.api.fields import FromJob, NodeInPath, Scored, example
from honestone_app.api.lookups import locate, origin
from honestone_app.api.measures import MEASURED_KINDS, measures_of
from honestone_app.api.paging import Page, Paging
from honestone_app.api.routing import CurrentService, new_router
from honestone_app.store.jobs import Finished

router = new_router("views")

By = Annotated[str | None, Query(description="A class, a topic's number or a node orbit. Anomalies need none.")]
RankedJob = Annotated[str, Path(description="A job's id, or an alias.", openapi_examples=example("demo-links"))]
MeasuredJob = Annotated[str, Path(description="A job's id, or an alias.", openapi_examples=example("demo-motifs"))]


class Ranked(Scored):
    target: str | None = if_present("From a links job: the other end.")


class Ranking(Page[Ranked], FromJob):
    pass


class NodeMeasures(FromJob):
    node: str
    measures: dict[str, float] = Field(description="By the names that `by` takes.")


@router.get("/jobs/{job}/ranking")
def rank_nodes(job: RankedJob, service: CurrentService, paging: Paging, by: By = None) -> Ranking:
    """The nodes by one measure, highest first, without labelled nodes and known examples. Or a links job's pairs."""
    finished = service.results.find((*MEASURED_KINDS, "links"), job)
    start = paging.number or 0
    ranker = _ranked_links if finished.job.kind == "links" else _ranked_nodes
    items = ranker(finished, by, slice(start, start + paging.limit + 1))
    following = paging.cursor_at(start + paging.limit) if len(items) > paging.limit else None
    return Ranking(**origin(finished), items=items[: paging.limit], next=following)


@router.get("/jobs/{job}/measures/{node:path}")
def get_measures(job: MeasuredJob, node: NodeInPath, service: CurrentService) -> NodeMeasures:
    """A node's motif counts, its share of each topic, its probability of each class, or its anomaly score."""
    finished = service.results.find(MEASURED_KINDS, job)
    measures, row = measures_of(finished), locate(finished, node)
    (values,) = measures.table(np.array([row])).tolist()
    by_name = dict(zip(measures.names, values, strict=True))
    return NodeMeasures(**origin(finished), node=finished.graph.ids[row], measures=by_name)


def _ranked_nodes(finished: Finished, by: str | None, places: slice) -> list[Ranked]:
    measures = measures_of(finished)
    nodes = np.delete(np.arange(finished.graph.node_count), measures.known)
    scores = measures.read(measures.position_of(by), slice(None))[nodes]
    return [Ranked(node=finished.graph.ids[nodes[at]], score=scores[at]) for at in highest(scores, places.stop)[places]]


def _ranked_links(finished: Finished, by: str | None, places: slice) -> list[Ranked]:
    if by is not None:
        raise OptionError("A links job's pairs are ranked by their probability. Leave `by` out.")
    result = finished.result
    scores = result.column("predictions", "score")
    rows = highest(scores, 2 * places.stop)
    if finished.graph.directions is None:  # a pair may be listed once for each of its ends
        pairs = np.sort([result.column("predictions", end)[rows] for end in ("source", "target")], axis=0)
        rows = rows[np.sort(np.unique(pairs, axis=1, return_index=True)[1])]
    source, target = (partial(result.text, "predictions", end) for end in ("source", "target"))
    return [Ranked(node=source(row), target=target(row), score=scores[row]) for row in rows[places]]
