"""The report that `honestone links` prints."""

from collections.abc import Iterator

import numpy as np

from honestone.tasks.console import Grid, Line, Paragraph, beside_baselines
from honestone.tasks.links.forecast.summary import ForecastSummary
from honestone.tasks.links.serving import AnyLinksResult, as_forecast

SHOWN_LINKS = 10


def describe(result: AnyLinksResult) -> Iterator[Line]:
    summary = result.summary
    if summary.verdict:
        yield Paragraph(summary.verdict)
    yield from (Paragraph(f"Warning: {warning}") for warning in summary.warnings)
    if isinstance(summary, ForecastSummary):
        title = f"On {summary.held_out.links:,} links of {summary.held_out.measured_nodes:,} nodes"
        measures = {"Recall@10": "recall_at_10", "95% interval": "recall_at_10_interval", "MRR": "mrr"}
    else:
        title = f"On {summary.held_out.edges:,} held-out edges"
        measures = {"AUC": "auc", "Average precision": "average_precision", "MRR": "mrr", "Hits@10": "hits_at_10"}
    yield from beside_baselines(title, measures, summary, summary.baselines, summary.beaten_by)
    yield _likeliest_links(result)


def _likeliest_links(result: AnyLinksResult) -> Grid:
    forecast, scores = as_forecast(result), result.column("predictions", "score")
    is_ordered = forecast is not None and forecast.model.setup.directed
    best: dict[tuple[str, ...], list[object]] = {}  # an undirected link may be listed from both of its ends
    for row in np.argsort(-scores, kind="stable")[: 2 * SHOWN_LINKS]:
        ends = [result.text("predictions", end, row) for end in ("source", "target")]
        best.setdefault(tuple(ends if is_ordered else sorted(ends)), [*ends, float(scores[row])])
    return Grid(["Likeliest links", "", "Probability"], list(best.values())[:SHOWN_LINKS])
