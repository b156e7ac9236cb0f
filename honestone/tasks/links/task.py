"""Predict a graph's missing links, or repeat the HONE paper's experiment on it."""

from collections.abc import Iterator

import numpy as np

from honestone.data.result import Result
from honestone.embeddings import methods
from honestone.errors import OptionError
from honestone.tasks.console import Grid, Line, beside_baselines
from honestone.tasks.links.missing import memory, predict
from honestone.tasks.links.missing.paper import paper_protocol
from honestone.tasks.links.missing.requirements import check_size
from honestone.tasks.links.missing.result import LinksResult
from honestone.tasks.links.options import LinksOptions
from honestone.tasks.task import Task

SHOWN_LINKS = 10


class LinksTask(Task[LinksOptions, LinksResult]):
    result_type = LinksResult

    def check_fit(self) -> None:
        check_size(self.graph)
        if self.options.protocol == "paper" and "steps" in self.method.model_fields_set:
            raise OptionError("The paper's protocol chooses `steps` itself, from 1 to 4. Leave it out.")

    def fit(self) -> Result:
        if self.options.protocol == "paper":
            return paper_protocol(self.graph, self.method, self.progress)
        return predict.fit(self.graph, self.method, self.progress)

    def check_apply(self, fitted: LinksResult) -> None:
        predict.check_applies(fitted, self.graph)

    def apply(self, fitted: LinksResult) -> LinksResult:
        return predict.apply(self.graph, fitted, self.method, self.progress)

    def peak_bytes(self, available: float) -> float:
        embedding = methods.peak_bytes(self.graph, self.method, available, counts_motifs=False)
        return memory.peak_bytes(self.graph, embedding, self.method.dimensions)

    @staticmethod
    def describe(result: LinksResult) -> Iterator[Line]:
        summary = result.summary
        title = f"On {summary.held_out.edges:,} held-out edges"
        measures = {"AUC": "auc", "Average precision": "average_precision", "MRR": "mrr", "Hits@10": "hits_at_10"}
        yield from beside_baselines(title, measures, summary, summary.baselines, summary.beaten_by)
        yield _likeliest_links(result)


def _likeliest_links(result: Result) -> Grid:
    scores = result.column("predictions", "score")
    best: dict[frozenset[str], list[object]] = {}  # a link may be listed from both of its ends
    for row in np.argsort(-scores, kind="stable")[: 2 * SHOWN_LINKS]:
        ends = [result.text("predictions", end, row) for end in ("source", "target")]
        best.setdefault(frozenset(ends), [*ends, float(scores[row])])
    return Grid(["Likeliest links", "", "Probability"], list(best.values())[:SHOWN_LINKS])
