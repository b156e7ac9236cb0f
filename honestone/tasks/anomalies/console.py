"""The report that `honestone anomalies` prints."""

from collections.abc import Iterator

from honestone.tasks.anomalies.summary import ODD, OddnessSummary, ResemblanceSummary
from honestone.tasks.console import Line, Paragraph, beside_baselines

SHOWN_REASONS = 3
MEASURES = {
    "AUC": "auc",
    "95% interval": "auc_interval",
    "Average precision": "average_precision",
    "In top 1%": "recall_at_1_percent",
    "In top 10%": "recall_at_10_percent",
}


def describe(summary: OddnessSummary | ResemblanceSummary) -> Iterator[Line]:
    yield Paragraph(_about_odd_nodes(summary) if isinstance(summary, OddnessSummary) else summary.verdict)
    yield from (Paragraph(f"Warning: {warning}") for warning in summary.warnings)
    if isinstance(summary, ResemblanceSummary) and summary.held_out:
        yield from beside_baselines("Held out", MEASURES, summary, summary.baselines, summary.beaten_by)
    for anomaly in summary.top:
        yield Paragraph("")
        yield Paragraph(f"Node {anomaly.node}: score {anomaly.score:.1f}, rank {anomaly.rank:,}")
        yield from (Paragraph(reason, indented=True) for reason in anomaly.reasons[:SHOWN_REASONS])


def _about_odd_nodes(summary: OddnessSummary) -> str:
    if summary.odd_nodes == 0:
        return f"No node is clearly odd, which takes a score of {ODD}."
    counts = ", ".join(f"{name.replace('_', ' ')} {count:,}" for name, count in summary.patterns.items())
    return f"Odd nodes, with a score of {ODD} or more: {summary.odd_nodes:,}. By their main pattern: {counts}."
